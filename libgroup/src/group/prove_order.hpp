// Proves an order: a random chain first, then the cheapest argument that it is complete.
#pragma once

#include <cstddef>
#include <span>

#include "chain/chain.hpp"

namespace libgroup::detail::group {

/// Completes and proves a chain of elements of the group.
chain::ProvenChain prove_order(chain::Chain chain, std::span<const Perm> generators, Random& random,
                               const Budget& budget);

chain::ProvenChain proven_chain(std::span<const Perm> generators, std::size_t degree,
                                Random& random, const Budget& budget);

}  // namespace libgroup::detail::group
