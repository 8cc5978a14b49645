// Chooses the subgroups K <= H <= G that lay a cover out in buckets and lines, by a cost model.
#pragma once

#include <limits>
#include <memory>
#include <optional>

#include "chain/chain.hpp"
#include "space/cover/bucket_layout.hpp"
#include "space/cover/least_cosets.hpp"
#include "space/state_graph.hpp"

namespace libgroup::detail::space::cover {

struct Cover {
  std::shared_ptr<const VoltageGraph> graph;
  const chain::Chain& group;  ///< Complete, for the group G of the voltages.
};

struct CoverLayout {
  chain::Chain chain{0};  ///< Complete, for G.
  std::size_t cut = 0;    ///< H is the group of the levels from this one on.
  LimbChoice limbs{{0}};

  [[nodiscard]] Ranker ranker() const { return {chain, cut, chain.length()}; }
};

struct CoverPlan {
  std::shared_ptr<const VoltageGraph> graph;
  Scheme scheme = Scheme::cover;  ///< That of the lines, with or without symmetries.
  CoverLayout layout{};
  CoverLayout factor{};  ///< A, and its subgroup that fills the bytes.
  SymmetryGroup symmetries{};
  std::vector<Perm> blocks{};  ///< Those of the graph's ExtendedAction.
  Transversals listed{};       ///< As BucketGraph takes them.
  SpacePlan space{};           ///< With no `build`.
};

/// What is known of a plan's graph once that has been built.
struct GraphSizes {
  std::optional<std::size_t> vertices{};
  std::optional<std::size_t> rows{};
};

/// What a plan costs. It guesses the sizes that are not known.
SpacePlan assess_cover(const CoverPlan& plan, const SpaceContext& context, GraphSizes known = {});

/// The fastest plan so far that fits in memory.
struct CoverChoice {
  std::optional<CoverPlan> best{};
  double to_beat = std::numeric_limits<double>::infinity();  ///< In nanoseconds.
  std::optional<Integer> least_bytes{};                      ///< For a refusal.

  void consider(CoverPlan plan, const SpaceContext& context);
};

/// A chain whose base follows `first` and then the other points, ready for many sifts.
chain::Chain sifting_chain(const chain::Chain& group, std::vector<Point> first,
                           const SpaceContext& context);

/// Completes a plan that has a graph, symmetries and blocks in all the ways whose bases follow
/// these points.
void choose_layout(CoverPlan start, const chain::Chain& group, const std::vector<Point>& points,
                   CoverChoice& choice, const SpaceContext& context);

void choose_plain_cover(const Cover& cover, CoverChoice& choice, const SpaceContext& context);

}  // namespace libgroup::detail::space::cover
