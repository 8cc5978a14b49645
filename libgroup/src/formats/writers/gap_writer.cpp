// Names start with `M_`, as cubing.js's do, so that none is a word of GAP's own, such as `E`.
#include <algorithm>

#include "formats/writers/writers.hpp"
#include "notation/labels.hpp"
#include "support/text.hpp"

namespace libgroup::detail::formats::writers {
namespace {

// GAP takes any character after a backslash as part of a name.
std::string gap_identifier(std::string_view name) {
  std::string result = "M_";
  for (const char c : name) {
    if (!is_letter(c) && !is_digit(c) && c != '_') result += '\\';
    result += c;
  }
  return result;
}

// A backslash before each byte would tear apart a character that is not ASCII.
bool suits_gap(std::string_view name) {
  constexpr std::size_t longest = 1000;
  return name.size() <= longest && !name.starts_with("M_") &&
         std::ranges::all_of(name, [](unsigned char c) { return c >= 0x20 && c < 0x7F; });
}

}  // namespace

Conversion write_gap(const Export& puzzle) {
  Conversion result{concat("# metric: ", to_string(puzzle.metric), '\n')};
  std::string generators;
  for (const Move& move : puzzle.moves) {
    if (&move != &puzzle.moves.front()) generators += ", ";
    if (!suits_gap(move.name)) {
      generators += to_string(move.permutation);
      result.notes.push_back("move " + quote(move.name) + " is written without its name");
      continue;
    }
    generators += gap_identifier(move.name);
    result.text += gap_identifier(move.name) + " := " + to_string(move.permutation) + ";;\n";
  }
  result.text += "Gen := [" + generators + "];;\nG := GroupWithGenerators(Gen, ());;\n";
  if (puzzle.colours.empty()) return result;

  std::vector<std::vector<Point>> classes(std::ranges::max(puzzle.colours) + 1);
  for (Point point = 0; point < puzzle.degree; ++point)
    classes[puzzle.colours[point]].push_back(point);
  result.text +=
      "# Positions: Index(G, Stabilizer(G, IdenticalPoints, OnTuplesSets))\nIdenticalPoints := [";
  for (const std::vector<Point>& points : classes) {
    result.text +=
        (&points == &classes.front() ? "[" : ", [") + notation::join_numbers(points, 1) + ']';
  }
  result.text += "];;\n";
  return result;
}

}  // namespace libgroup::detail::formats::writers
