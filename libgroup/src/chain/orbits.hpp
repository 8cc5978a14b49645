// Orbits, and the action of a group on a union of them.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "perm/perm.hpp"

namespace libgroup::detail::chain {

using Orbit = std::vector<Point>;

/// The orbits that meet `points`, in the order of `points`. Each starts at its first such point.
std::vector<Orbit> orbits(std::span<const Perm> generators, std::span<const Point> points,
                          std::size_t degree);

/// The orbits of two or more points, in order of their least points.
std::vector<Orbit> moved_orbits(std::span<const Perm> generators);

/// For each point, the least of its orbit.
Perm orbit_minima(std::span<const Perm> generators, std::size_t degree);

/// The action on an invariant set, in which `points[i]` becomes point i.
std::vector<Perm> restrict_to(std::span<const Perm> generators, std::span<const Point> points);

}  // namespace libgroup::detail::chain
