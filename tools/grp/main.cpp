// grp: picks the subcommand, and runs it.
#include <algorithm>
#include <csignal>
#include <iomanip>
#include <iostream>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <libgroup/error.hpp>
#include <libgroup/suggest.hpp>
#include <libgroup/version.hpp>

#include "grp/arguments.hpp"
#include "grp/command.hpp"
#include "grp/output/progress_line.hpp"

namespace grp {
namespace {

void print_overview(const std::vector<Command>& commands, std::ostream& out) {
  out << "Usage: grp COMMAND SOURCE [options]\n\nCommands:\n";
  for (const Command& command : commands) {
    out << "  " << std::left << std::setw(12) << command.name << command.summary << '\n';
  }
  out << '\n'
      << source_help
      << "\n\n'grp COMMAND --help' gives a command's options and examples.\n\nExit codes: "
      << exit_help << '\n';
}

Exit run(std::vector<std::string> words) {
  const std::vector<Command> commands = all_commands();
  if (words.empty()) {
    print_overview(commands, std::cerr);
    return Exit::bad_input;
  }
  if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    print_overview(commands, std::cout);
    return Exit::yes;
  }
  if (words[0] == "--version") {
    std::cout << "grp " << libgroup::version() << '\n';
    return Exit::yes;
  }
  const auto command = std::ranges::find(commands, words[0], &Command::name);
  if (command == commands.end()) {
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const Command& known : commands) names.emplace_back(known.name);
    throw libgroup::InputError("unknown command '" + words[0] + "'" +
                               libgroup::did_you_mean(words[0], names) + "; see 'grp --help'");
  }
  const Arguments arguments{*command, {words.begin() + 1, words.end()}};
  if (arguments.has("help")) {
    print_help(*command, std::cout);
    return Exit::yes;
  }
  if (!command->joins_cluster) arguments.limit_memory();
  const ProgressLine line;  // which makes way for an error
  return command->run(arguments);
}

// Permutations come and go by the thousand. Left alone, glibc hands their pages back to the kernel
// each time, and faults them in again.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

}  // namespace
}  // namespace grp

int main(int argc, char** argv) {
  grp::keep_freed_memory();
  // A closed pipe ends the run quietly, even if the parent ignores the signal.
  static_cast<void>(std::signal(SIGPIPE, SIG_DFL));
  std::ios::sync_with_stdio(false);
  return cli::run_program("grp: ", [&] { return grp::run({argv + 1, argv + argc}); });
}
