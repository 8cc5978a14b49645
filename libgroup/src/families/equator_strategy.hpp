// Joyner's solution of the Equator: place the pieces, ignoring orientation, and then twist them by
// node moves [r1^3k, r2^3m, r3^3n], which disturb nothing but the six nodes.
//
// The catalogue of twists is computed: the products of node moves that leave every piece in place
// and twist at most four, and their conjugates, which bring any other pieces to the nodes first.
#pragma once

#include <vector>

#include "puzzle/permutation/group_solver.hpp"

namespace libgroup::detail::families {

/// `turns` are r1, r2 and r3 on 120 points.
puzzle::permutation::Strategy joyner_strategy(const std::vector<Permutation>& turns,
                                              const puzzle::SolveRequest& request,
                                              const Budget& budget);

}  // namespace libgroup::detail::families
