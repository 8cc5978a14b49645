// Bases, stabilisers, conjugacy and normal structure. Every answer is proven. Points count from 1.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <libgroup/actions.hpp>
#include <libgroup/group.hpp>

namespace libgroup {

/// Points that only the identity fixes. Cheap for any group.
Points base(const Group& group);

struct StrongGeneratingSet {
  Points base;
  std::vector<std::size_t> orbit_sizes;  ///< Of each base point, under those that fix the earlier.
  /// Those that fix the first i base points generate the stabiliser of those points.
  std::vector<Permutation> generators;
};

/// For a base that starts with the given points. Throws InputError on 0 or a repeated point.
StrongGeneratingSet strong_generators(const Group& group, const Points& base = {});

/// The elements that fix each of the points.
Group pointwise_stabiliser(const Group& group, const Points& points);

// The functions from here to `least_images` are backtrack searches, which can take exponential
// time. Their other arguments need not lie in the group, and may move points that it fixes.

/// The elements that keep the set.
Group setwise_stabiliser(const Group& group, const Points& points);

/// The elements that keep each of the sets, which may overlap.
Group stabiliser_of_each(const Group& group, const std::vector<Points>& sets);

/// The elements that permute the sets among themselves.
Group stabiliser_of_family(const Group& group, const std::vector<Points>& sets);

/// An element that takes the one set to the other, if there is one.
std::optional<Permutation> transporter(const Group& group, const Points& from, const Points& to);

/// An element g with `conjugate(from, g) == to`, if there is one.
std::optional<Permutation> conjugator(const Group& group, const Permutation& from,
                                      const Permutation& to);

Group centraliser(const Group& group, const Permutation& element);
Group centraliser(const Group& group, const Group& other);
Group centre(const Group& group);
Group normaliser(const Group& group, const Group& other);
Group intersection(const Group& group, const Group& other);

/// The first, in the order of a dictionary, of the set's images, each in increasing order.
Points least_image(const Group& group, const Points& set);

/// The same for many sets, on all threads. They share most of the work.
std::vector<Points> least_images(const Group& group, std::vector<Points> sets);

bool is_subgroup(const Group& subgroup, const Group& group);

/// Whether it is a subgroup, and normal.
bool is_normal(const Group& subgroup, const Group& group);

/// The least group that holds the elements and that `group` normalises.
Group normal_closure(const Group& group, std::vector<Permutation> elements);

Group derived_subgroup(const Group& group);

/// The group, its derived subgroup, and so on for as long as they get smaller.
std::vector<Group> derived_series(const Group& group);

bool is_abelian(const Group& group);
bool is_solvable(const Group& group);

}  // namespace libgroup
