// A group of matrices as a puzzle.
//
// A ball is counted on the matrices themselves. All else is asked of their action on vectors, which
// is found when it is first needed. Over the integers, or past the limit of points, there is none.
#pragma once

#include <vector>

#include "puzzle/matrix/vector_action.hpp"

namespace libgroup::detail::puzzle::matrix {

/// Z/m, with m = 0 for the integers, or else GF(m).
struct Ring {
  Integer size;
  bool is_field = false;
};

/// `rest` is a definition with no moves. `known_points`, if not 0, lets an action that is too large
/// be refused at once. Requires square matrices of one size. Throws NotAPermutation if one has no
/// inverse.
Puzzle make_matrix_puzzle(std::vector<MatrixMove> matrices, const Ring& ring,
                          permutation::Definition rest = {}, const Integer& known_points = 0);

}  // namespace libgroup::detail::puzzle::matrix
