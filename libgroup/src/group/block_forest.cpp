#include "group/block_forest.hpp"

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>

namespace libgroup::detail::group {

BlockForest::BlockForest(std::span<const Perm> generators, std::size_t points, Effort effort,
                         Random& random, const Budget& budget)
    : BlockForest(points) {
  for (chain::Orbit& members : chain::moved_orbits(generators)) {
    std::vector<Perm> action;
    if (members.size() >= 4) action = chain::restrict_to(generators, members);
    for (;;) {
      std::erase_if(action, [](const Perm& generator) { return is_identity(generator); });
      const std::optional<BlockSystem> system = minimal_blocks(action, effort, random, budget);
      Layer& layer = layers.emplace_back(Layer{members});
      if (!system) break;
      layer.first_parent = static_cast<Point>(vertices());
      layer.parents = static_cast<Point>(system->count);
      for (std::size_t i = 0; i < members.size(); ++i)
        parent[members[i]] = layer.first_parent + system->block_of[i];
      parent.resize(vertices() + system->count, no_point);
      members.resize(system->count);
      std::iota(members.begin(), members.end(), layer.first_parent);
      action = act_on_blocks(action, *system);
    }
  }
}

Perm BlockForest::extend(Perm perm) const {
  if (perm.size() < vertices()) append(perm, identity(vertices() - perm.size()));
  for (const Layer& layer : layers) {
    if (layer.parents == 0) continue;
    const std::span<Point> blocks = std::span{perm}.subspan(layer.first_parent, layer.parents);
    std::ranges::fill(blocks, no_point);
    const bool permutes = std::ranges::all_of(layer.members, [&](Point member) {
      const Point image = perm[member] < vertices() ? parent[perm[member]] : no_point;
      const Point before = std::exchange(perm[parent[member]], image);
      return image - layer.first_parent < layer.parents && (before == no_point || before == image);
    });
    if (!permutes) std::iota(blocks.begin(), blocks.end(), layer.first_parent);
  }
  return perm;
}

chain::Sampler BlockForest::extend(chain::Sampler group) const {
  if (vertices() == group.degree) return group;
  return {vertices(), std::move(group.order),
          [forest = std::make_shared<const BlockForest>(*this),
           draw = std::move(group.draw)](Random& random) { return forest->extend(draw(random)); }};
}

}  // namespace libgroup::detail::group
