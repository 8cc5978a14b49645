#include "space/cover/cover_plan.hpp"

#include <algorithm>

#include <numeric>
#include <optional>
#include <utility>

#include <libgroup/error.hpp>

#include "chain/orbits.hpp"
#include "chain/schreier_sims.hpp"
#include "space/cover/bucket_graph.hpp"
#include "space/cover/limb_subgroup.hpp"
#include "support/text.hpp"

namespace libgroup::detail::space::cover {
namespace {

// The sizes that decide what a layout costs.
struct Sizes {
  Scheme scheme;
  std::size_t order;       // of H
  std::size_t width;       // of K
  std::size_t factor = 1;  // of A
};

SpacePlan assess(const VoltageGraph& graph, const chain::Chain& chain, const Sizes& sizes,
                 const SpaceContext& context) {
  const std::uint64_t states = graph.nodes * chain.order().get_ui();
  const std::size_t lines = sizes.order / sizes.width;
  Shape shape{.buckets = states / sizes.order,
              .limbs = lines,
              .bits = std::min<std::size_t>(sizes.width, 64),
              .states = states,
              .steps = graph.steps,
              .directed = graph.directed,
              .bipartite = graph.bipartite};
  double line_read = cost::limb_read;
  if (sizes.scheme == Scheme::wide_cover) {
    shape.buckets /= 8;
    shape.limbs = (sizes.order + 7) / 8;
    shape.bits = 64;
    line_read = cost::byte_line_read;
  } else if (sizes.scheme == Scheme::cyclic_cover) {
    shape.limbs = lines * ((sizes.width + 63) / 64);
    line_read = cost::rotation(sizes.width);
  }
  const Integer vertices = states / sizes.order / sizes.factor;
  const Integer edges = vertices * graph.columns();
  const Integer row_entries = std::min(edges, Integer{sizes.order}) * lines *
                                  (sizes.scheme == Scheme::cyclic_cover ? 2 : 1) +
                              sizes.factor * sizes.factor / 8;
  // The base images of the vertices are gone before the search begins.
  const Integer scaffolding = vertices * chain.length() * sizeof(Point);
  const Integer tables = edges * 8 + vertices * (sizes.factor == 1 ? 20 : 48) + sizes.order * 12 +
                         row_entries * sizeof(simd::Slot);
  return {shape, tables + std::max(scaffolding, context.search_bytes(shape)),
          cost::sift *
                  (edges.get_d() * (sizes.factor == 1 ? 1 : 3) + static_cast<double>(sizes.order)) +
              cost::row_entry * row_entries.get_d(),
          static_cast<double>(shape.buckets) * static_cast<double>(graph.steps) *
              (cost::bucket_read + line_read * static_cast<double>(lines))};
}

SpacePlan assess(const VoltageGraph& graph, const CoverPlan& plan, const SpaceContext& context) {
  return assess(graph, plan.layout.chain,
                {plan.scheme, plan.layout.ranker().size(), plan.layout.limbs.subgroup.size(),
                 plan.factor.ranker().size()},
                context);
}

bool fits_a_bucket(Scheme scheme, const Shape& shape) {
  return shape.limbs <=
         (scheme == Scheme::cyclic_cover ? simd::max_long_bucket_limbs : simd::max_bucket_limbs);
}

// Tries the layouts in the order of what they would cost at best, until none can be better.
class CoverPlanner {
 public:
  CoverPlanner(const VoltageGraph& graph, chain::Chain chain, const SpaceContext& context)
      : graph_(graph), context_(context), chain_(std::move(chain)) {}

  std::variant<CoverPlan, std::string> choose() {
    for (const Hope& hope : hopes()) {
      if (best_ && hope.space.nanoseconds() >= best_->space.nanoseconds()) break;
      // Only the plainest layout is sure to exist, so only its size may stand in a refusal.
      if (hope.space.bytes > context_.budget.memory()) {
        if (hope.scheme == Scheme::cover) note_size(hope.space);
        continue;
      }
      CoverPlan plan{{chain_, hope.cut}, {}, hope.scheme};
      const Ranker foot = plan.layout.ranker();
      std::vector<std::uint32_t>& subgroup = plan.layout.limbs.subgroup;
      if (hope.scheme == Scheme::cyclic_cover) {
        subgroup = find_cyclic_subgroup(foot, commutators(plan.layout), context_.random);
        if (subgroup.size() > 64) consider(plan);
      } else if (hope.scheme == Scheme::cover) {
        subgroup = find_limb_subgroup(foot, subgroup_attempts(hope.space, 6), context_.random);
        consider(plan);
      } else {
        consider_factors(std::move(plan), subgroup_attempts(hope.space, 6));
      }
    }
    if (best_) return std::move(*best_);
    const Integer states = chain_.order() * graph_.nodes;
    return context_.shortfall(least_bytes_.value_or(0), states)
        .value_or(concat("a search of ", states, " states needs more than ", no_point, " buckets"));
  }

 private:
  struct Hope {
    Scheme scheme;
    std::size_t cut;
    SpacePlan space;
  };

  // Each H at its best, with the largest K that Lagrange allows.
  [[nodiscard]] std::vector<Hope> hopes() const {
    constexpr std::size_t most_wide_points = 512;  // Each try makes another chain.
    std::vector<Hope> all;
    const auto add = [&](std::size_t cut, const Sizes& sizes) {
      SpacePlan space = assess(graph_, chain_, sizes, context_);
      if (fits_a_bucket(sizes.scheme, space.shape) && context_.allows(sizes.scheme))
        all.push_back({sizes.scheme, cut, std::move(space)});
    };
    for (std::size_t cut = 0; cut <= chain_.length(); ++cut) {
      if (chain_.order(cut) > 64 * simd::max_long_bucket_limbs) continue;
      const std::size_t order = chain_.order(cut).get_ui();
      const std::size_t width = limb_subgroup_limit(order);
      add(cut, {Scheme::cover, order, width});
      if (context_.look_ups) continue;
      if (order > 64) add(cut, {Scheme::cyclic_cover, order, order});
      if (width >= simd::min_line_bytes && chain_.order() % (8 * order) == 0 &&
          chain_.degree() <= most_wide_points)
        add(cut, {Scheme::wide_cover, order, width, std::gcd(chain_.order().get_ui() / order, 24)});
    }
    std::ranges::stable_sort(all, {}, [](const Hope& hope) { return hope.space.nanoseconds(); });
    return all;
  }

  // Commutators of the steps, and theirs with steps, that lie in H. Where one has a large order,
  // its powers are still short words. Its lines then fill within a few levels, and are skipped at
  // all others.
  [[nodiscard]] std::vector<std::uint32_t> commutators(const CoverLayout& layout) const {
    constexpr std::size_t tries = 12;
    const auto any = [&]() -> const Perm& {
      return graph_.voltages[below(context_.random, graph_.voltages.size())];
    };
    const std::vector<Point> base = chain_.base();
    const auto cut = static_cast<std::ptrdiff_t>(layout.cut);
    std::vector<std::uint32_t> ranks;
    Perm element = any();
    for (std::size_t i = 0; i < tries; ++i) {
      element = commutator(element, any());
      std::vector<Point> images = product(base, element);
      if (images == base) {
        if (!ranks.empty()) break;
        element = any();
      } else if (std::equal(base.begin(), base.begin() + cut, images.begin())) {
        ranks.insert(ranks.begin(), layout.ranker().sift(std::span{images}.subspan(layout.cut)));
      }
    }
    return ranks;
  }

  // Whatever fixes all the points that H moves commutes with it.
  void consider_factors(CoverPlan plan, std::size_t attempts) {
    std::vector<Point> support;
    for (const chain::Orbit& orbit : chain::moved_orbits(chain_.strong_generators(plan.layout.cut)))
      support.insert(support.end(), orbit.begin(), orbit.end());
    plan.factor.chain = sifting_chain(chain_, support, context_);
    const chain::Chain& chain = plan.factor.chain;
    for (std::size_t& cut = plan.factor.cut = chain.length(); cut-- > 0;) {
      if (std::ranges::count(support, chain.level(cut).base()) > 0 ||
          chain.order(cut) > max_factor_order)
        return;
      const Ranker factor = plan.factor.ranker();
      if (factor.size() % 8 != 0 || tracked_points(chain_, factor).size() > BaseImages{}.size())
        continue;
      std::vector<std::uint32_t>& subgroup = plan.layout.limbs.subgroup;
      if (subgroup.empty())
        subgroup = find_limb_subgroup(plan.layout.ranker(), attempts, context_.random);
      plan.factor.limbs.subgroup = find_byte_subgroup(factor, context_.random);
      if (subgroup.size() >= simd::min_line_bytes && plan.factor.limbs.subgroup.size() == 8)
        consider(plan);
    }
  }

  void consider(const CoverPlan& plan) {
    SpacePlan space = assess(graph_, plan, context_);
    if (!fits_a_bucket(plan.scheme, space.shape)) return;
    note_size(space);
    if (space.bytes > context_.budget.memory() || space.shape.buckets >= no_point ||
        (best_ && space.nanoseconds() >= best_->space.nanoseconds()))
      return;
    best_.emplace(plan).space = std::move(space);
  }

  void note_size(const SpacePlan& space) {
    least_bytes_ = std::min(least_bytes_.value_or(space.bytes), space.bytes);
  }

  const VoltageGraph& graph_;
  const SpaceContext& context_;
  chain::Chain chain_;
  std::optional<CoverPlan> best_;
  std::optional<Integer> least_bytes_;
};

// With the large orbits first, the chain ends in small steps and offers many sizes of H. But where
// a long orbit leaves next to nothing of the group, a short one may leave just enough.
std::variant<CoverPlan, std::string> choose_cover(const VoltageGraph& graph,
                                                  const chain::Chain& group,
                                                  const SpaceContext& context) {
  constexpr std::size_t few_limbs = 32;
  std::vector<chain::Orbit> orbits = chain::moved_orbits(group.strong_generators());
  const auto choose = [&] {
    std::vector<Point> points;
    for (const chain::Orbit& orbit : orbits)
      points.insert(points.end(), orbit.begin(), orbit.end());
    return CoverPlanner{graph, sifting_chain(group, points, context), context}.choose();
  };
  std::ranges::stable_sort(orbits, std::greater{}, &chain::Orbit::size);
  auto first = choose();
  const auto* const plan = std::get_if<CoverPlan>(&first);
  if (context.look_ups || orbits.size() < 2 ||
      (plan != nullptr && (plan->space.shape.limbs >= few_limbs ||
                           plan->space.nanoseconds() < cost::worth_heuristics)))
    return first;
  std::ranges::reverse(orbits);
  auto second = choose();
  const auto* const other = std::get_if<CoverPlan>(&second);
  return other != nullptr &&
                 (plan == nullptr || other->space.nanoseconds() < plan->space.nanoseconds())
             ? second
             : first;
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
  layout.limbs = read_limb_choice(in, layout.ranker());
  return layout;
}

std::variant<CoverPlan, std::string> plan_cover(const VoltageGraph& graph,
                                                const chain::ProvenChain& group,
                                                const SpaceContext& context) {
  const Integer states = group->order() * graph.nodes;
  if (auto refusal = context.bitmap_shortfall(states, false)) return *refusal;
  if (context.numbering.empty()) return choose_cover(graph, *group, context);
  RecordReader in{context.numbering};
  const auto scheme = static_cast<Scheme>(in.number());
  CoverPlan plan{read_layout(in, *group, context), {}, scheme};
  if (scheme == Scheme::wide_cover) plan.factor = read_layout(in, *group, context);
  plan.space = assess(graph, plan, context);
  if (auto refusal = context.shortfall(plan.space.bytes, states)) return *refusal;
  return plan;
}

}  // namespace libgroup::detail::space::cover
