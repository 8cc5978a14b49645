#include "group/upper_bound.hpp"

#include <algorithm>
#include <utility>

#include "chain/orbits.hpp"
#include "chain/solvable.hpp"
#include "group/structure.hpp"
#include "perm/factorisation.hpp"

namespace libgroup::detail::group {
namespace {

Integer abelian_order(std::span<const Perm> generators, const Budget& budget) {
  if (generators.empty()) return 1;
  return chain::solvable_chain(generators, generators.front().size(), budget).value()->order();
}

}  // namespace

UpperBound::UpperBound(std::span<const Perm> generators, Random& random, const Budget& budget)
    : random_(random), budget_(budget) {
  const std::vector<chain::Orbit> all = chain::moved_orbits(generators);
  for (const chain::Orbit& orbit : all) degree_ += orbit.size();
  std::vector<Perm> joint(generators.size());  // f, as permutations of points of its own
  for (const chain::Orbit& orbit : all) {
    Constituent part{
        {chain::restrict_to(generators, orbit), Effort::quick, random, budget}, {}, 1, 1};
    std::vector<Perm> own(generators.size());
    for (std::size_t step = 0; step < part.tower.height(); ++step) {
      const LocalAction local = part.tower.local_action(step, step + 1);
      const bool abelian = local.is_abelian();
      const Integer order = abelian ? Integer{local.size()} : local_order(local);
      part.steps.push_back(raise(order, local.blocks()));
      const bool has_odd = !std::ranges::all_of(local.local_group(), is_even);
      if (!abelian && !has_odd) continue;
      part.twists_of_wreath *= abelian ? local.size() : 2;
      for (std::size_t g = 0; g < generators.size(); ++g) {
        Perm twist = local.total_twist(part.tower.generators(step)[g]);
        if (!abelian) twist = sign(twist);
        append(own[g], twist);
        append(joint[g], twist);
      }
    }
    part.twists_of_group = abelian_order(own, budget);
    orbits_.push_back(std::move(part));
  }
  twists_of_group_ = abelian_order(joint, budget);
}

// Recursion must lose degree, so a block as large as the group gets the trivial bound.
Integer UpperBound::local_order(const LocalAction& local) const {
  if (local.size() < degree_) return Structure{local.local_group(), random_, budget_}.order();
  const bool even = std::ranges::all_of(local.local_group(), is_even);
  return factorial(Integer{local.size()}) / (even ? 2 : 1);
}

Integer UpperBound::orbit_bound(const Constituent& orbit, std::size_t width) const {
  const BlockTower& tower = orbit.tower;
  Integer wreath = 1;
  Integer from_local_groups = 1;
  for (std::size_t step = 0; step < tower.height(); ++step) {
    wreath *= orbit.steps[step];
    std::size_t upper = std::min(step + width, tower.height());
    if (tower.system(step).count == degree_ * tower.system(upper).count) --upper;
    if (upper <= step + 1) {
      from_local_groups *= orbit.steps[step];
      continue;
    }
    // The kernel of this step acts on each block as the local group's kernel does, at most.
    const LocalAction local = tower.local_action(step, upper);
    from_local_groups *= raise(
        local_order(local) / local_order(tower.local_action(step + 1, upper)), local.blocks());
  }
  return std::min<Integer>(wreath * orbit.twists_of_group / orbit.twists_of_wreath,
                           from_local_groups);
}

Integer UpperBound::value(std::size_t width) const {
  Integer bound = twists_of_group_;
  Integer twists_of_product = 1;
  for (const Constituent& orbit : orbits_) {
    bound *= orbit_bound(orbit, width);
    twists_of_product *= orbit.twists_of_group;
  }
  return bound / twists_of_product;
}

}  // namespace libgroup::detail::group
