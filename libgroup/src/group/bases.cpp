// The part of <libgroup/subgroups.hpp> that is about bases.
#include <libgroup/subgroups.hpp>

#include "chain/schreier_sims.hpp"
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
  detail::check_points(base);
  const detail::group::GroupData& data = group.data();
  const std::size_t levels = base.size() + data.structure.radices().size();
  detail::check_storage(Integer{levels} * 2, group.degree());
  Points inside;
  for (const Point point : base) {
    if (point <= group.degree()) inside.push_back(point - 1);
  }
  detail::Random random{data.options.seed};
  const detail::chain::ProvenChain chain = detail::chain::grow_to_order(
      detail::chain::Chain{group.degree(), inside}, group.order(),
      [&] { return data.structure.random_element(random); }, data.budget);

  StrongGeneratingSet result{base, {}, detail::to_permutations(chain->few_generators())};
  std::size_t level = 0;
  for (const Point point : base) {
    result.orbit_sizes.push_back(point <= group.degree() ? chain->level(level++).size() : 1);
  }
  for (; level < chain->length(); ++level) {
    result.base.push_back(chain->level(level).base() + 1);
    result.orbit_sizes.push_back(chain->level(level).size());
  }
  return result;
}

}  // namespace libgroup
