#include "space/cover/cover_plan.hpp"

#include <algorithm>

#include <iterator>
#include <numeric>
#include <optional>
#include <utility>

#include "chain/orbits.hpp"
#include "chain/schreier_sims.hpp"
#include "space/cover/bucket_graph.hpp"
#include "space/cover/limb_subgroup.hpp"

namespace libgroup::detail::space::cover {
namespace {

// The sizes that decide what a layout costs.
struct Sizes {
  Scheme scheme;
  std::size_t order;       // of H
  std::size_t width;       // of K
  std::size_t factor = 1;  // of A
  GraphSizes known{};
};

// Whether to list the vertices, where a tree would take too long.
bool is_listed(const CoverPlan& plan, const Sizes& sizes, std::size_t cosets) {
  constexpr std::size_t many = std::size_t{1} << 19U;
  const std::size_t symmetries = plan.symmetries.size();
  return !plan.listed.empty() || (symmetries > 1 && sizes.factor == 1 && plan.graph->nodes == 1 &&
                                  cosets / symmetries > many && cosets < no_point);
}

SpacePlan assess(const CoverPlan& plan, const Sizes& sizes, const SpaceContext& context) {
  const VoltageGraph& graph = *plan.graph;
  const chain::Chain& chain = plan.layout.chain;
  const std::size_t symmetries = plan.symmetries.size();
  const std::uint64_t states = graph.nodes * chain.order().get_ui();
  const std::size_t lines = sizes.order / sizes.width;
  const std::size_t cosets = states / sizes.order / sizes.factor;
  const std::size_t vertices = sizes.known.vertices.value_or(expected_classes(cosets, symmetries));
  Shape shape{.buckets = vertices,
              .limbs = lines,
              .bits = std::min<std::size_t>(sizes.width, 64),
              .states = states,
              .steps = graph.steps,
              .directed = graph.directed,
              .bipartite = graph.bipartite,
              .symmetries = symmetries};
  double line_read = cost::limb_read;
  if (sizes.scheme == Scheme::wide_cover) {
    shape.buckets *= sizes.factor / 8;
    shape.limbs = (sizes.order + 7) / 8;
    shape.bits = 64;
    line_read = cost::byte_line_read(shape.limbs);
  } else if (sizes.scheme == Scheme::cyclic_cover) {
    shape.limbs = lines * ((sizes.width + 63) / 64);
    line_read = cost::rotation(sizes.width);
  }
  const auto real = [](std::size_t count) { return static_cast<double>(count); };
  const bool folded = symmetries > 1;
  const bool listed = is_listed(plan, sizes, cosets);
  const double edges = real(vertices) * real(graph.columns());
  const double row_entries =
      real(sizes.known.rows.value_or(std::min(vertices * graph.columns(), sizes.order))) *
          real(lines) * (sizes.scheme == Scheme::cyclic_cover ? 2 : 1) +
      real(symmetries * sizes.factor * sizes.factor / 8);
  const double images = folded ? real(symmetries) * real(graph.nodes * chain.degree()) : 0;
  // What finds the vertices is gone before the search begins.
  const Integer scaffolding{listed ? real(cosets) / 8 + 4 * real(vertices)
                                   : real(vertices) * sizeof(Point) *
                                         real(folded ? chain.degree() : chain.length())};
  const Integer tables{8 * edges + real(vertices) * (sizes.factor == 1 && !folded ? 20 : 48) +
                       12 * real(sizes.order) + sizeof(simd::Slot) * row_entries +
                       sizeof(Point) * images +
                       real((symmetries - 1) * (2 * (lines + symmetries) + 192 * sizes.width))};
  double edge = cost::sift * (sizes.factor == 1 ? 1 : 3);
  if (folded) edge = 2 * edge + cost::symmetric_image * real(symmetries);
  return {
      shape, tables + std::max(scaffolding, context.search_bytes(shape)),
      edge * edges + (listed ? cost::coset_class * real(cosets) : 0) +
          cost::sift * real(sizes.order + 2 * (symmetries - 1) * (lines + sizes.width)) +
          cost::row_entry * row_entries + cost::node_image * images,
      real(shape.buckets) * real(graph.steps) *
          (cost::bucket_read + (line_read + (folded ? cost::conjugated_line : 0)) * real(lines))};
}

// A row names a line in ten bits, but for rotations.
bool fits_a_bucket(const Sizes& sizes, const Shape& shape) {
  return sizes.scheme == Scheme::cyclic_cover ? shape.limbs <= simd::max_long_bucket_limbs
                                              : sizes.order / sizes.width <= simd::max_bucket_limbs;
}

Sizes sizes_of(const CoverPlan& plan, GraphSizes known = {}) {
  return {plan.scheme, plan.layout.ranker().size(), plan.layout.limbs.subgroup.size(),
          plan.factor.ranker().size(), known};
}

// Tries the layouts in the order of what they would cost at best, until none can be better.
class CoverPlanner {
 public:
  CoverPlanner(CoverPlan start, std::vector<Point> points, CoverChoice& choice,
               const SpaceContext& context)
      : start_(std::move(start)),
        graph_(*start_.graph),
        chain_(start_.layout.chain),
        points_(std::move(points)),
        choice_(choice),
        context_(context) {
    for (const VoltageGraph::Symmetry& generator : start_.symmetries.generators())
      conjugators_.push_back(generator.conjugator);
  }

  void choose() {
    for (const Hope& hope : hopes()) {
      if (hope.space.nanoseconds() >= choice_.to_beat) break;
      // Only the plainest layout is sure to exist, so only its size may stand in a refusal.
      if (hope.space.bytes > context_.budget.memory()) {
        if (hope.scheme == Scheme::cover && conjugators_.empty())
          choice_.least_bytes =
              std::min(choice_.least_bytes.value_or(hope.space.bytes), hope.space.bytes);
        continue;
      }
      CoverPlan plan = start_;
      plan.scheme = hope.scheme;
      plan.layout.cut = hope.cut;
      const Ranker foot = plan.layout.ranker();
      std::vector<std::uint32_t>& subgroup = plan.layout.limbs.subgroup;
      if (hope.scheme == Scheme::cyclic_cover) {
        subgroup = find_cyclic_subgroup(foot, commutators(plan.layout), context_.random);
        if (subgroup.size() > 64) choice_.consider(std::move(plan), context_);
      } else if (hope.scheme == Scheme::cover) {
        subgroup = find_limb_subgroup(foot, conjugators_, attempts(hope), context_.random);
        if (is_listed(plan, sizes_of(plan), hope.space.shape.states / foot.size()))
          plan.listed = transversals(hope.cut);
        choice_.consider(std::move(plan), context_);
      } else {
        consider_factors(std::move(plan), attempts(hope));
      }
    }
  }

 private:
  struct Hope {
    Scheme scheme;
    std::size_t cut;
    SpacePlan space;
  };

  // How many attempts to find K a search is worth.
  static std::size_t attempts(const Hope& hope) {
    return static_cast<std::size_t>(std::clamp(
        hope.space.nanoseconds() * cost::subgroup_share / cost::subgroup_attempt, 6.0, 100.0));
  }

  // Whether the symmetries normalise the group of the levels from `cut` on.
  [[nodiscard]] bool is_invariant(const chain::Chain& chain, std::size_t cut) const {
    if (conjugators_.empty()) return true;
    std::vector<Point> top = chain.base();
    top.resize(cut);
    return std::ranges::all_of(chain.strong_generators(cut), [&](const Perm& element) {
      return std::ranges::all_of(conjugators_, [&](const Perm& conjugator) {
        return product(top, conjugate(element, conjugator)) == top;
      });
    });
  }

  // A bipartite cover of one node has its sides as its first points, which H and A must fix.
  [[nodiscard]] std::size_t side_levels() const {
    return graph_.bipartite && graph_.nodes == 1 && chain_.length() > 0 ? 1 : 0;
  }

  [[nodiscard]] Transversals transversals(std::size_t cut) const {
    Transversals top(cut);
    for (std::size_t i = 0; i < cut; ++i) {
      for (const Point point : chain_.level(i).orbit())
        top[i].push_back(chain_.level(i).representative(point));
    }
    return top;
  }

  // Each H at its best, with the largest K that Lagrange allows.
  [[nodiscard]] std::vector<Hope> hopes() const {
    constexpr std::size_t most_wide_points = 512;  // Each try makes another chain.
    std::vector<Hope> all;
    const auto add = [&](std::size_t cut, const Sizes& sizes) {
      SpacePlan space = assess(start_, sizes, context_);
      if (fits_a_bucket(sizes, space.shape) && context_.allows(sizes.scheme))
        all.push_back({sizes.scheme, cut, std::move(space)});
    };
    for (std::size_t cut = side_levels(); cut <= chain_.length(); ++cut) {
      if (chain_.order(cut) > 64 * simd::max_long_bucket_limbs || !is_invariant(chain_, cut))
        continue;
      const std::size_t order = chain_.order(cut).get_ui();
      const std::size_t width = limb_subgroup_limit(order);
      add(cut, {Scheme::cover, order, width});
      if (context_.look_ups) continue;
      if (order > 64 && conjugators_.empty()) add(cut, {Scheme::cyclic_cover, order, order});
      if (width >= simd::min_line_bytes && chain_.order() % (8 * order) == 0 &&
          chain_.degree() <= most_wide_points && 8 * start_.symmetries.size() <= max_turns)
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
    std::vector<Point> fixed = chain_.base();
    fixed.resize(side_levels());
    for (const chain::Orbit& orbit : chain::moved_orbits(chain_.strong_generators(plan.layout.cut)))
      fixed.insert(fixed.end(), orbit.begin(), orbit.end());
    std::vector<Point> points = fixed;
    std::ranges::copy_if(points_, std::back_inserter(points),
                         [&](Point point) { return std::ranges::count(fixed, point) == 0; });
    plan.factor.chain = sifting_chain(chain_, points, context_);
    const chain::Chain& chain = plan.factor.chain;
    std::vector<std::uint32_t>& subgroup = plan.layout.limbs.subgroup;
    subgroup.clear();
    for (std::size_t& cut = plan.factor.cut = chain.length(); cut-- > 0;) {
      if (std::ranges::count(fixed, chain.level(cut).base()) > 0 ||
          chain.order(cut) * plan.symmetries.size() > max_turns)
        return;
      const Ranker factor = plan.factor.ranker();
      if (factor.size() % 8 != 0 || tracked_points(chain_, factor).size() > BaseImages{}.size() ||
          !is_invariant(chain, cut))
        continue;
      if (subgroup.empty())
        subgroup =
            find_limb_subgroup(plan.layout.ranker(), conjugators_, attempts, context_.random);
      plan.factor.limbs.subgroup = find_byte_subgroup(factor, conjugators_, context_.random);
      if (subgroup.size() >= simd::min_line_bytes && plan.factor.limbs.subgroup.size() == 8)
        choice_.consider(plan, context_);
    }
  }

  CoverPlan start_;
  const VoltageGraph& graph_;
  const chain::Chain& chain_;
  std::vector<Point> points_;
  std::vector<Perm> conjugators_;  // of the symmetries' generators
  CoverChoice& choice_;
  const SpaceContext& context_;
};

}  // namespace

SpacePlan assess_cover(const CoverPlan& plan, const SpaceContext& context, GraphSizes known) {
  return assess(plan, sizes_of(plan, known), context);
}

void CoverChoice::consider(CoverPlan plan, const SpaceContext& context) {
  const SpacePlan& space = plan.space = assess_cover(plan, context);
  if (!fits_a_bucket(sizes_of(plan), space.shape)) return;
  least_bytes = std::min(least_bytes.value_or(space.bytes), space.bytes);
  if (space.bytes > context.budget.memory() || space.shape.buckets >= no_point ||
      space.nanoseconds() >= to_beat)
    return;
  to_beat = space.nanoseconds();
  best = std::move(plan);
}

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

void choose_layout(CoverPlan start, const chain::Chain& group, const std::vector<Point>& points,
                   CoverChoice& choice, const SpaceContext& context) {
  start.layout.chain = sifting_chain(group, points, context);
  CoverPlanner{std::move(start), points, choice, context}.choose();
}

// With the large orbits first, the chain ends in small steps and offers many sizes of H. But where
// a long orbit leaves next to nothing of the group, a short one may leave just enough.
void choose_plain_cover(const Cover& cover, CoverChoice& choice, const SpaceContext& context) {
  constexpr std::size_t few_limbs = 32;
  std::vector<chain::Orbit> orbits = chain::moved_orbits(cover.group.strong_generators());
  const auto choose = [&] {
    std::vector<Point> points;
    for (const chain::Orbit& orbit : orbits)
      points.insert(points.end(), orbit.begin(), orbit.end());
    choose_layout({cover.graph}, cover.group, points, choice, context);
  };
  std::ranges::stable_sort(orbits, std::greater{}, &chain::Orbit::size);
  choose();
  if (context.look_ups || orbits.size() < 2 ||
      (choice.best &&
       (choice.best->space.shape.limbs >= few_limbs || choice.to_beat < cost::worth_heuristics)))
    return;
  std::ranges::reverse(orbits);
  choose();
}

}  // namespace libgroup::detail::space::cover
