// Chooses the subgroups K <= H <= G that lay a cover out in buckets and lines, by a cost model.
#pragma once

#include <span>
#include <string>
#include <variant>

#include "chain/chain.hpp"
#include "space/cover/bucket_layout.hpp"
#include "space/cover/voltage_graph.hpp"
#include "space/state_graph.hpp"

namespace libgroup::detail::space::cover {

struct CoverLayout {
  chain::Chain chain;   ///< Complete, for G.
  std::size_t cut = 0;  ///< H is the group of the levels from this one on.
  LimbChoice limbs{};

  [[nodiscard]] Ranker ranker() const { return {chain, cut, chain.length()}; }
};

/// Appends a layout's base and cut, and its limbs as they were laid out.
void describe_layout(const CoverLayout& layout, const BucketLayout& limbs, Record& record);
CoverLayout read_layout(RecordReader& in, const chain::Chain& group, const SpaceContext& context);

/// A chain whose base follows `first` and then the other points, ready for many sifts.
chain::Chain sifting_chain(const chain::Chain& group, std::vector<Point> first,
                           const SpaceContext& context);

/// How many attempts to find K a search of this plan is worth.
std::size_t subgroup_attempts(const SpacePlan& plan, double least);

struct CoverPlan {
  CoverLayout layout;
  SpacePlan space{};  ///< With no `build`.
  Scheme scheme = Scheme::cover;
  CoverLayout factor{chain::Chain{0}, 0, {{0}}};  ///< A, and its subgroup that fills the bytes.
};

/// The fastest plan that fits in memory, or else a refusal with the least that one needs.
std::variant<CoverPlan, std::string> plan_cover(const VoltageGraph& graph,
                                                const chain::ProvenChain& group,
                                                const SpaceContext& context);

}  // namespace libgroup::detail::space::cover
