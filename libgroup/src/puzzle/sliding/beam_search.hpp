// Shortens a walk of the blank for as long as time allows, by beam searches of growing width.
//
// Each search starts somewhere along the best walk so far, and keeps at each depth the positions
// whose tiles lie nearest their homes. One that fails starts later the next time, where fewer tiles
// are left to place.
#pragma once

#include <cstddef>

#include "puzzle/sliding/board.hpp"

namespace libgroup::detail::puzzle::sliding {

/// `walk` takes `position` to the solved one, on a rectangle with so many columns.
Walk shorten_walk(const Board& board, std::size_t columns, const space::StateVector& position,
                  Walk walk, double seconds, const Budget& budget);

}  // namespace libgroup::detail::puzzle::sliding
