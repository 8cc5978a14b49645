// The part of <libgroup/subgroups.hpp> that is about bases.
#include <libgroup/subgroups.hpp>

#include "group/group_data.hpp"

namespace libgroup {

Points base(const Group& group) {
  Points result;
  for (const detail::group::Factor& factor : group.data().structure.factors()) {
    // The point behind each point of the quotient. With all but two points of a giant fixed, its
    // sign is the image of one more.
    detail::chain::Orbit behind;
    for (const detail::group::OrbitClass& orbits : factor.reduction.others()) {
      behind.insert(behind.end(), orbits.original.begin(), orbits.original.end());
    }
    for (const detail::group::OrbitClass& giant : factor.reduction.giants()) {
      for (std::size_t i = 0; i + 2 < giant.original.size(); ++i) {
        result.push_back(factor.points[giant.original[i]] + 1);
      }
      behind.insert(behind.end(), 2, giant.original.back());
    }
    for (const Point point : factor.quotient->base())
      result.push_back(factor.points[behind[point]] + 1);
  }
  return result;
}

StrongGeneratingSet strong_generators(const Group& group, const Points& base) {
  const StabiliserChain chain = group.chain(base);
  StrongGeneratingSet result{chain.base(), {}, chain.strong_generators()};
  for (std::size_t level = 0; level < chain.length(); ++level)
    result.orbit_sizes.push_back(chain.orbit_size(level));
  return result;
}

}  // namespace libgroup
