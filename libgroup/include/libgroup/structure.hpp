// What a group is: its composition factors, its name and its classes. Every answer is proven.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <libgroup/group.hpp>

namespace libgroup {

struct CompositionFactor {
  std::string name;  ///< Such as `C2`, `Alt(8)`, `PSL(3,4)` or `M24`.
  Integer order;
  std::uint64_t count = 0;

  friend bool operator==(const CompositionFactor&, const CompositionFactor&) = default;
};

/// In increasing order.
std::vector<CompositionFactor> composition_factors(const Group& group);

struct Description {
  std::optional<std::string> name;  ///< Such as `C2 x A4`, if the group is proven to be that.
  std::vector<CompositionFactor> composition_factors;
};

Description describe(const Group& group);

/// A subgroup whose order is the prime's whole share of the group's. Throws InputError unless it
/// is a prime.
Group sylow_subgroup(const Group& group, std::uint64_t prime);

bool is_nilpotent(const Group& group);

struct ConjugacyClass {
  Permutation representative;
  Integer size;
};

/// By the order of their elements, and then by size. Throws LimitError if they are too many.
std::vector<ConjugacyClass> conjugacy_classes(const Group& group);

/// How many elements there are of each `Permutation::cycle_type`. Over the order, these are the
/// coefficients of the cycle index.
using CycleIndex = std::map<std::map<std::size_t, std::size_t>, Integer>;
CycleIndex cycle_index(const Group& group);

/// The ways to give each of the points 1..n one of so many labels, up to the group. Here n is the
/// larger of the degree and `least_degree`.
Integer count_labellings(const Group& group, const Integer& labels, std::size_t least_degree = 0);

}  // namespace libgroup
