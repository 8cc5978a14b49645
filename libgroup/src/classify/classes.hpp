// Conjugacy classes. Those of a giant are partitions. Others are met among random elements of the
// centralisers so far, where small classes are not rare (after Jerrum, 1995), and among their
// powers. That ends when the sizes of the distinct classes add up to the order, which is the proof.
#pragma once

#include <vector>

#include <libgroup/structure.hpp>

#include "group/group_data.hpp"

namespace libgroup::detail::classify {

/// Of a group that has one direct factor, in no order.
std::vector<ConjugacyClass> classes_of_factor(const Group& group, group::GroupCall& call);

}  // namespace libgroup::detail::classify
