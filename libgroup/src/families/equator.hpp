// The Equator: a globe with three bands of 12 square pieces that cross at right angles in 6 nodes.
//
// Piece m in orientation n is point 4(m-1) + n + 1. Orientations count quarter turns clockwise,
// seen from outside, from north; at the north pole from the direction of piece 10, and at the south
// pole from that of piece 4. The numbering of the pieces is Joyner's.
#pragma once

#include <cstddef>

#include <libgroup/puzzle.hpp>

namespace libgroup::detail::families {

inline constexpr std::size_t equator_pieces = 30;

/// On 120 points, or on 30 if the pieces show no orientation.
Puzzle equator(bool oriented);

}  // namespace libgroup::detail::families
