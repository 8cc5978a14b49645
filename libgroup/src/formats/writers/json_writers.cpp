// KPuzzle and CayleyPy files. Both count from 0 and are passive. Each list has a line of its own.
#include "formats/json.hpp"
#include "formats/writers/writers.hpp"
#include "notation/labels.hpp"
#include "support/text.hpp"

namespace libgroup::detail::formats::writers {
namespace {

std::string json_list(const std::vector<Point>& numbers) {
  return '[' + notation::join_numbers(numbers, 0) + ']';
}

// What `write` makes of each item, with the separator between them.
template <class Items, class Write>
std::string joined(const Items& items, std::string_view separator, const Write& write) {
  std::string text;
  for (const auto& item : items) {
    if (!text.empty()) text += separator;
    text += write(item);
  }
  return text;
}

std::string json_opening(const Export& puzzle) {
  return concat("{\n  \"format_version\": ", json_format_version, ",\n  \"metric\": \"",
                to_string(puzzle.metric), "\",\n");
}

std::string kpuzzle_pattern(const puzzle::permutation::PieceSet& set) {
  std::map<Point, Point> numbers;
  std::vector<Point> labels;
  std::vector<Point> twists;
  std::vector<Point> periods;
  for (const puzzle::permutation::Piece& piece : set.solved) {
    labels.push_back(numbers.emplace(piece.label, numbers.size()).first->second);
    twists.push_back(piece.twist % piece.period);
    periods.push_back(piece.period % set.orientations);
  }
  std::string text = json_string(set.name) + R"(: {"pieces": )" + json_list(labels) +
                     R"(, "orientation": )" + json_list(twists);
  if (periods != std::vector<Point>(set.size))
    text += R"(, "orientationMod": )" + json_list(periods);
  return text + '}';
}

std::string kpuzzle_move(const puzzle::permutation::PieceSets& sets, const Move& move) {
  return json_string(move.name) + ": {\n      " +
         joined(sets.sets(), ",\n      ",
                [&](const puzzle::permutation::PieceSet& set) {
                  const puzzle::permutation::SetMove change =
                      puzzle::permutation::move_on(set, move.permutation);
                  return json_string(set.name) + R"(: {"permutation": )" + json_list(change.from) +
                         R"(, "orientationDelta": )" + json_list(change.twist) + '}';
                }) +
         "\n    }";
}

}  // namespace

Conversion write_kpuzzle(const Export& puzzle) {
  puzzle::permutation::PieceSets points;
  if (puzzle.pieces == nullptr) add_point_set(points, "POINTS", puzzle, identity(puzzle.degree));
  const puzzle::permutation::PieceSets& sets = puzzle.pieces != nullptr ? *puzzle.pieces : points;
  // The empty list of rotations keeps a move named `x` a generator.
  std::string text =
      json_opening(puzzle) + "  \"name\": \"puzzle\",\n  \"rotations\": [],\n  \"orbits\": [\n    ";
  text += joined(sets.sets(), ",\n    ", [](const puzzle::permutation::PieceSet& set) {
    return concat(R"({"orbitName": )", json_string(set.name), R"(, "numPieces": )", set.size,
                  R"(, "numOrientations": )", set.orientations, '}');
  });
  text += "\n  ],\n  \"defaultPattern\": {\n    " + joined(sets.sets(), ",\n    ", kpuzzle_pattern);
  text += "\n  },\n  \"moves\": {\n    " + joined(puzzle.moves, ",\n    ", [&](const Move& move) {
            return kpuzzle_move(sets, move);
          });
  return {text + "\n  }\n}\n"};
}

Conversion write_cayleypy(const Export& puzzle) {
  std::string text = json_opening(puzzle) + "  \"images\": \"passive\",\n  \"generator_names\": [";
  text += joined(puzzle.moves, ", ", [](const Move& move) { return json_string(move.name); });
  text += "],\n  \"generators\": [\n    " + joined(puzzle.moves, ",\n    ", [&](const Move& move) {
            return json_list(inverse(to_perm(move.permutation, puzzle.degree)));
          });
  text += "\n  ],\n  \"central_state\": " +
          json_list(puzzle.colours.empty() ? identity(puzzle.degree) : puzzle.colours);
  return {text + "\n}\n"};
}

}  // namespace libgroup::detail::formats::writers
