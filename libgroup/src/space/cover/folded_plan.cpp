#include "space/cover/folded_plan.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "chain/orbits.hpp"
#include "group/block_tower.hpp"
#include "space/cover/extended_cover.hpp"

namespace libgroup::detail::space::cover {
namespace {

using Symmetries = std::vector<VoltageGraph::Symmetry>;

std::vector<chain::Orbit> orbits_of(const Symmetries& symmetries) {
  std::vector<Perm> conjugators;
  for (const VoltageGraph::Symmetry& symmetry : symmetries)
    conjugators.push_back(symmetry.conjugator);
  const std::size_t degree = conjugators.front().size();
  return chain::orbits(conjugators, identity(degree), degree);
}

// The pieces of each orbit, and their images under the symmetries.
std::vector<Perm> find_blocks(const std::vector<Perm>& generators, const Symmetries& symmetries,
                              const SpaceContext& context) {
  std::set<Perm> blocks;
  for (const chain::Orbit& orbit : chain::moved_orbits(generators)) {
    const group::BlockTower tower{chain::restrict_to(generators, orbit), group::Effort::quick,
                                  context.random, context.budget};
    if (tower.height() < 2) continue;
    std::vector<Perm> members(tower.system(1).count);
    for (std::size_t i = 0; i < orbit.size(); ++i)
      members[tower.system(1).block_of[i]].push_back(orbit[i]);
    for (const Perm& block : members) {
      for (const VoltageGraph::Symmetry& symmetry : symmetries) {
        Perm image = product(block, symmetry.conjugator);
        std::ranges::sort(image);
        blocks.insert(std::move(image));
      }
    }
  }
  return {blocks.begin(), blocks.end()};
}

// Generators of the group, its point stabilisers, and theirs, the largest first.
std::vector<Symmetries> subgroups_to_try(const Symmetries& symmetries) {
  constexpr std::size_t most = 12;
  std::vector<Symmetries> result{symmetries};
  for (std::size_t i = 0; i < result.size() && result.size() < most; ++i) {
    for (const chain::Orbit& orbit : orbits_of(result[i])) {
      Symmetries fixers = result[i];
      std::erase_if(fixers, [&](const VoltageGraph::Symmetry& symmetry) {
        return symmetry.conjugator[orbit.front()] != orbit.front();
      });
      if (fixers.size() > 1 && std::ranges::find(result, fixers) == result.end())
        result.push_back(std::move(fixers));
    }
  }
  std::ranges::stable_sort(result, std::greater{}, &Symmetries::size);
  result.resize(std::min(result.size(), most));
  return result;
}

// The sides come first, so that each bucket lies on one. Then comes the orbit of `head`, if there
// is one. Then pieces come before points or the other way, and large orbits before small ones or
// the other way.
std::vector<Point> base_order(std::vector<chain::Orbit> orbits, const ExtendedCover& cover, int way,
                              Point head = no_point) {
  std::ranges::stable_sort(orbits, std::greater{}, &chain::Orbit::size);
  if (way >= 2) std::ranges::reverse(orbits);
  std::stable_partition(orbits.begin(), orbits.end(), [&](const chain::Orbit& orbit) {
    return cover.is_block(orbit.front()) == (way % 2 == 0);
  });
  std::stable_partition(orbits.begin(), orbits.end(),
                        [&](const chain::Orbit& orbit) { return orbit.front() == head; });
  std::stable_partition(orbits.begin(), orbits.end(),
                        [&](const chain::Orbit& orbit) { return cover.is_side(orbit.front()); });
  std::vector<Point> points;
  for (const chain::Orbit& orbit : orbits) points.insert(points.end(), orbit.begin(), orbit.end());
  return points;
}

}  // namespace

void choose_folded_cover(const Cover& cover, CoverChoice& choice, const SpaceContext& context) {
  using Reduction = SpaceContext::SymmetryReduction;
  const VoltageGraph& graph = *cover.graph;
  if (context.reduction == Reduction::never || !graph.symmetries || cover.group.length() == 0 ||
      (context.look_ups && !graph.step_images))
    return;
  CoverChoice folded;
  if (context.reduction == Reduction::if_faster) folded.to_beat = choice.to_beat;
  if (folded.to_beat < cost::worth_symmetries) return;
  Symmetries symmetries = graph.symmetries();
  if (symmetries.size() == 1) return;
  const ExtendedCover extended{
      cover, find_blocks(cover.group.few_generators(), symmetries, context), context};
  for (VoltageGraph::Symmetry& symmetry : symmetries)
    symmetry.conjugator = extended.extend(symmetry.conjugator);

  const double states = cover.group.order().get_d() * static_cast<double>(graph.nodes);
  const auto may_win = [&](std::size_t order) {
    return cost::dense_levels * cost::byte_line_read(1) * states / 256 *
               static_cast<double>(graph.steps) / static_cast<double>(order) <
           folded.to_beat;
  };
  std::vector<CoverPlan> starts;
  std::set<std::pair<std::size_t, std::vector<Point>>> tried;
  const auto try_base = [&](std::size_t start, const std::vector<Point>& points) {
    if (tried.emplace(start, points).second)
      choose_layout(starts[start], extended.group(), points, folded, context);
  };
  for (const Symmetries& subgroup : subgroups_to_try(symmetries)) {
    if (!may_win(subgroup.size())) break;
    CoverPlan start = extended.start(subgroup);
    // Symmetries that differ on the nodes alone cannot be told apart.
    if (start.symmetries.size() < subgroup.size()) break;
    const std::vector<chain::Orbit> orbits = orbits_of(start.symmetries.generators());
    starts.push_back(std::move(start));
    for (int way = 0; way < 4 && may_win(subgroup.size()); ++way)
      try_base(starts.size() - 1, base_order(orbits, extended, way));
  }
  // A long search repays a try with each orbit at the head of the base.
  double allowance = folded.best ? cost::base_share * folded.to_beat : 0;
  for (std::size_t start = 0; start < starts.size(); ++start) {
    const std::vector<chain::Orbit> orbits = orbits_of(starts[start].symmetries.generators());
    for (const chain::Orbit& head : orbits) {
      if ((allowance -= cost::base_attempt(extended.group().degree())) < 0 ||
          starts[start].symmetries.size() <= folded.best->symmetries.size())
        break;
      try_base(start, base_order(orbits, extended, 2, head.front()));
    }
  }
  if (folded.best) choice = std::move(folded);
}

}  // namespace libgroup::detail::space::cover
