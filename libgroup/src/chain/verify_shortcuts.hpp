// Two quick proofs that a level is complete, for where Verify would have thousands of checks: a
// long orbit in which the levels below, with group H, fix many points.
//
// If H is trivial, the level's group must be regular. The stabiliser of a point a fixes a point b
// just if some map that commutes with the generators takes a to b, and those maps compose (Seress,
// Permutation Group Algorithms, 6.1.2). Otherwise a representative u that leads to a fixed point
// must normalise H. The cycle of a under u is then a block, and Verify can work on the blocks.
#pragma once

#include <cstddef>

#include "chain/chain.hpp"

namespace libgroup::detail::chain {

/// True is a proof, and false says nothing. Requires what `verify_level` does.
bool is_quickly_verified(const Chain& chain, std::size_t level, Random& random,
                         const Budget& budget);

}  // namespace libgroup::detail::chain
