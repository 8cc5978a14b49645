// Lists one right coset of H from each class under the symmetries of a cover of one node, on all
// threads and without following an edge.
//
// H is the stabiliser of the first base points. A class is represented by its coset whose images of
// those are least, and classes come in the order of their representatives' ranks.
#pragma once

#include <cstdint>
#include <vector>

#include "space/cover/symmetry_group.hpp"
#include "support/budget.hpp"

namespace libgroup::detail::space::cover {

/// By level: a transversal, the identity first.
using Transversals = std::vector<std::vector<Perm>>;

/// The first level is the lowest digit of a rank, and the last factor.
Perm coset_element(const Transversals& top, std::uint32_t rank);

/// The ranks. Requires fewer than 2^32 cosets, and an action that tracks the base.
std::vector<std::uint32_t> least_cosets(const Transversals& top, const SymmetryAction& symmetries,
                                        const Budget& budget);

}  // namespace libgroup::detail::space::cover
