// A cover whose group also acts on some of its blocks and, if it is a bipartite Cayley graph, on
// its two sides. The kernels of those actions then become stabilisers of points.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "space/cover/cover_plan.hpp"

namespace libgroup::detail::space::cover {

class ExtendedCover {
 public:
  /// The points come first, then the blocks in this order, then the sides. Each block is in
  /// increasing order.
  ExtendedCover(const Cover& cover, std::vector<Perm> blocks, const SpaceContext& context);

  [[nodiscard]] const chain::Chain& group() const { return *group_; }
  [[nodiscard]] bool is_block(Point point) const { return point >= action_.points; }
  [[nodiscard]] bool is_side(Point point) const { return point >= action_.points + blocks_.size(); }

  /// Requires a symmetry that permutes the blocks.
  [[nodiscard]] Perm extend(const Perm& conjugator) const {
    return action_.extend(conjugator, false);
  }

  /// A plan with no layout yet, for the group that these extended symmetries generate.
  [[nodiscard]] CoverPlan start(std::span<const VoltageGraph::Symmetry> symmetries) const {
    return {.graph = graph_, .symmetries = {symmetries, witnesses_}, .blocks = blocks_};
  }

 private:
  struct Action {
    std::size_t points;
    bool sides;
    std::map<Perm, Point> numbers{};  // of the blocks

    [[nodiscard]] Perm extend(Perm perm, bool odd) const;
  };

  std::vector<Perm> blocks_;
  Action action_;
  std::vector<Perm> witnesses_;
  std::shared_ptr<const chain::Chain> group_;
  std::shared_ptr<const VoltageGraph> graph_;
};

}  // namespace libgroup::detail::space::cover
