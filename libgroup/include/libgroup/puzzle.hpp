// A puzzle: named moves that act on positions. Any list of generators is one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <libgroup/group.hpp>
#include <libgroup/permutation.hpp>
#include <libgroup/word.hpp>

namespace libgroup {

namespace detail::puzzle {
class PuzzleKind;
}

struct Move {
  std::string name;  ///< If empty, the puzzle calls its n-th move `gn`.
  Permutation permutation;
};

/// A position of the puzzle that made it, which alone can read, write and move it.
class Position {
 public:
  friend bool operator==(const Position&, const Position&) = default;

  /// For the library's own use.
  explicit Position(std::vector<Point> labels) : labels_(std::move(labels)) {}
  [[nodiscard]] const std::vector<Point>& labels() const { return labels_; }

 private:
  std::vector<Point> labels_;
};

/// One of Joyner's five properties of a permutation puzzle.
struct Property {
  std::string name;
  bool holds = true;
  std::string how;
};

/// Immutable and cheap to copy. Functions that read text throw InputError or LimitError.
class Puzzle {
 public:
  /// Throws InputError if two moves share a name.
  explicit Puzzle(std::vector<Move> moves, Metric metric = Metric::qtm);

  /// With moves `g1`, `g2`, ...
  explicit Puzzle(const std::vector<Permutation>& generators, Metric metric = Metric::qtm);

  /// The same puzzle, with these words, separated by commas, as its moves.
  [[nodiscard]] Puzzle with_moves(std::string_view words,
                                  Notation notation = Notation::group) const;

  /// The same puzzle with one label for each point, separated by commas or spaces. Points with
  /// equal labels are identical.
  [[nodiscard]] Puzzle with_colours(std::string_view labels) const;

  [[nodiscard]] const std::vector<std::string>& move_names() const;

  /// They generate the puzzle's group. If every move is one permutation, they are the moves.
  [[nodiscard]] std::vector<Permutation> generators() const;

  /// The metric that applies unless another is asked for.
  [[nodiscard]] Metric metric() const;

  /// What a user should know about the way in which the puzzle was read.
  [[nodiscard]] const std::vector<std::string>& notes() const;

  /// The number of distinct positions that the moves reach, given the group of `generators()`.
  [[nodiscard]] Integer positions(const Group& group) const;

  /// Whether some pieces are identical.
  [[nodiscard]] bool has_colours() const;

  /// Whether a permutation of the group's points is a position. In Hanoi the points are positions.
  [[nodiscard]] bool points_are_pieces() const;

  /// The first four properties. The fifth, that it can be solved, is a Solver's to check.
  [[nodiscard]] std::vector<Property> properties() const;

  [[nodiscard]] Position solved() const;

  /// Where the puzzle starts by tradition, as Hanoi does on its first peg.
  [[nodiscard]] std::optional<Position> start() const;

  /// Reads a permutation in cycle notation, or the puzzle's own notation.
  [[nodiscard]] Position parse_position(std::string_view text) const;

  /// The position that a word reaches: `R U' F2`, `r1^-3*r2`, `(R U)^5`, `[R,U]`.
  [[nodiscard]] Position apply(const Position& position, std::string_view word,
                               Notation notation = Notation::group) const;
  [[nodiscard]] Position apply(const Position& position, const Word& word) const;

  /// A word with its brackets and powers of products written out.
  [[nodiscard]] std::string expand(std::string_view word,
                                   Notation notation = Notation::group) const;

  /// The word that undoes another.
  [[nodiscard]] Word inverse(const Word& word) const;

  /// Text that `parse_position` reads back.
  [[nodiscard]] std::string format(const Position& position) const;

  /// Lines that show the position as people know it. Empty if the puzzle has no picture.
  [[nodiscard]] std::string draw(const Position& position) const;

  /// Text that `apply` reads back.
  [[nodiscard]] std::string format(const Word& word) const;

  /// For the library's own use.
  explicit Puzzle(std::shared_ptr<const detail::puzzle::PuzzleKind> model)
      : model_(std::move(model)) {}
  [[nodiscard]] const detail::puzzle::PuzzleKind& model() const { return *model_; }

 private:
  std::shared_ptr<const detail::puzzle::PuzzleKind> model_;
};

}  // namespace libgroup
