// The families of groups and Cayley graphs that the literature names.
#pragma once

#include <cstddef>

#include <libgroup/puzzle.hpp>

namespace libgroup::detail::families {

/// (first first+1 ... last), with points from 1.
Permutation run_cycle(std::size_t first, std::size_t last);

/// Reverses the points from `first` to `last`.
Permutation reversal(std::size_t first, std::size_t last);

/// Also turns each piece over. Piece i has the sides i and n + i.
Permutation signed_reversal(std::size_t first, std::size_t last, std::size_t n);

// All require n >= 1.

Puzzle symmetric(std::size_t n);
Puzzle alternating(std::size_t n);
Puzzle cyclic(std::size_t n);

/// Of order 2n.
Puzzle dihedral(std::size_t n);

/// Throws InputError unless n is 11, 12, 22, 23 or 24.
Puzzle mathieu(std::size_t n);

Puzzle pancake(std::size_t n);

/// Point i is the top of pancake i, and point n + i its burnt side.
Puzzle burnt_pancake(std::size_t n);

Puzzle lrx(std::size_t n);

/// Requires k <= n.
Puzzle topspin(std::size_t n, std::size_t k);

}  // namespace libgroup::detail::families
