// The ways in which an order gets proven. docs/algorithms.md explains each.
#pragma once

#include <string_view>

namespace libgroup {

enum class Proof {
  jordan,        ///< Jordan's theorem shows that the group contains an alternating group.
  upper_bound,   ///< The chain is as large as orbits, blocks, signs and twists, or a search, allow.
  solvable,      ///< Sims's method for solvable groups built a complete chain.
  verification,  ///< Sims's Verify checked every level of the chain.
};

/// `jordan`, `upper-bound`, `solvable` or `verification`.
std::string_view to_string(Proof proof);

}  // namespace libgroup
