// Groups of matrices over Z/m, as permutations of the row vectors that the basis vectors reach.
// That action is faithful, and often far smaller than the one on all vectors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "puzzle/permutation/permutation_puzzle.hpp"

namespace libgroup::detail::families {

struct MatrixMove {
  std::string name;
  std::vector<std::vector<std::int64_t>> rows;
};

/// Requires square matrices of one size. Throws NotAPermutation if one has no inverse.
std::vector<Move> act_on_vectors(const std::vector<MatrixMove>& matrices, std::size_t modulus);

/// SL(n, Z/m), by the elementary matrices next to the diagonal: `e1`, `f1`, `e2`, ...
Puzzle special_linear(std::size_t n, std::size_t modulus);

/// Unitriangular n x n matrices with entries only in the first row and the last column.
Puzzle heisenberg(std::size_t n, std::size_t modulus);

}  // namespace libgroup::detail::families
