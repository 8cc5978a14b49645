// A ball in the Cayley graph of a group of matrices, searched on their entries.
//
// Over the integers the arithmetic is modulo a number that is more than twice any entry in the
// ball, so two elements agree just if they are equal.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "puzzle/matrix/integer_matrix.hpp"
#include "space/counting_graph.hpp"

namespace libgroup::detail::puzzle::matrix {

struct MatrixGroup {
  Integer modulus;  ///< 0 for the integers.
  std::vector<IntegerMatrix> moves{};
  std::vector<IntegerMatrix> inverses{};
  /// Only each so many-th row is kept: over GF(p^k) an entry is a block of k rows, modulo p.
  std::size_t block = 1;
};

/// The steps are the moves and, unless it is `directed`, their inverses. Throws LimitError.
std::unique_ptr<space::StateGraph> make_matrix_ball(const MatrixGroup& group, bool directed,
                                                    std::size_t depth,
                                                    space::CountingGraph::Whole whole);

}  // namespace libgroup::detail::puzzle::matrix
