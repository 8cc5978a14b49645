// Sims's method for solvable groups (Computing the order of a solvable permutation group, 1990).
// It climbs a normal series with abelian factors. Each new generator normalises the group so far,
// so the chain is complete at every step and needs no verification.
#pragma once

#include <optional>
#include <span>

#include "chain/chain.hpp"

namespace libgroup::detail::chain {

/// A complete chain, or nothing if and only if the group is not solvable.
std::optional<ProvenChain> solvable_chain(std::span<const Perm> generators, std::size_t degree,
                                          const Budget& budget);

}  // namespace libgroup::detail::chain
