#include "space/cover/extended_cover.hpp"

#include <algorithm>
#include <utility>

#include "chain/product_replacement.hpp"
#include "chain/schreier_sims.hpp"

namespace libgroup::detail::space::cover {

Perm ExtendedCover::Action::extend(Perm perm, bool odd) const {
  perm.resize(points + numbers.size());
  for (const auto& [block, number] : numbers) {
    Perm image = product(block, perm);
    std::ranges::sort(image);
    perm[number] = numbers.at(image);
  }
  if (sides) append(perm, odd ? Perm{1, 0} : Perm{0, 1});
  return perm;
}

ExtendedCover::ExtendedCover(const Cover& cover, std::vector<Perm> blocks,
                             const SpaceContext& context)
    : blocks_(std::move(blocks)),
      action_{cover.group.degree(), cover.graph->bipartite && cover.graph->nodes == 1} {
  for (const Perm& block : blocks_)
    action_.numbers.emplace(block, action_.points + action_.numbers.size());
  VoltageGraph graph = *cover.graph;
  for (Perm& voltage : graph.voltages) voltage = action_.extend(voltage, true);

  // Only of the voltages is it known that they swap the sides.
  for (const Perm& generator : action_.sides ? cover.graph->voltages : cover.group.few_generators())
    witnesses_.push_back(action_.extend(generator, true));
  chain::ProductReplacement source{witnesses_, context.random};
  group_ = std::make_shared<const chain::Chain>(*chain::grow_to_order(
      chain::Chain{witnesses_.front().size()}, cover.group.order(), [&] { return source.next(); },
      context.budget));

  graph.position = [plain = graph.position, points = action_.points](std::size_t node,
                                                                     Perm element) {
    element.resize(points);
    return plain(node, element);
  };
  graph.locate = [plain = graph.locate, action = action_,
                  group = group_](const StateVector& position) {
    const auto [node, element] = plain(position);
    const bool odd = action.sides && !group->contains(action.extend(element, false));
    return std::pair{node, action.extend(element, odd)};
  };
  graph.image = [plain = graph.image, action = action_](const Perm& points, std::size_t node) {
    const auto [target, frame] = plain(points, node);
    return std::pair{target, action.extend(frame, false)};
  };
  graph_ = std::make_shared<const VoltageGraph>(std::move(graph));
}

}  // namespace libgroup::detail::space::cover
