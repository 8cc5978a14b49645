// Puzzles whose every move is one permutation of the points.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <libgroup/puzzle.hpp>

#include "puzzle/permutation/group_solver.hpp"
#include "puzzle/permutation/piece_sets.hpp"

namespace libgroup::detail::puzzle::permutation {

/// Lets words turn pieces that a puzzle holds still, as D does on the 2x2x2 cube. After a word, the
/// whole puzzle is rotated to bring them home. Their points come right after the puzzle's own, and
/// moves may act on yet more points, which only serve as places for them. With no held points, it
/// just names further permutations, such as a file's aliases and rotations.
struct Grip {
  std::size_t held_points = 0;
  /// Of the held points, if they are pieces of the puzzle and not just a frame of reference.
  std::vector<std::string> colours{};
  std::vector<std::string> names{};                ///< Of the further moves.
  std::function<Permutation(std::size_t)> move{};  ///< Makes one of those.
  std::function<std::vector<Permutation>()> rotations{};
};

struct Definition {
  std::vector<Move> moves{};
  Metric metric = Metric::qtm;
  std::size_t degree = 0;  ///< Without a grip, it is raised to cover the moves and the colours.
  std::vector<std::string> colours{};  ///< One for each point, or none.
  Grip grip{};
  std::vector<std::string> notes{};
  /// Draws a position from what lies on each point: a piece's number, or a colour.
  std::function<std::string(const std::vector<std::string>&, bool coloured)> picture{};
  StrategyMaker strategy{};  ///< For these very moves, where the general one is not wanted.
  std::shared_ptr<const PieceSets> pieces{};  ///< If the points came from sets of pieces.
};

/// Throws LimitError if a file has too many moves.
void check_move_count(std::size_t count);

Puzzle make_puzzle(Definition definition);

}  // namespace libgroup::detail::puzzle::permutation
