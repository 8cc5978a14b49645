#include "formats/readers/source_format.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <libgroup/error.hpp>
#include <libgroup/suggest.hpp>

#include "formats/lines.hpp"
#include "formats/readers/meataxe_file.hpp"

namespace libgroup {
namespace detail::formats::readers {
namespace {

bool has_any(std::string_view line, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(line, part); });
}

// The formats that show in their first line.
std::optional<SourceFormat> by_first_line(std::string_view line, std::string_view rest) {
  // A Python dictionary, with its single quotes, is left to the reader of tables.
  if (line.starts_with('{') && !trim(rest.substr(1)).starts_with('\'') &&
      !contains(line, "Cycles["))
    return SourceFormat::json;
  if (line == rest && (line.starts_with("GL(") || line.starts_with("SL(")))
    return SourceFormat::gap;
  if (is_meataxe_header(line)) return SourceFormat::meataxe;
  const std::string start = lower_case(line.substr(line.starts_with('"') ? 1 : 0, 40));
  const std::size_t after = start.find_first_not_of(" \t,;\"|:", 5);
  if (start.starts_with("board") && (after == std::string::npos || is_digit(start[after])))
    return SourceFormat::board;
  const std::size_t dash = line.find_first_not_of("0123456789 \t");
  const std::size_t next = line.find_first_not_of("- \t", dash);
  if (dash > 0 && next < line.size() && line[dash] == '-' && is_digit(line[next]))
    return SourceFormat::board;
  return std::nullopt;
}

// `Set`, a name and then only numbers, which neither prose nor a row of images is.
bool declares_set(std::string_view line) {
  if (line.size() < 4 || !is_space(line[3]) || lower_case(line.substr(0, 3)) != "set") return false;
  line = trim(line.substr(3));
  const std::string_view name = line.substr(0, line.find_first_of(" \t"));
  return name.size() < line.size() && std::ranges::any_of(name, is_letter) &&
         line.find_first_not_of("0123456789- \t", name.size()) == std::string_view::npos;
}

// Whether a bracket follows one of the words, perhaps after spaces.
bool has_call(std::string_view line, std::initializer_list<std::string_view> words, char bracket) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    for (std::size_t at = line.find(word); at != std::string_view::npos;
         at = line.find(word, at + 1)) {
      if (trim(line.substr(at + word.size())).starts_with(bracket)) return true;
    }
    return false;
  });
}

// `Sym(5)`, which no move named Sym would be.
bool names_magma_group(std::string_view line) {
  return std::ranges::any_of(std::array{"Sym(", "Alt("}, [&](const char* call) {
    const std::size_t at = line.find(call);
    const std::size_t end = line.find_first_of(",) ", at);
    return at < line.size() && (at == 0 || !is_letter(line[at - 1])) && end < line.size() &&
           line[end] == ')';
  });
}

struct Marks {
  bool tws = false;
  bool magma = false;
  bool magma_hint = false;  // `//`, or `#G;`, which in GAP is a comment
  bool mathematica = false;
  bool python = false;
  bool tuple_lists = false;
  bool assigns = false;
  bool gap = false;
  bool only_gap = false;
  bool nauty = false;
  bool numbers = false;
  bool cycles = false;

  void add(std::string_view line) {
    const std::string start = lower_case(line.substr(0, 8));
    if (start.starts_with("colo") || start.starts_with("metric")) return;
    numbers = numbers || std::ranges::any_of(line, is_digit);
    // A round bracket opens a cycle, unless it is a call on a list.
    for (std::size_t at = line.find('('); !cycles && at < line.size(); at = line.find('(', at + 1))
      cycles = !trim(line.substr(at + 1)).starts_with('[');
    tuple_lists = tuple_lists || has_any(line, {"[[(", "[ [("}) ||
                  (line.starts_with("[(") && has_any(line, {")],"}));
    if (assigns && contains(line, ";")) gap = true;
    if (std::ranges::none_of(line, is_letter)) return;
    cycles = cycles || contains(lower_case(line), "modulus") ||
             (start.starts_with("field") && has_any(line, {":", "="}));
    tws = tws || declares_set(line);
    magma = magma || has_call(line, {"Group", "sub"}, '<') || names_magma_group(line) ||
            has_any(line, {"end for;", "end if;", "end while;", "end function;"});
    mathematica = mathematica || has_any(line, {"Cycles[", "Group["});
    python =
        python || has_any(line, {"Permutation(", "PermutationGroup(", "PermutationGroupElement(",
                                 "Permutation Group with generators", "sympy", "sage:"});
    assigns = assigns || contains(line, ":=");
    only_gap = only_gap || line.starts_with("gap>") || has_any(line, {";;", "Size(", "Print("});
    gap = gap || line.starts_with("gap>") || (assigns && contains(line, ";")) ||
          has_call(line, {"Group"}, '(') ||
          has_any(line, {"Generators(", "PermList(", "return [", "PSL(", "PGL("});
    nauty = nauty || line.starts_with("Generator: (") || line.starts_with("|Aut|") ||
            line.starts_with("Gen #") || contains(line, "grpsize=") ||
            (line.starts_with("level ") && contains(line, "; index "));
  }

  // From the formats with the most distinctive marks to the plainest.
  [[nodiscard]] SourceFormat format() const {
    if (tws) return SourceFormat::tws;
    if (mathematica) return SourceFormat::mathematica;
    if (magma || (gap && magma_hint && !only_gap)) return SourceFormat::magma;
    if ((python || tuple_lists) && !assigns) return SourceFormat::python;
    if (gap) return SourceFormat::gap;
    if (nauty) return SourceFormat::nauty;
    return numbers && !cycles ? SourceFormat::images : SourceFormat::cycles;
  }
};

bool asks_size(std::string_view comment) {
  const std::size_t end = comment.find(';');
  return end > 1 && end < comment.size() &&
         std::ranges::all_of(comment.substr(1, end - 1),
                             [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
}

}  // namespace

SourceFormat tell_format(std::string_view text) {
  Marks marks;
  for (bool first = true; !(text = trim(text)).empty();) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    const std::size_t comment =
        whole.starts_with("//") ? 0 : std::min(whole.find('#'), whole.size());
    const std::string_view line =
        whole.starts_with("Gen #") ? whole : trim(whole.substr(0, comment));
    marks.magma_hint = marks.magma_hint || whole.starts_with("//") ||
                       (whole.substr(comment).starts_with('#') && asks_size(whole.substr(comment)));
    if (!line.empty() && std::exchange(first, false)) {
      if (const auto format = by_first_line(line, text)) return *format;
    }
    marks.add(line);
    text.remove_prefix(whole.size());
  }
  return marks.format();
}

}  // namespace detail::formats::readers

SourceFormat parse_source_format(std::string_view name) {
  using enum SourceFormat;
  constexpr std::array<std::pair<std::string_view, SourceFormat>, 19> names{
      {{"cycles", cycles},
       {"images", images},
       {"board", board},
       {"gap", gap},
       {"magma", magma},
       {"python", python},
       {"sympy", python},
       {"sage", python},
       {"mathematica", mathematica},
       {"nauty", nauty},
       {"bliss", nauty},
       {"meataxe", meataxe},
       {"tws", tws},
       {"twsearch", tws},
       {"ksolve", tws},
       {"json", json},
       {"kpuzzle", json},
       {"cayleypy", json},
       {"matrices", cycles}}};
  std::vector<std::string> known;
  std::string list;
  for (const auto& [spelling, format] : names) {
    if (detail::lower_case(name) == spelling) return format;
    list += detail::concat(known.empty() ? "" : ", ", spelling);
    known.emplace_back(spelling);
  }
  throw InputError(detail::concat("unknown format ", detail::quote(name), did_you_mean(name, known),
                                  ". The formats are ", list));
}

}  // namespace libgroup
