// Linear groups over finite fields, on projective and affine space.
#pragma once

#include <cstddef>

#include <libgroup/puzzle.hpp>

namespace libgroup::detail::families {

/// On the (q^n - 1) / (q - 1) lines through 0. Both require n >= 2.
Puzzle projective_special(std::size_t n, std::size_t q);
Puzzle projective_general(std::size_t n, std::size_t q);

/// GL(n, q) or SL(n, q) on the q^n vectors. Requires n >= 2.
Puzzle linear_on_vectors(std::size_t n, std::size_t q, bool special);

/// AGL(n, q) on the q^n vectors. Requires n >= 1.
Puzzle affine(std::size_t n, std::size_t q);

// In these two, the modulus 0 stands for the integers.

/// SL(n, Z/m), by the elementary matrices next to the diagonal: `e1`, `f1`, `e2`, ...
Puzzle special_linear(std::size_t n, const Integer& modulus);

/// Unitriangular n x n matrices with entries only in the first row and the last column.
Puzzle heisenberg(std::size_t n, const Integer& modulus);

}  // namespace libgroup::detail::families
