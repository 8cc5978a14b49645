#include <libgroup/actions.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include <libgroup/error.hpp>

#include "group/blocks.hpp"
#include "group/group_data.hpp"
#include "support/text.hpp"

namespace libgroup {

Cells orbits(const Group& group) {
  Cells result = detail::chain::moved_orbits(group.data().perms());
  for (Points& orbit : result) {
    std::ranges::sort(orbit);
    for (Point& point : orbit) ++point;
  }
  return result;
}

std::vector<Cells> block_systems(const Group& group, Point point) {
  if (point == 0) throw InputError("point 0 does not exist: points count from 1");
  if (point > group.degree()) return {};
  const std::vector<detail::Perm> generators = group.data().perms();
  detail::chain::Orbit orbit =
      detail::chain::orbits(generators, std::array{point - 1}, group.degree()).front();
  std::ranges::sort(orbit);
  detail::group::GroupCall call{group};
  std::vector<Cells> result;
  for (const detail::group::BlockSystem& system : detail::group::all_minimal_blocks(
           detail::chain::restrict_to(generators, orbit), call.random(), call.budget())) {
    Cells& blocks = result.emplace_back(system.count);
    for (std::size_t i = 0; i < orbit.size(); ++i)
      blocks[system.block_of[i]].push_back(orbit[i] + 1);
  }
  return result;
}

std::size_t transitivity(const Group& group) {
  if (orbits(group).size() != 1) return 0;
  const detail::group::Factor& factor = group.data().structure.factors().front();
  const std::size_t degree = factor.points.size();
  const detail::chain::Chain& chain = *factor.quotient;
  if (!factor.reduction.giants().empty()) return chain.order() == 2 ? degree : degree - 2;
  std::size_t k = 0;
  while (k < chain.length() && chain.level(k).size() == degree - k) ++k;
  return k + 1 == degree ? degree : k;
}

bool is_primitive(const Group& group) {
  const std::size_t k = transitivity(group);
  if (k != 1) return k > 1;
  const std::vector<detail::Perm> generators = group.data().perms();
  detail::group::GroupCall call{group};
  return !detail::group::minimal_blocks(
      detail::chain::restrict_to(generators, detail::chain::moved_orbits(generators).front()),
      detail::group::Effort::exact, call.random(), call.budget());
}

std::vector<Permutation> action_on(const std::vector<Permutation>& generators,
                                   const std::vector<Points>& sets) {
  detail::check_degree(sets.size());
  detail::check_storage(generators.size(), sets.size());
  std::map<Points, Point> numbers;
  for (Points set : sets) {
    std::ranges::sort(set);
    if (!numbers.emplace(std::move(set), numbers.size() + 1).second) {
      throw InputError(detail::concat("set ", numbers.size() + 1, " repeats an earlier one"));
    }
  }
  std::vector<Permutation> result;
  for (const Permutation& generator : generators) {
    Points images;
    for (Points set : sets) {
      for (Point& point : set) point = generator(point);
      std::ranges::sort(set);
      const auto found = numbers.find(set);
      if (found == numbers.end()) {
        throw InputError(detail::concat("generator ", result.size() + 1, " takes set ",
                                        images.size() + 1, " to none of the sets"));
      }
      images.push_back(found->second);
    }
    result.push_back(Permutation::from_images(images));
  }
  return result;
}

std::vector<Points> subsets(std::size_t degree, std::size_t k) {
  if (k > degree) return {};
  Integer count = 1;
  for (std::size_t i = 0; i < std::min(k, degree - k); ++i) {
    count = count * (degree - i) / (i + 1);
    if (count <= max_degree) continue;
    throw LimitError(detail::concat("the ", k, "-sets of ", degree,
                                    " points are more than the limit of ", max_degree));
  }
  detail::check_storage(count, k);
  std::vector<Points> result;
  Points set(k);
  std::iota(set.begin(), set.end(), 1);
  for (;;) {
    result.push_back(set);
    std::size_t i = k;
    while (i > 0 && set[i - 1] == degree - k + i) --i;
    if (i == 0) return result;
    std::iota(set.begin() + static_cast<std::ptrdiff_t>(i - 1), set.end(), set[i - 1] + 1);
  }
}

}  // namespace libgroup
