// The WCA's other twisty puzzles, from their geometry. Points are stickers, face by face. A turn is
// clockwise as seen from outside, and rotations of the whole puzzle do not count.
#pragma once

#include <libgroup/puzzle.hpp>

namespace libgroup::detail::families {

/// `U`, `L`, `R` and `B` turn two layers about a vertex, and `u`, `l`, `r` and `b` its tip.
Puzzle pyraminx(bool with_tips);

/// `R`, `U`, `L` and `B` turn about the corners DRB, ULB, DLF and DLB, so that UFR stays still.
Puzzle skewb();

/// The twelve faces. Words may also have the WCA's `R++`, `R--`, `D++` and `D--`.
Puzzle megaminx();

}  // namespace libgroup::detail::families
