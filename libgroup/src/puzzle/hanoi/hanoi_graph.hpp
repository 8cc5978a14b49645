// The positions of the Tower of Hanoi. A position is the peg of each disc, smallest first, from 0.
// There is one step for each pair of pegs: the one legal move between them, if there is any.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "perm/perm.hpp"
#include "space/state_graph.hpp"

namespace libgroup::detail::puzzle::hanoi {

inline constexpr std::size_t max_pegs = 64;

/// The pairs (a, b) with a < b, in the order of the steps.
std::vector<std::pair<Point, Point>> peg_pairs(std::size_t pegs);

/// The first few pegs that the root leaves empty. Their permutations are the symmetries.
std::vector<Point> spare_pegs(std::size_t pegs, const space::StateVector& root);

/// Those permutations, in lexicographic order.
std::vector<Perm> peg_permutations(std::size_t pegs, const std::vector<Point>& spare);

/// Move 2i goes from a to b of the i-th pair, and move 2i + 1 goes back.
std::size_t hanoi_move(Point from, Point to);

/// Moves the smallest disc on either peg to the other, and returns the peg that it left.
std::optional<Point> swap_top(space::StateVector& position, Point a, Point b);

std::unique_ptr<space::StateGraph> make_hanoi_graph(std::size_t pegs, space::StateVector root);

}  // namespace libgroup::detail::puzzle::hanoi
