// The Tower of Hanoi. The move `a>b` takes the top disc of peg a to peg b. The solved position has
// all discs on the last peg. Its group is the Hanoi Towers group, whose points are the positions.
#pragma once

#include <cstddef>

#include <libgroup/puzzle.hpp>

namespace libgroup::detail::puzzle::hanoi {

/// Requires three or more pegs, and a disc. Throws LimitError past 64 pegs or 1000 discs.
Puzzle hanoi(std::size_t pegs, std::size_t discs);

}  // namespace libgroup::detail::puzzle::hanoi
