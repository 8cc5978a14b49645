// Properties under a whole group, by formula as far as that goes.
//
// Colours, or one permutation that respects the group's orbits, can be dealt with factor by factor.
// A giant rearranges equal colours and equal cycles freely but for a sign, so only each factor's
// quotient is searched. Any other property takes one search on all points.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "backtrack/property.hpp"
#include "group/structure.hpp"

namespace libgroup::detail::backtrack {

// A property here speaks of each point of the structure, and perhaps of more.

enum class Wanted { order, generators };

Subgroup find_stabiliser(const group::Structure& group, const Property& property, Wanted wanted,
                         Random& random, const Budget& budget);

/// An element that takes the source to the target, which must have parts of the same sizes.
std::optional<Perm> find_transporter(const group::Structure& group, const Property& source,
                                     const Property& target, Random& random, const Budget& budget);

/// Of the even elements of a group, given an odd one, or the identity if there is none.
std::vector<Perm> even_generators(std::span<const Perm> generators, const Perm& odd);

/// Adds generators for the elements of a factor that lie in a given group on each giant, and in one
/// on the quotient. Requires that the last is even on each giant whose own group is.
void add_lifts(const group::Factor& factor, std::span<const std::vector<Perm>> on_giants,
               std::span<const Perm> on_quotient, std::size_t degree, std::vector<Perm>& out);

}  // namespace libgroup::detail::backtrack
