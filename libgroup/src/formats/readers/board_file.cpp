#include "formats/readers/board_file.hpp"

#include <utility>

#include "notation/cycles.hpp"
#include "puzzle/sliding/sliding.hpp"
#include "support/text.hpp"

namespace libgroup::detail::formats::readers {
namespace {

bool separates(char c) {
  return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '"' || c == '|';
}

void skip_heading(notation::Scanner& in) {
  in.skip_space();
  const std::size_t start = in.offset();
  in.accept('"');
  if (lower_case(in.take_while(is_letter)) == "board") {
    in.take_while([](char c) { return separates(c) || c == ':'; });
    in.skip_blanks();
    if (in.at_end() || in.peek() == '\n' || is_digit(in.peek())) return;
  }
  in.seek(start);
}

}  // namespace

Puzzle read_board_file(notation::Scanner& in) {
  skip_heading(in);
  Edges edges;
  Point last = 0;  // on the current path
  bool dashed = false;
  for (in.skip_space(); !in.at_end();) {
    const std::size_t gap = in.offset();
    in.take_while([](char c) { return separates(c) || c == '-'; });
    const bool dash = in.since(gap).find('-') != std::string_view::npos;
    in.skip_blanks();
    if (!dash && (in.at_end() || in.accept('\n'))) {
      last = 0;
      dashed = false;
      continue;
    }
    // On a line with dashes, only they join: `1-2, 3-4` is two paths.
    if (dashed && !dash) last = 0;
    dashed = dashed || dash;
    const std::size_t start = in.offset();
    const Point cell = notation::read_point(in);
    if (cell == last) in.fail(start, concat("cell ", cell, " is joined to itself"));
    if (last != 0) edges.emplace_back(last, cell);
    last = cell;
  }
  return in.blame(0, [&] { return puzzle::sliding::sliding_on_edges(std::move(edges)); });
}

}  // namespace libgroup::detail::formats::readers
