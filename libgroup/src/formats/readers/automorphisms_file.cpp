#include "formats/readers/automorphisms_file.hpp"

#include <algorithm>
#include <utility>

#include "formats/lines.hpp"
#include "notation/cycles.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"

namespace libgroup::detail::formats::readers {

Puzzle read_automorphisms_file(notation::Scanner& in, std::optional<Point> first_point) {
  const bool from_one = contains(in.rest(), "Generator:") && !contains(in.rest(), "(0");
  const Point origin = first_point.value_or(from_one ? 1 : 0);
  puzzle::permutation::Definition definition;
  std::size_t summaries = 0;
  while (!in.at_end()) {
    in.take_while([](char c) { return is_space(c) || c == '>'; });  // dreadnaut's prompt
    const std::size_t start = in.offset();
    if (in.rest().starts_with("Gen")) in.take_while([](char c) { return c != '(' && c != '\n'; });
    if (in.peek() != '(') {
      const std::string_view line = in.take_while([](char c) { return c != '\n'; });
      if ((contains(line, "grpsize=") || line.starts_with("|Aut|")) && ++summaries > 1)
        in.fail(start, "this is the result for a second graph: keep each in a file of its own");
      continue;
    }
    // A long generator goes on in indented lines.
    const std::size_t first = in.offset();
    do {
      in.take_while([](char c) { return c != '\n'; });
    } while (in.accept("\n ") && in.take_while([](char c) { return c == ' '; }).size() >= 2);

    const notation::Cycles cycles = in.blame(start, [&] {
      notation::Scanner part{in.since(first), "generator"};
      notation::Cycles read = notation::read_cycles(part, notation::LineEnds::skip, {}, origin);
      part.expect_end();
      check_storage(definition.moves.size() + 1,
                    std::max<std::size_t>(definition.degree, read.largest));
      puzzle::permutation::check_move_count(definition.moves.size() + 1);
      return read;
    });

    definition.degree = std::max<std::size_t>(definition.degree, cycles.largest);
    definition.moves.push_back({{}, cycles.permutation()});
  }
  if (definition.moves.empty()) definition.notes.emplace_back("the source has no generators");
  if (origin == 0 && !first_point) definition.notes.emplace_back(notation::from_zero_note);
  return puzzle::permutation::make_puzzle(std::move(definition));
}

}  // namespace libgroup::detail::formats::readers
