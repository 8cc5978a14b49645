// Colourings under a whole group.
#pragma once

#include <optional>
#include <vector>

#include "backtrack/property.hpp"
#include "group/structure.hpp"

namespace libgroup::detail::backtrack {

// Every colouring here has a colour for each point of the structure, and perhaps more.

/// How many colourings the group makes of this one: the index of the subgroup that keeps every
/// point's colour.
Integer count_colourings(const group::Structure& group, const Colouring& colours, Random& random,
                         const Budget& budget);

/// Generators of that subgroup.
std::vector<Perm> stabiliser_generators(const group::Structure& group, const Colouring& colours,
                                        Random& random, const Budget& budget);

/// The orbits of that subgroup on all the coloured points, in order of their least points.
std::vector<chain::Orbit> stabiliser_orbits(const group::Structure& group, const Colouring& colours,
                                            Random& random, const Budget& budget);

/// An element g with `target[p^g] == colours[p]` for all p, if there is one.
std::optional<Perm> find_transporter(const group::Structure& group, const Colouring& colours,
                                     const Colouring& target, Random& random, const Budget& budget);

}  // namespace libgroup::detail::backtrack
