// Generating sets of the symmetric and signed symmetric groups whose Cayley graphs are studied for
// their growth: networks, sorting by rearrangements, and the families that CayleyPy tabulates.
#pragma once

#include <cstddef>

#include <libgroup/puzzle.hpp>

namespace libgroup::detail::families {

// All require 2 <= k <= n (for signed reversals, 1 <= n), and throw LimitError if the moves are too
// many to store.
// docs/families.md defines each.

Puzzle stars(std::size_t n);
Puzzle coxeter(std::size_t n);
Puzzle cyclic_coxeter(std::size_t n);
Puzzle transpositions(std::size_t n);
Puzzle rapaport_m1(std::size_t n);
Puzzle rapaport_m2(std::size_t n);
Puzzle lsl(std::size_t n);

Puzzle reversals(std::size_t n);
Puzzle signed_reversals(std::size_t n);
Puzzle block_transpositions(std::size_t n);
Puzzle block_interchanges(std::size_t n);

Puzzle all_cycles(std::size_t n);
Puzzle derangements(std::size_t n);

/// Throws InputError if n is odd.
Puzzle matchings(std::size_t n);

// Directed: their metric is `given`.

Puzzle lx(std::size_t n);
Puzzle larx(std::size_t n);
Puzzle prefix_cycles(std::size_t n);
Puzzle down_cycles(std::size_t n);
Puzzle consecutive_cycles(std::size_t n, std::size_t k);
Puzzle wrapped_cycles(std::size_t n, std::size_t k);
Puzzle increasing_cycles(std::size_t n, std::size_t k);

}  // namespace libgroup::detail::families
