// Composition factors. Orbits and blocks split a group into primitive ones, and derived subgroups
// make those perfect. By the O'Nan-Scott theorem and Schreier's conjecture such a group is simple,
// unless its degree is a power of a prime, a high power, or the order of a simple group.
#pragma once

#include <vector>

#include <libgroup/structure.hpp>

#include "group/group_data.hpp"

namespace libgroup::detail::classify {

std::vector<CompositionFactor> find_factors(const Group& group, group::GroupCall& call);

}  // namespace libgroup::detail::classify
