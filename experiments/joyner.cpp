#include "joyner.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <libgroup/libgroup.hpp>

namespace experiments {
namespace {

using libgroup::Permutation;
using libgroup::Point;
using libgroup::Puzzle;

constexpr std::array<std::string_view, 4> twist_names{"0", "90cw", "180", "90ccw"};

struct Cell {
  Point place;
  Point twist;  // quarter turns clockwise

  [[nodiscard]] std::string text() const {
    return std::to_string(place) + ' ' + std::string{twist_names.at(twist)};
  }
};

Point point_of(Point piece, Point orientation) { return 4 * (piece - 1) + orientation + 1; }

Point parse_piece(std::string_view text) {
  Point piece = 0;
  if (std::from_chars(text.begin(), text.end(), piece).ptr != text.end() || piece < 1 || piece > 30)
    throw libgroup::InputError("expected a piece from 1 to 30, found '" + std::string{text} + "'");
  return piece;
}

Cell parse_cell(const std::string& text) {
  const std::size_t space = text.find(' ');
  const auto* const twist = std::ranges::find(twist_names, text.substr(space + 1));
  if (twist == twist_names.end()) throw libgroup::InputError("unknown twist in '" + text + "'");
  return {parse_piece(text.substr(0, space)), static_cast<Point>(twist - twist_names.begin())};
}

void compare(const Puzzle& equator, const CsvRow& header, const CsvRow& row,
             std::vector<CsvRow>& found) {
  const Permutation move = equator.element(row.at(1));
  for (std::size_t i = 2; i < header.size(); ++i) {
    const Point image = move(point_of(parse_piece(header[i]), 0)) - 1;
    const Cell computed{image / 4 + 1, image % 4};
    const Cell printed = parse_cell(row.at(i));
    std::string verdict = "differs";
    if (computed.place == printed.place && (computed.twist + printed.twist) % 4 == 0)
      verdict = "opposite sense";
    if (computed.place == printed.place && computed.twist == printed.twist) verdict = "match";
    found.push_back(
        {"table", row[0] + " at " + header[i], printed.text(), computed.text(), verdict});
  }
}

// Read in the opposite sense the row is the inverse of this, whose words are these reversed.
void find_word(const Puzzle& equator, const CsvRow& header, const CsvRow& row,
               std::vector<CsvRow>& found) {
  std::vector<Point> images = Permutation{}.images(equator.places());
  for (std::size_t i = 2; i < header.size(); ++i) {
    const Cell cell = parse_cell(row.at(i));
    for (Point n = 0; n < 4; ++n) {
      images.at(point_of(parse_piece(header[i]), n) - 1) =
          point_of(cell.place, (n + cell.twist) % 4);
    }
  }
  const Permutation element = Permutation::from_images(images);
  const auto search = [&](const Puzzle& puzzle, libgroup::Metric metric, const std::string& steps) {
    const libgroup::Solver solver{puzzle, {.metric = metric, .optimal = true}};
    const auto solution = solver.solve(puzzle.position(element));
    found.push_back(
        {"word", row[0] + " in " + steps, "",
         solution ? puzzle.format(puzzle.inverse(solution->word())) : "",
         solution ? "shortest, of length " + solution->length().get_str() : "not reachable"});
  };
  search(equator.with_moves("r1^3,r2^3,r3^3"), libgroup::Metric::qtm, "quarter turns of the bands");
  search(equator, libgroup::Metric::htm, "any turns of the bands");
}

// A piece is right exactly when its first point is fixed. The stabiliser of that point comes with
// a proof, so if all its generators fix the antipode's first point, every such position does.
void settle_antipodes(const Puzzle& equator, std::vector<CsvRow>& found) {
  const std::vector<Permutation> turns = equator.generators();
  const libgroup::Group group{turns};
  int holds = 0;
  for (Point piece = 1; piece <= 30; ++piece) {
    const Point own = point_of(piece, 0);
    const auto band =
        std::ranges::find_if(turns, [&](const Permutation& turn) { return turn(own) != own; });
    const Point opposite = band->power(6)(own);
    const libgroup::Group stabiliser = pointwise_stabiliser(group, {own});
    holds += std::ranges::all_of(stabiliser.generators(),
                                 [&](const Permutation& g) { return g(opposite) == opposite; })
                 ? 1
                 : 0;
  }
  found.push_back({"antipodes", "if a piece is home and correctly oriented, so is its antipode", "",
                   std::to_string(holds) + " of 30 pieces", holds == 30 ? "proven" : "false"});
}

}  // namespace

std::vector<CsvRow> check_joyner(const std::filesystem::path& path, bool with_words) {
  const libgroup::CsvTable table = libgroup::load_csv(path);
  if (table.header.size() < 3)
    throw libgroup::InputError(path.string() + ":1: expected a name, a word and the nodes");
  const Puzzle equator = libgroup::load("equator");
  std::vector<CsvRow> found;
  std::vector<CsvRow> words;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    blame_line(path, table.lines[i], [&] {
      compare(equator, table.header, table.rows[i], found);
      if (with_words && table.rows[i][0] == "D")
        find_word(equator, table.header, table.rows[i], words);
    });
  }
  found.insert(found.end(), words.begin(), words.end());
  settle_antipodes(equator, found);
  return found;
}

}  // namespace experiments
