// Lets words turn pieces that a puzzle holds still, as D does on the 2x2x2 cube.
//
// The held points come right after the puzzle's own. Moves may act on yet more points, which only
// serve as places for them. A word that moves them gives a permutation w, and for just one rotation
// r of the whole puzzle, w r brings them home: that is the position, once the puzzle has been
// turned back. For one rotation s, s w leaves them alone too: that is the position as it is now
// held, with each piece renamed for the place in which it now belongs.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <libgroup/permutation.hpp>

namespace libgroup::detail::puzzle::permutation {

/// With no held points, it just names further permutations, such as a file's aliases and rotations.
struct Grip {
  std::size_t held_points = 0;
  /// Of the held points, if they are pieces of the puzzle and not just a frame of reference.
  std::vector<std::string> colours{};
  std::vector<std::string> names{};                ///< Of the further moves.
  std::function<Permutation(std::size_t)> move{};  ///< Makes one of those.
  std::function<std::vector<Permutation>()> rotations{};
  /// Whether the puzzle's moves are, up to rotations, all its turns in any grip.
  bool any_turn = false;

  // These take the puzzle's degree.

  [[nodiscard]] bool holds_still(const Permutation& turned, std::size_t degree) const;

  /// w r.
  [[nodiscard]] Permutation turned_back(const Permutation& turned, std::size_t degree) const;

  /// s.
  [[nodiscard]] Permutation renaming(const Permutation& turned, std::size_t degree) const;
};

/// The group that some rotations generate, as a list.
std::vector<Permutation> all_rotations(const std::vector<Permutation>& generators);

}  // namespace libgroup::detail::puzzle::permutation
