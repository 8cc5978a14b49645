// The man page, made from the table of commands so that it cannot go stale.
#include <array>
#include <iostream>

#include <libgroup/load.hpp>
#include <libgroup/version.hpp>

#include "grp/arguments.hpp"

namespace grp {
namespace {

std::string roff(std::string_view text) {
  std::string result = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    const std::size_t special = std::string_view{"\\-'^`~"}.find(c);
    constexpr std::array escapes{"\\e", "\\-", "\\(aq", "\\(ha", "\\(ga", "\\(ti"};
    result += special == std::string_view::npos ? std::string{c} : escapes.at(special);
  }
  return result;
}

void print_entry(std::string_view term, std::string_view meaning) {
  std::cout << ".TP\n\\fB" << roff(term) << "\\fR\n" << roff(meaning) << '\n';
}

void print_entries(const std::vector<Flag>& flags) {
  for (const Flag& flag : flags) {
    print_entry(
        "--" + std::string{flag.name} + (flag.value.empty() ? "" : " ") + std::string{flag.value},
        flag.help);
  }
}

Exit run_manual(const Arguments& /*arguments*/) {
  std::cout << R"(.TH GRP 1 "" "libgroup )" << libgroup::version() << "\" \"User Commands\"\n"
            << ".SH NAME\ngrp \\- orders, growth and solutions of permutation groups and puzzles\n"
            << ".SH SYNOPSIS\n.B grp\n.I COMMAND SOURCE\n.RI [ options ]\n.SH DESCRIPTION\n"
            << roff(source_help)
            << "\n.PP\nPoints count from 1, and products compose left to right.\n"
            << "Results go to standard output, and all else to standard error.\n.SH OPTIONS\n"
            << "Every command that has a SOURCE takes these.\n";
  print_entries(shared_flags(true));
  std::cout << ".SH COMMANDS\n";
  for (const Command& command : all_commands()) {
    std::cout << ".SS " << roff(usage(command)) << "\nPrints " << roff(command.summary) << ".\n";
    print_entries(command.flags);
    std::cout << ".PP\n.RS\n.EX\n";
    for (const std::string_view example : command.examples) std::cout << roff(example) << '\n';
    std::cout << ".EE\n.RE\n";
  }
  std::cout << ".SH BUILT\\-INS\n";
  for (const libgroup::Family& family : libgroup::families())
    print_entry(family.usage, family.description);
  std::cout << ".SH EXIT STATUS\n"
            << roff(exit_help) << "\n.SH SEE ALSO\nThe manual, in\n.IR share/doc/libgroup .\n";
  return Exit::yes;
}

}  // namespace

Command manual_command() {
  return {"manual", "the man page, for man or groff", {}, {}, {"grp manual"}, run_manual};
}

}  // namespace grp
