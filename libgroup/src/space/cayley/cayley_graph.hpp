// The Cayley graph of a permutation group. A position is a permutation: the place of each piece.
#pragma once

#include <memory>

#include "perm/steps.hpp"
#include "space/state_graph.hpp"

namespace libgroup::detail::space::cayley {

/// Up to here, a ball works on whole permutations.
inline constexpr std::size_t most_short_points = 2048;

/// `most_elements` is a proven upper bound on the order of the group, or 0.
std::unique_ptr<StateGraph> make_cayley_graph(Steps steps, Perm root, Integer most_elements = 0);

}  // namespace libgroup::detail::space::cayley
