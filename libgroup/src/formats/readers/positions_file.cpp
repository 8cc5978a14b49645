#include "formats/readers/positions_file.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include <libgroup/error.hpp>

#include "formats/csv.hpp"
#include "formats/lines.hpp"
#include "formats/readers/ksolve_sections.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"
#include "puzzle/puzzle_kind.hpp"

namespace libgroup::detail::formats::readers {
namespace {

Position read_scramble_moves(notation::Scanner& in, const Puzzle& puzzle, std::size_t opening) {
  Position position = puzzle.solved();
  std::string word;
  for (in.skip_space();; in.skip_space()) {
    if (in.at_end()) in.fail(opening, "this block has no End");
    const std::string_view line = in.take_line();
    if (lower_case(line) == "end") break;
    word.append(line).push_back(' ');
  }
  return in.blame(opening, [&] { return puzzle.apply(position, word, Notation::cubing); });
}

Position read_scramble_state(notation::Scanner& in, const Puzzle& puzzle, std::size_t opening,
                             Point origin) {
  const puzzle::permutation::Definition* const definition = puzzle.model().definition();
  if (definition == nullptr || !definition->pieces) {
    in.fail(opening,
            "a scramble lists pieces by set, so it needs a ksolve, twsearch or KPuzzle definition "
            "with its own colours");
  }
  const puzzle::permutation::PieceSets& sets = *definition->pieces;
  Perm images = identity(sets.degree());
  // As in twsearch, a set that is left out has its pieces at home, with orientation 0.
  for (const puzzle::permutation::PieceSet& set : sets.sets()) {
    std::vector<puzzle::permutation::Piece> pieces = set.solved;
    for (puzzle::permutation::Piece& piece : pieces) piece.twist = 0;
    puzzle::permutation::set_images(set, puzzle::permutation::move_to(set, pieces), images);
  }
  for (const SetLines& lines : read_section(in, sets, opening, origin)) {
    const puzzle::permutation::PieceSet& set = sets.sets()[lines.set];
    in.blame(lines.offset, [&] {
      puzzle::permutation::set_images(set, puzzle::permutation::move_to(set, to_pieces(lines)),
                                      images);
    });
  }
  return puzzle.position(to_permutation(std::move(images)));
}

bool opens_scramble(std::string_view word) {
  return word == "scramble" || word == "scramblealg" || word == "scramblestate" ||
         word == "startstate";
}

Position read_scramble(notation::Scanner& in, const Puzzle& puzzle) {
  const std::size_t start = in.offset();
  const std::string_view written = take_token(in);
  const std::string word = lower_case(written);
  in.take_line();
  if (word == "scramblealg") return read_scramble_moves(in, puzzle, start);
  if (!opens_scramble(word)) {
    in.fail(start, "the command " + quote(written) +
                       " is not supported: expected Scramble, ScrambleState or ScrambleAlg");
  }
  return read_scramble_state(in, puzzle, start, word == "scramble" ? 1 : 0);
}

// A spreadsheet adds quotes, and separators for empty cells.
std::string_view take_cell(notation::Scanner& in) {
  std::string_view line = in.take_line();
  line.remove_suffix(line.size() - (line.find_last_not_of(",;\"\t ") + 1));
  if (line.starts_with('"')) line.remove_prefix(1);
  return line;
}

struct PositionColumn {
  char separator = ',';
  std::size_t index = 0;
  std::size_t columns = 0;
};

bool is_position(const Puzzle& puzzle, std::string_view text) {
  try {
    static_cast<void>(puzzle.parse_position(text));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

// Moves past the header row, if there is one, and the titles above it. No position is a title.
// Without other columns there is nothing to return: a row is then a position, commas and all.
std::optional<PositionColumn> skip_position_header(notation::Scanner& in, const Puzzle& puzzle) {
  constexpr int most_titles = 20;
  const std::size_t start = in.offset();
  in.skip_space();
  for (int titles = 0; titles <= most_titles && !in.at_end(); ++titles, in.skip_space()) {
    const std::size_t row_start = in.offset();
    const std::string_view written = take_cell(in);
    if (written.empty()) continue;
    const std::string line = lower_case(written);
    if (opens_scramble(line.substr(0, line.find_first_of(" \t"))) || is_position(puzzle, written))
      break;
    if (!contains(line, "position")) continue;
    // An empty first heading may be a tab, which skip_space has passed.
    in.seek(0);
    in.seek(in.rest().substr(0, row_start).rfind('\n') + 1);
    const char separator = csv_separator(in.rest().substr(0, in.rest().find('\n')));
    const CsvRow cells = read_csv_row(in, separator);
    const auto found = std::ranges::find_if(cells, [](const std::string& cell) {
      return lower_case(cell) == "position" || lower_case(cell) == "positions";
    });
    if (found == cells.end() && line == "position") return std::nullopt;  // before a comment
    if (found == cells.end()) continue;
    const auto index = static_cast<std::size_t>(found - cells.begin());
    if (index == 0 && std::all_of(found + 1, cells.end(), std::mem_fn(&std::string::empty)))
      return std::nullopt;
    return PositionColumn{separator, index, cells.size()};
  }
  in.seek(start);
  return std::nullopt;
}

// Empty for an empty row.
std::string read_position_cell(notation::Scanner& in, const PositionColumn& column) {
  const std::size_t start = in.offset();
  CsvRow cells = read_csv_row(in, column.separator);
  if (std::ranges::all_of(cells, &std::string::empty)) return {};
  if (cells.size() != column.columns) {
    in.fail(start, concat("expected ", column.columns, " cells, found ", cells.size(),
                          "; put quotes round a position that holds the separator"));
  }
  if (cells[column.index].empty()) in.fail(start, "this row has no position");
  return std::move(cells[column.index]);
}

bool holds_scrambles(notation::Scanner& in) {
  return any_line(in, [](std::string_view line) {
    const std::string start = lower_case(line.substr(0, 14));
    return start.starts_with("scramble") || start.starts_with("startstate") ||
           start == "randomscramble";
  });
}

}  // namespace

std::vector<Position> read_positions_file(notation::Scanner& in, const Puzzle& puzzle) {
  const std::optional<PositionColumn> column = skip_position_header(in, puzzle);
  const bool scrambles = !column && holds_scrambles(in);
  // In a table, a tab that starts a row ends an empty cell.
  const auto next_row = [&] {
    if (!column || in.peek() == '#') in.skip_space();
  };
  std::vector<Position> positions;
  for (next_row(); !in.at_end(); next_row()) {
    const std::size_t start = in.offset();
    if (scrambles) {
      positions.push_back(read_scramble(in, puzzle));
    } else {
      const std::string text =
          column ? read_position_cell(in, *column) : std::string{take_cell(in)};
      if (text.empty()) continue;
      positions.push_back(in.blame(start, [&] { return puzzle.parse_position(text); }));
    }
    in.blame(start, [&] { check_storage(positions.size(), positions.back().labels().size()); });
  }
  return positions;
}

}  // namespace libgroup::detail::formats::readers
