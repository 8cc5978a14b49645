#include "space/cover/symmetric_plan.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "backtrack/automorphisms.hpp"
#include "chain/orbits.hpp"
#include "chain/product_replacement.hpp"
#include "chain/schreier_sims.hpp"
#include "group/block_tower.hpp"
#include "space/cover/limb_subgroup.hpp"
#include "space/cover/symmetric_space.hpp"

namespace libgroup::detail::space::cover {
namespace {

using PermList = std::vector<Perm>;

// The pieces of each orbit, and their images under the symmetries.
PermList find_blocks(const Steps& steps, const PermList& symmetries, const SpaceContext& context) {
  std::set<Perm> blocks;
  for (const chain::Orbit& orbit : chain::moved_orbits(steps.perms)) {
    const group::BlockTower tower{chain::restrict_to(steps.perms, orbit), group::Effort::quick,
                                  context.random, context.budget};
    if (tower.height() < 2) continue;
    PermList members(tower.system(1).count);
    for (std::size_t i = 0; i < orbit.size(); ++i)
      members[tower.system(1).block_of[i]].push_back(orbit[i]);
    for (const Perm& block : members) {
      for (const Perm& symmetry : symmetries) {
        Perm image = product(block, symmetry);
        std::ranges::sort(image);
        blocks.insert(std::move(image));
      }
    }
  }
  return {blocks.begin(), blocks.end()};
}

// As permutations, symmetries are only known up to the centraliser of the steps, so products are
// compared by what they do to those.
struct Generated {
  Generated(const PermList& symmetries, const PermList& steps)
      : elements{identity(steps.front().size())} {
    std::set<PermList> known{steps};
    for (const Perm& symmetry : symmetries) {
      if (known.contains(backtrack::conjugates(symmetry, steps))) continue;
      generators.push_back(symmetry);
      for (std::size_t i = 0; i < elements.size(); ++i) {
        for (const Perm& generator : generators) {
          Perm next = product(elements[i], generator);
          if (known.insert(backtrack::conjugates(next, steps)).second)
            elements.push_back(std::move(next));
        }
      }
    }
  }

  PermList generators;
  PermList elements;
};

// Generators of the group, its point stabilisers, and theirs, the largest first.
std::vector<PermList> subgroups_to_try(const PermList& symmetries) {
  constexpr std::size_t most = 12;
  const std::size_t degree = symmetries.front().size();
  std::vector<PermList> result{symmetries};
  for (std::size_t i = 0; i < result.size() && result.size() < most; ++i) {
    for (const chain::Orbit& orbit : chain::orbits(result[i], identity(degree), degree)) {
      PermList fixers = result[i];
      std::erase_if(fixers,
                    [&](const Perm& symmetry) { return symmetry[orbit.front()] != orbit.front(); });
      if (fixers.size() > 1 && std::ranges::find(result, fixers) == result.end())
        result.push_back(std::move(fixers));
    }
  }
  std::ranges::stable_sort(result, std::greater{}, &PermList::size);
  result.resize(std::min(result.size(), most));
  return result;
}

class SymmetricPlanner {
 public:
  SymmetricPlanner(const CayleyProblem& problem, PermList blocks, const SpaceContext& context)
      : problem_(problem),
        context_(context),
        action_(problem.root.size(), std::move(blocks), problem.bipartite),
        columns_(extended_columns()),
        group_(extended_group()) {}

  [[nodiscard]] const ExtendedAction& action() const { return action_; }

  SpacePlan repeat(RecordReader& in) {
    PermList symmetries = read_lists(in);
    SymmetricDesign design{action_, problem_.root, columns_, std::move(symmetries),
                           read_layout(in, group_, context_)};
    while (!in.at_end()) design.top.push_back(read_lists(in));
    SpacePlan plan =
        assess(design.layout, design.layout.limbs.subgroup.size(), design.symmetries.size());
    return with_build(std::move(plan), std::move(design));
  }

  // Keeps the best plan so far.
  void consider(PermList symmetries, double& to_beat, std::optional<SpacePlan>& best) {
    const double ideal = cost::dense_levels * cost::limb_read * problem_.group.order().get_d() /
                         64 * static_cast<double>(problem_.steps.perms.size()) /
                         static_cast<double>(symmetries.size());
    if (4 * ideal >= to_beat) return;
    symmetries = Generated{symmetries, columns_}.elements;
    const std::size_t degree = action_.degree();
    std::vector<chain::Orbit> all = chain::orbits(symmetries, identity(degree), degree);
    std::ranges::stable_sort(all, std::greater{}, &chain::Orbit::size);
    // Fixing a side keeps each bucket on one. Then pieces come before points, or the other way.
    const auto is_side = [&](const chain::Orbit& orbit) {
      return problem_.bipartite && orbit.front() + 2 >= degree;
    };
    const auto is_piece = [&](const chain::Orbit& orbit) {
      return orbit.front() >= action_.points();
    };
    std::set<std::vector<chain::Orbit>> tried;
    for (int round = 0; round < 4 && 4 * ideal < to_beat; ++round) {
      std::vector<chain::Orbit> order = all;
      if (round >= 2) std::ranges::reverse(order);
      std::stable_partition(order.begin(), order.end(), [&](const chain::Orbit& orbit) {
        return is_piece(orbit) == (round % 2 == 0);
      });
      std::stable_partition(order.begin(), order.end(), is_side);
      if (tried.insert(order).second) consider_order(order, symmetries, to_beat, best);
    }
  }

  static PermList read_lists(RecordReader& in) {
    PermList lists(in.number());
    for (Perm& list : lists) list = in.list<Point>();
    return lists;
  }

 private:
  [[nodiscard]] PermList extended_columns() const {
    PermList columns = problem_.steps.perms;
    if (problem_.steps.directed)
      columns.insert(columns.end(), problem_.steps.inverses.begin(), problem_.steps.inverses.end());
    for (Perm& column : columns) column = action_.extend(column, true);
    return columns;
  }

  [[nodiscard]] chain::Chain extended_group() const {
    chain::ProductReplacement source{columns_, context_.random};
    return *chain::grow_to_order(
        chain::Chain{action_.degree()}, problem_.group.order(), [&] { return source.next(); },
        context_.budget);
  }

  [[nodiscard]] SpacePlan assess(const CoverLayout& layout, std::size_t bits,
                                 std::size_t symmetries) const {
    const std::size_t order = layout.chain.order(layout.cut).get_ui();
    const std::uint64_t states = layout.chain.order().get_ui();
    const std::uint64_t cosets = states / order;
    const Shape shape{.buckets = cosets / symmetries + cosets / symmetries / 16 + 1,
                      .limbs = order / bits,
                      .bits = bits,
                      .states = states,
                      .steps = problem_.steps.perms.size(),
                      .directed = problem_.steps.directed,
                      .bipartite = problem_.bipartite,
                      .symmetries = symmetries};
    const auto real = [](std::size_t count) { return static_cast<double>(count); };
    const double edges = real(shape.buckets * columns_.size());

    return {shape, symmetric_space_bytes(shape) + context_.search_bytes(shape),
            cost::coset_class * real(cosets) +
                edges * (2 * cost::sift + cost::symmetric_image * real(symmetries)) +
                cost::sift * real(order + 2 * symmetries * (shape.limbs + bits)) +
                cost::row_entry * std::min(edges, real(order)) * real(shape.limbs),
            2 * real(shape.buckets * shape.steps) *
                (cost::bucket_read + cost::limb_read * real(shape.limbs))};
  }

  void consider_order(const std::vector<chain::Orbit>& order, const PermList& symmetries,
                      double& to_beat, std::optional<SpacePlan>& best) {
    std::vector<Point> points;
    for (const chain::Orbit& orbit : order) points.insert(points.end(), orbit.begin(), orbit.end());
    CoverLayout layout{sifting_chain(group_, points, context_)};
    const chain::Chain& chain = layout.chain;
    for (const chain::Orbit& orbit : order) {
      const std::size_t before = layout.cut;
      while (layout.cut < chain.length() &&
             std::ranges::count(orbit, chain.level(layout.cut).base()) > 0)
        ++layout.cut;
      const Integer size = chain.order(layout.cut);
      if (layout.cut == before || size > 64 * simd::max_bucket_limbs) continue;
      if (chain.order() / size >= no_point) return;
      const auto is_better = [&](const SpacePlan& plan) {
        return plan.nanoseconds() < to_beat && plan.bytes <= context_.budget.memory() &&
               plan.shape.limbs <= simd::max_bucket_limbs;
      };
      const SpacePlan hope = assess(layout, limb_subgroup_limit(size.get_ui()), symmetries.size());
      if (!is_better(hope)) continue;
      const PermList generators = Generated{symmetries, columns_}.generators;

      layout.limbs.subgroup =
          find_invariant_subgroup({chain, layout.cut, chain.length()}, generators,
                                  subgroup_attempts(hope, 8), context_.random);
      SpacePlan plan = assess(layout, layout.limbs.subgroup.size(), symmetries.size());
      if (!is_better(plan)) continue;
      to_beat = plan.nanoseconds();
      SymmetricDesign design{action_, problem_.root, columns_, symmetries, layout};
      for (std::size_t i = 0; i < layout.cut; ++i) {
        PermList& level = design.top.emplace_back();
        for (const Point point : chain.level(i).orbit())
          level.push_back(chain.level(i).representative(point));
      }
      best = with_build(std::move(plan), std::move(design));
    }
  }

  [[nodiscard]] SpacePlan with_build(SpacePlan plan, SymmetricDesign design) const {
    design.shape = plan.shape;
    plan.build = [design = std::move(design), context = context_] {
      return make_symmetric_space(design, context);
    };
    return plan;
  }

  const CayleyProblem& problem_;
  const SpaceContext& context_;
  ExtendedAction action_;
  PermList columns_;
  chain::Chain group_;
};

}  // namespace

std::optional<SpacePlan> plan_symmetric_space(const CayleyProblem& problem, double to_beat,
                                              const SpaceContext& context) {
  if (context.repeats(Scheme::symmetric)) {
    RecordReader in{context.numbering.subspan(1)};
    return SymmetricPlanner{problem, SymmetricPlanner::read_lists(in), context}.repeat(in);
  }
  if (to_beat < cost::worth_symmetries) return std::nullopt;
  PermList symmetries;
  for (backtrack::Automorphism& found :
       backtrack::find_automorphisms(problem.steps, problem.root.size(), {}))
    symmetries.push_back(std::move(found.points));
  if (symmetries.size() == 1) return std::nullopt;
  SymmetricPlanner planner{problem, find_blocks(problem.steps, symmetries, context), context};
  for (Perm& symmetry : symmetries) symmetry = planner.action().extend(symmetry, false);

  std::optional<SpacePlan> best;
  to_beat /= 2;
  for (const PermList& subgroup : subgroups_to_try(symmetries))
    planner.consider(subgroup, to_beat, best);
  return best;
}

}  // namespace libgroup::detail::space::cover
