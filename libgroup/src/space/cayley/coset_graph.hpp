// The graph of a puzzle with identical pieces. A position is the colour on each point, and the
// positions are the cosets of the colouring's stabiliser.
#pragma once

#include <memory>

#include "perm/steps.hpp"
#include "space/state_graph.hpp"

namespace libgroup::detail::space::cayley {

/// The colours of `root` are numbered from 0.
std::unique_ptr<StateGraph> make_coset_graph(Steps steps, StateVector root);

}  // namespace libgroup::detail::space::cayley
