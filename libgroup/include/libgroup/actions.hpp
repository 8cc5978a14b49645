// Orbits and blocks, and the actions that a group induces. Points count from 1.
#pragma once

#include <cstddef>
#include <vector>

#include <libgroup/group.hpp>
#include <libgroup/permutation.hpp>

namespace libgroup {

/// Disjoint sets of points, each in increasing order, in order of their least points.
using Cells = std::vector<Points>;

/// The orbits of two or more points.
Cells orbits(const Group& group);

/// The systems of minimal blocks on the orbit of a point. None if the group is primitive there.
std::vector<Cells> block_systems(const Group& group, Point point);

/// The largest k such that the group is k-transitive on its moved points: 0 if it has several
/// orbits, or none.
std::size_t transitivity(const Group& group);

/// Whether the group is transitive on its moved points, and has no blocks.
bool is_primitive(const Group& group);

/// The generators' action on sets of points, of which the i-th becomes point i. Single points give
/// the action on an orbit, and a block system that on its blocks. Throws InputError unless the
/// generators permute the sets.
std::vector<Permutation> action_on(const std::vector<Permutation>& generators,
                                   const std::vector<Points>& sets);

/// All the k-sets of the points 1..degree, in lexicographic order. Throws LimitError.
std::vector<Points> subsets(std::size_t degree, std::size_t k);

}  // namespace libgroup
