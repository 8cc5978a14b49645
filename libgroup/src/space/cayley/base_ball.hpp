// A ball in a permutation group of large degree, searched on the images of a base.
#pragma once

#include <memory>

#include "perm/steps.hpp"
#include "space/state_graph.hpp"

namespace libgroup::detail::space::cayley {

/// Null if the base is long, or if the ball is so small that proving a base would take longer.
std::unique_ptr<StateGraph> make_base_ball(Steps steps, std::size_t depth, const Budget& budget);

}  // namespace libgroup::detail::space::cayley
