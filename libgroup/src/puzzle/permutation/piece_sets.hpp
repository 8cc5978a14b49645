// Puzzles as ksolve, twsearch and cubing.js see them: sets of pieces that have orientations.
//
// A slot of a set with m orientations is m consecutive points. A piece that lies there with
// orientation t has its k-th sticker on point k + t (mod m) of the slot.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <libgroup/permutation.hpp>

#include "perm/perm.hpp"

namespace libgroup::detail::puzzle::permutation {

/// The label of the pieces whose places do not matter.
inline constexpr Point any_piece = no_point;

/// What lies in a slot. Pieces with equal labels are identical.
struct Piece {
  Point label = 0;
  Point twist = 0;
  Point period = 1;  ///< The twist matters modulo this, which divides the set's orientations.
};

struct PieceSet {
  std::string name;
  Point size = 0;
  Point orientations = 1;
  Point first_point = 0;
  std::vector<Piece> solved{};
  std::vector<Point> ignored{};  ///< Sorted: labels that scrambles may use for `any_piece`.

  [[nodiscard]] Point point(Point slot, Point twist) const {
    return first_point + slot * orientations + twist % orientations;
  }
};

/// A move on one set: slot i gets the piece from slot `from[i]`, and adds `twist[i]` to it.
struct SetMove {
  std::vector<Point> from;
  std::vector<Point> twist;
};

/// Functions here throw InputError or LimitError, with no place.
class PieceSets {
 public:
  /// Its pieces are distinct, in order and untwisted, until `set_solved`.
  void add(std::string name, std::uint64_t size, std::uint64_t orientations);

  [[nodiscard]] const std::vector<PieceSet>& sets() const { return sets_; }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
  [[nodiscard]] std::size_t degree() const { return degree_; }

  void set_solved(std::size_t index, std::vector<Piece> pieces);

  /// Makes the places, or the twists, of the pieces in the flagged slots not matter.
  void ignore(std::size_t index, const std::vector<Point>& places,
              const std::vector<Point>& twists);

  /// One for each point, or none if all would differ.
  [[nodiscard]] std::vector<std::string> colours() const;

 private:
  std::vector<PieceSet> sets_;
  std::map<std::string, std::size_t, std::less<>> index_;
  std::size_t degree_ = 0;
};

/// Writes the images of the set's points, after a check that the move is a permutation.
void set_images(const PieceSet& set, const SetMove& move, Perm& images);

/// Requires that the permutation keeps the set's slots whole.
SetMove move_on(const PieceSet& set, const Permutation& permutation);

/// A move that takes the solved pieces to these. A period of 0 stands for the piece's own.
SetMove move_to(const PieceSet& set, const std::vector<Piece>& pieces);

/// Whether twsearch takes a move of this name for a rotation of the whole puzzle.
bool names_rotation(std::string_view name);

}  // namespace libgroup::detail::puzzle::permutation
