// Proves a chain complete from its foot upwards, and mends it wherever that fails.
#pragma once

#include <span>

#include "chain/chain.hpp"

namespace libgroup::detail::chain {

/// Completes a chain of elements of the group, however much it lacks, and proves it.
ProvenChain complete_chain(Chain chain, std::span<const Perm> generators, Random& random,
                           const Budget& budget);

}  // namespace libgroup::detail::chain
