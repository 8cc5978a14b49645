// Identical pieces on a ring that the steps turn, and otherwise change only in one short stretch.
//
// Positions are strings in the order of a dictionary. A step that changes only their head copies
// long runs of states. A shift to the left takes the run that starts with some letter to all the
// strings that end with it, in the same order. So it is a run that is extracted through a mask, and
// a shift to the right is one that is deposited.
#pragma once

#include <cstdint>

#include "perm/steps.hpp"
#include "space/state_graph.hpp"

namespace libgroup::detail::space::shift {

/// None, and no refusal, if the steps are not of that kind.
Candidates plan_shift_space(const Steps& steps, const StateVector& root, std::uint64_t states,
                            const SpaceContext& context);

}  // namespace libgroup::detail::space::shift
