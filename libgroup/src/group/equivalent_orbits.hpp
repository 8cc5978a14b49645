// Two orbits are equivalent when a bijection between them commutes with every generator. The
// action on one then determines that on the other, as with the two stickers of a cube's wing.
#pragma once

#include <span>
#include <vector>

#include "chain/orbits.hpp"

namespace libgroup::detail::group {

struct OrbitClass {
  chain::Orbit original;
  std::vector<chain::Orbit> copies;  ///< Point i of each corresponds to point i of the original.
};

/// The orbits of two or more points, by equivalence. Originals are proven inequivalent.
std::vector<OrbitClass> orbit_classes(std::span<const Perm> generators);

}  // namespace libgroup::detail::group
