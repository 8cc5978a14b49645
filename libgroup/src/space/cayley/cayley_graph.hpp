// The Cayley graph of a permutation group. A position is a permutation: the place of each piece.
#pragma once

#include <memory>

#include "perm/steps.hpp"
#include "space/state_graph.hpp"

namespace libgroup::detail::space::cayley {

/// Up to here, a ball works on whole permutations.
inline constexpr std::size_t most_short_points = 2048;

std::unique_ptr<StateGraph> make_cayley_graph(Steps steps, Perm root);

}  // namespace libgroup::detail::space::cayley
