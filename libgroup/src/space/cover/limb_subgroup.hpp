// Finds K, the subgroup of H whose cosets fill the limbs: any with nearly 64 elements will do.
//
// Every solvable subgroup can be reached in steps of prime index, each by an element that
// normalises the last. The only other group that small is Alt(5).
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "space/cover/ranker.hpp"
#include "support/random.hpp"

namespace libgroup::detail::space::cover {

/// The most elements that K could have, by Lagrange's theorem.
std::size_t limb_subgroup_limit(std::size_t order);

/// The ranks of the largest subgroup of at most 64 elements that so many random attempts find, the
/// identity first. The symmetries, which must normalise the group, normalise it too.
std::vector<std::uint32_t> find_limb_subgroup(const Ranker& group, std::span<const Perm> symmetries,
                                              std::size_t attempts, Random& random);

/// The same for a 2-subgroup of up to 8 elements.
std::vector<std::uint32_t> find_byte_subgroup(const Ranker& group, std::span<const Perm> symmetries,
                                              Random& random);

/// The powers, in order, of an element of large order. Of those of one order, the first of
/// `preferred` wins.
std::vector<std::uint32_t> find_cyclic_subgroup(const Ranker& group,
                                                std::vector<std::uint32_t> preferred,
                                                Random& random);

}  // namespace libgroup::detail::space::cover
