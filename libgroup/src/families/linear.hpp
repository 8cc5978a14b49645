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

}  // namespace libgroup::detail::families
