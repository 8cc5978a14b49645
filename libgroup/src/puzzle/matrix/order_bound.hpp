// An upper bound on the order of a group of matrices, from a classical group that holds it. A chain
// that reaches it needs no other proof.
#pragma once

#include <vector>

#include "puzzle/matrix/vector_action.hpp"

namespace libgroup::detail::puzzle::matrix {

/// That of the unitriangular matrices, or over a field of those with the same determinants. Else 0.
/// Requires matrices that have inverses.
Integer most_elements(const std::vector<MatrixMove>& matrices, const Scalars& scalars);

}  // namespace libgroup::detail::puzzle::matrix
