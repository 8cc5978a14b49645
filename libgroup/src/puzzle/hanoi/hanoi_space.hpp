// Hanoi, numbered by its pegs as digits. The smallest discs pick the bit, the next few the limb,
// and the rest the bucket.
//
// A small disc's move is a fixed shift and mask within each limb. A larger disc moves between two
// pegs only in the bits that have no small disc on either, so its move is a masked OR between
// limbs. Under the symmetries, one placement of the largest discs is kept of each class.
#pragma once

#include <cstddef>
#include <memory>

#include "space/state_graph.hpp"

namespace libgroup::detail::puzzle::hanoi {

space::Candidates plan_hanoi_space(std::size_t pegs, const space::StateVector& root,
                                   const space::SpaceContext& context);

}  // namespace libgroup::detail::puzzle::hanoi
