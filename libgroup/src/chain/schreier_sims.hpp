// Randomised Schreier-Sims: sift random elements, and keep the residues.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "chain/chain.hpp"

namespace libgroup::detail::chain {

/// Absorbs elements of the group until `patience` in a row add nothing, or until the order is at
/// least `enough` (0: no such stop). The result is a lower bound, and proves nothing more.
void grow_chain(Chain& chain, const std::function<Perm()>& random_element, std::size_t patience,
                const Integer& enough, const Budget& budget);

/// The same from generators.
Chain random_chain(std::span<const Perm> generators, std::size_t degree, const Integer& enough,
                   Random& random, const Budget& budget);

/// Grows a chain in a group of proven order until it has that order, and so is complete.
ProvenChain grow_to_order(Chain chain, const Integer& order,
                          const std::function<Perm()>& random_element, const Budget& budget);

/// A chain that starts at `point`, for the group of the complete levels from `from` on. The levels
/// that fix the point are reused.
ProvenChain change_base(Point point, const Chain& chain, std::size_t from, Random& random,
                        const Budget& budget);

/// A chain for the same group in which each base point is the first of `points`, a list of all
/// points, that the stabiliser of the earlier ones moves.
ProvenChain chain_in_order(const Chain& chain, std::span<const Point> points, Random& random,
                           const Budget& budget);

}  // namespace libgroup::detail::chain
