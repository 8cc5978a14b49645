#include "space/cover/cover_plan.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include <libgroup/error.hpp>

#include "chain/orbits.hpp"
#include "chain/schreier_sims.hpp"
#include "space/cover/limb_subgroup.hpp"
#include "support/text.hpp"

namespace libgroup::detail::space::cover {
namespace {

// Large orbits first, so that the chain ends in small steps and offers many sizes of H.
std::vector<Point> by_orbit_size(const chain::Chain& group) {
  std::vector<chain::Orbit> all =
      chain::orbits(group.strong_generators(), identity(group.degree()), group.degree());
  std::ranges::stable_sort(all, std::greater{}, &chain::Orbit::size);
  std::vector<Point> points;
  for (const chain::Orbit& orbit : all) points.insert(points.end(), orbit.begin(), orbit.end());
  return points;
}

SpacePlan assess(const VoltageGraph& graph, const chain::Chain& chain, std::size_t cut,
                 std::size_t bits, const SpaceContext& context) {
  const std::size_t order = chain.order(cut).get_ui();
  const std::uint64_t states = graph.nodes * chain.order().get_ui();
  const Shape shape{.buckets = states / order,
                    .limbs = order / bits,
                    .bits = bits,
                    .states = states,
                    .steps = graph.steps,
                    .directed = graph.directed,
                    .bipartite = graph.bipartite};
  const Integer edges = Integer{shape.buckets} * graph.columns();
  const Integer row_entries = std::min(edges, Integer{order}) * shape.limbs;
  // The base images of the buckets are gone before the search begins.
  const Integer scaffolding = Integer{shape.buckets} * chain.length() * sizeof(Point);
  const Integer tables = edges * 8 + Integer{shape.buckets} * 12 + row_entries * sizeof(simd::Slot);
  return {shape, tables + std::max(scaffolding, context.search_bytes(shape)),
          cost::sift * (edges.get_d() + static_cast<double>(order)) +
              cost::row_entry * row_entries.get_d(),
          static_cast<double>(shape.buckets) * static_cast<double>(graph.steps) *
              (cost::bucket_read + cost::limb_read * static_cast<double>(shape.limbs))};
}

}  // namespace

chain::Chain sifting_chain(const chain::Chain& group, std::vector<Point> first,
                           const SpaceContext& context) {
  std::vector<bool> listed(group.degree());
  for (const Point point : first) listed.at(point) = true;
  for (Point point = 0; point < group.degree(); ++point) {
    if (!listed[point]) first.push_back(point);
  }
  chain::Chain chain = *chain::chain_in_order(group, first, context.random, context.budget);
  // Only base images get sifted, so whole permutations repay their cost only at small degrees.
  constexpr std::size_t small_degree = 2048;
  if (chain.degree() <= small_degree) chain.expect_sifts(100 * small_degree, context.budget);
  return chain;
}

std::size_t subgroup_attempts(const SpacePlan& plan, double least) {
  return static_cast<std::size_t>(
      std::clamp(plan.nanoseconds() * cost::subgroup_share / cost::subgroup_attempt, least, 100.0));
}

void describe_layout(const CoverLayout& layout, const BucketLayout& limbs, Record& record) {
  put_list(record, layout.chain.base());
  record.push_back(layout.cut);
  limbs.describe(record);
}

CoverLayout read_layout(RecordReader& in, const chain::Chain& group, const SpaceContext& context) {
  CoverLayout layout{sifting_chain(group, in.list<Point>(), context), in.number()};
  layout.limbs = read_limb_choice(in, {layout.chain, layout.cut, layout.chain.length()});
  return layout;
}

std::variant<CoverPlan, std::string> plan_cover(const VoltageGraph& graph,
                                                const chain::ProvenChain& group,
                                                const SpaceContext& context) {
  const Integer states = group->order() * graph.nodes;
  if (auto refusal = context.bitmap_shortfall(states, false)) return *refusal;
  if (!context.numbering.empty()) {
    RecordReader in{context.numbering.subspan(1)};
    CoverLayout layout = read_layout(in, *group, context);
    SpacePlan space =
        assess(graph, layout.chain, layout.cut, layout.limbs.subgroup.size(), context);
    if (auto refusal = context.shortfall(space.bytes, states)) return *refusal;
    return CoverPlan{std::move(layout), std::move(space)};
  }
  CoverPlan plan{{sifting_chain(*group, by_orbit_size(*group), context)}, {}};
  const chain::Chain& chain = plan.layout.chain;

  // Each H at its best, with the largest K that Lagrange allows.
  std::vector<std::pair<std::size_t, SpacePlan>> hopes;
  for (std::size_t cut = 0; cut <= chain.length(); ++cut) {
    if (chain.order(cut) > 64 * simd::max_bucket_limbs) continue;
    hopes.emplace_back(
        cut, assess(graph, chain, cut, limb_subgroup_limit(chain.order(cut).get_ui()), context));
  }
  std::ranges::sort(hopes, {}, [](const auto& hope) { return hope.second.nanoseconds(); });

  double best = std::numeric_limits<double>::infinity();
  std::optional<Integer> least_bytes;
  for (const auto& [cut, hope] : hopes) {
    if (hope.nanoseconds() >= best) break;
    if (hope.shape.limbs > simd::max_bucket_limbs) continue;
    SpacePlan real = hope;
    std::vector<std::uint32_t> subgroup;
    if (hope.bytes <= context.budget.memory()) {
      subgroup = find_limb_subgroup({chain, cut, chain.length()}, subgroup_attempts(hope, 6),
                                    context.random);
      real = assess(graph, chain, cut, subgroup.size(), context);
      if (real.shape.limbs > simd::max_bucket_limbs) continue;
    }
    least_bytes = std::min(least_bytes.value_or(real.bytes), real.bytes);
    const bool fits = real.bytes <= context.budget.memory() && real.shape.buckets < no_point;
    if (!fits || real.nanoseconds() >= best) continue;
    best = real.nanoseconds();
    plan.layout.cut = cut;
    plan.layout.limbs.subgroup = std::move(subgroup);
    plan.space = std::move(real);
  }
  if (!plan.layout.limbs.subgroup.empty()) return plan;
  return context.shortfall(least_bytes.value(), states)
      .value_or(concat("a search of ", states, " states needs more than ", no_point, " buckets"));
}

}  // namespace libgroup::detail::space::cover
