// Orbits whose whole alternating group lies in the group, so that they need no chain.
//
// Jordan (1873): a transitive group of degree m with a cycle of prime length p, m/2 < p <= m - 3,
// induces Alt(m) or Sym(m). If also some element moves the orbit and fixes all the orbits that are
// not giants, the kernel on those induces Alt(m) too. By Scott's lemma that kernel then holds the
// direct product of the alternating groups, since for m > 6 only equivalent orbits can be tied.
#pragma once

#include <span>
#include <vector>

#include "group/equivalent_orbits.hpp"
#include "support/budget.hpp"
#include "support/random.hpp"

namespace libgroup::detail::group {

/// Marks classes such that the group contains the product of the alternating groups on them. A
/// mark is proven. The search is random, so a giant may, with tiny probability, go unmarked.
std::vector<bool> find_giants(std::span<const Perm> generators, std::span<const OrbitClass> classes,
                              Random& random, const Budget& budget);

}  // namespace libgroup::detail::group
