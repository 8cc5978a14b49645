// The N x N x N cube, from its geometry.
//
// Points are stickers: face by face in the order U L F R B D, and row by row on the usual net. An
// odd cube holds its middle centres still, and an even one its DBL corner; they are left out.
#pragma once

#include <cstddef>

#include <libgroup/puzzle.hpp>

namespace libgroup::detail::families {

enum class CubePieces { all, corners, edges };

/// Requires a size of 1 or more.
Puzzle cube(std::size_t size, CubePieces pieces);

}  // namespace libgroup::detail::families
