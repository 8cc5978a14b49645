#include "space/cascade/cascade_plan.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

#include "perm/factorisation.hpp"
#include "space/cascade/place_order.hpp"

namespace libgroup::detail::space::cascade {
namespace {

// A cascade as far as its costs go.
struct Outline {
  std::vector<double> radices;
  std::vector<double> letters;  // by stage, and after the last

  [[nodiscard]] double size(std::size_t from, std::size_t to) const {
    return std::reduce(radices.data() + from, radices.data() + to, 1.0, std::multiplies{});
  }
  [[nodiscard]] double width(Cuts cuts) const { return size(cuts.bit, radices.size()); }
  [[nodiscard]] double limbs(Cuts cuts) const { return std::ceil(width(cuts) / 64); }
  [[nodiscard]] double row_entries(Cuts cuts) const {
    return letters[cuts.line] * size(cuts.line, cuts.bit);
  }
  [[nodiscard]] double map_entries(Cuts cuts) const { return letters[cuts.bit] * 64 * limbs(cuts); }

  [[nodiscard]] double set_up(Cuts cuts) const {
    return cost::cascade_arrow *
               std::inner_product(radices.begin(), radices.end(), letters.begin(), 0.0) +
           cost::cascade_entry * (row_entries(cuts) + map_entries(cuts));
  }
  [[nodiscard]] double level(Cuts cuts, std::size_t steps) const {
    return static_cast<double>(steps) * (2 * cost::bucket_read * size(0, cuts.line) +
                                         cost::tabled_line(limbs(cuts)) * size(0, cuts.bit));
  }
  [[nodiscard]] double nanoseconds(Cuts cuts, std::size_t steps) const {
    return set_up(cuts) + cost::dense_levels * level(cuts, steps);
  }

  // Threads share out whole buckets, so the first stage is always theirs.
  [[nodiscard]] std::optional<Cuts> best_cuts(std::size_t steps) const {
    std::optional<Cuts> best;
    for (Cuts cuts{1, 1}; cuts.bit < radices.size(); ++cuts.bit) {
      if (width(cuts) > simd::max_tabled_bits || letters[cuts.bit] >= UINT16_MAX) continue;
      for (cuts.line = 1; cuts.line <= cuts.bit; ++cuts.line) {
        if (size(cuts.line, cuts.bit) * limbs(cuts) > simd::max_long_bucket_limbs ||
            size(0, cuts.line) >= no_point)
          continue;
        if (!best || nanoseconds(cuts, steps) < nanoseconds(*best, steps)) best = cuts;
      }
    }
    return best;
  }
};

Outline outline_of(const Cascade& cascade) {
  Outline outline;
  for (std::size_t i = 0; i < cascade.stages().size(); ++i) {
    outline.radices.push_back(static_cast<double>(cascade.radix(i)));
    outline.letters.push_back(static_cast<double>(cascade.letters(i)));
  }
  outline.letters.push_back(1);
  return outline;
}

class CascadePlanner {
 public:
  CascadePlanner(const Steps& steps, const StateVector& root,
                 std::vector<ranked::PieceOrbit> pieces, std::uint64_t states,
                 const SpaceContext& context)
      : steps_(steps),
        root_(root),
        pieces_(std::move(pieces)),
        states_(states),
        context_(context),
        unmoved_{identity(root.size())},
        orbits_(orbit_moves(steps, root, pieces_, unmoved_)) {}

  [[nodiscard]] CascadePlan repeat() const {
    const Record choices = RecordReader{context_.numbering.subspan(1)}.list();
    RecordReader in{choices};
    const Cuts cuts{in.number(), in.number()};
    std::vector<Stage> stages(in.number());
    for (Stage& stage : stages) stage = {in.number(), in.number()};
    std::vector<Perm> symmetries;
    while (!in.at_end()) symmetries.push_back(in.list<Point>());
    return assess(build(stages, symmetries, SIZE_MAX).value(), cuts, symmetries);
  }

  [[nodiscard]] std::vector<CascadePlan> choose() const {
    using Reduction = SpaceContext::SymmetryReduction;
    std::vector<CascadePlan> plans;
    if (auto plain = choose_stages()) plans.push_back(std::move(*plain));
    if (plans.empty() || context_.reduction == Reduction::never) return plans;
    const SpacePlan& plain = plans.front().space;
    const bool needed =
        context_.reduction == Reduction::always || plain.bytes > context_.budget.memory();
    if (!needed && cost::dense_levels * plain.level < cost::worth_symmetries) return plans;
    const std::vector<Perm> symmetries = piece_symmetries(steps_, root_, pieces_);
    const auto count = static_cast<double>(symmetries.size());
    const double set_up =
        count * (plain.set_up + cost::cascade_entry * static_cast<double>(plain.shape.buckets));
    if (count == 1 || plain.shape.buckets > most_folded_buckets ||
        (!needed && set_up > plain.nanoseconds() / 2))
      return plans;
    std::optional<Cascade> cascade =
        build(plans.front().cascade.stages(), symmetries, 4 * most_arrows);
    const auto cuts = cascade ? outline_of(*cascade).best_cuts(steps_.perms.size()) : std::nullopt;
    if (!cuts || cascade->size(0, cuts->line) > most_folded_buckets) return plans;
    if (context_.reduction == Reduction::always) plans.clear();
    plans.push_back(assess(std::move(*cascade), *cuts, symmetries));
    return plans;
  }

 private:
  static constexpr std::size_t most_arrows = std::size_t{1} << 21U;
  static constexpr std::size_t most_folded_buckets = std::size_t{1} << 23U;

  [[nodiscard]] std::optional<Cascade> build(const std::vector<Stage>& stages,
                                             std::span<const Perm> symmetries,
                                             std::size_t arrows) const {
    Arrangement root;
    for (const ranked::PieceOrbit& orbit : pieces_) root.push_back(orbit.root);
    return Cascade::build(orbit_moves(steps_, root_, pieces_, symmetries), stages, std::move(root),
                          arrows);
  }

  // A try may take a twentieth of the time of a search that moves one state at a time.
  [[nodiscard]] std::optional<CascadePlan> choose_stages() const {
    constexpr int draws = 200;
    constexpr std::size_t most_tries = 3;
    const std::size_t steps = steps_.perms.size();
    const double arrows = std::clamp<double>(
        cost::ranked_neighbour * static_cast<double>(states_ * steps) / 20 / cost::cascade_arrow,
        0x1p14, most_arrows);
    std::map<double, std::vector<Stage>> hopes;
    for (int i = 0; i < draws; ++i) {
      std::vector<Stage> stages = random_stages();
      const Outline outline = guess(stages);
      if (const auto cuts = outline.best_cuts(steps))
        hopes.emplace(outline.nanoseconds(*cuts, steps), std::move(stages));
    }
    std::size_t tries = 0;
    for (const auto& [nanoseconds, stages] : hopes) {
      if (++tries > most_tries) break;
      context_.budget.check_stop();
      std::optional<Cascade> cascade = build(stages, unmoved_, static_cast<std::size_t>(arrows));
      if (!cascade) continue;
      if (const auto cuts = outline_of(*cascade).best_cuts(steps))
        return assess(std::move(*cascade), *cuts, unmoved_);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<Stage> random_stages() const {
    std::vector<std::vector<std::size_t>> pending;  // by orbit, the last first
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      std::vector<std::size_t>& kinds = pending.emplace_back(pieces_[i].counts.size());
      for (std::size_t k = 0; k < kinds.size(); ++k) {
        kinds[k] = k;
        std::swap(kinds[k], kinds[below(context_.random, k + 1)]);
      }
      const bool apart =
          orbits_[i].twists_alike() && (kinds.size() == 1 || below(context_.random, 4) != 0);
      if (apart || std::ranges::count(pieces_[i].kind_of, kinds.front()) == 1)
        kinds.erase(kinds.begin());
      if (apart) kinds.push_back(Stage::twists);
    }
    std::vector<Stage> stages;
    while (!std::ranges::all_of(pending, &std::vector<std::size_t>::empty)) {
      const std::size_t orbit = below(context_.random, pending.size());
      if (pending[orbit].empty()) continue;
      stages.push_back({orbit, pending[orbit].back()});
      pending[orbit].pop_back();
    }
    return stages;
  }

  // Twists nearly always obey one law, and a move is cut at about two of the places that are left.
  [[nodiscard]] Outline guess(std::span<const Stage> stages) const {
    const auto moves = static_cast<double>(orbits_.front().letters.size());
    Outline outline{{}, {moves}};
    std::vector<double> variety(pieces_.size(), 1);
    std::vector<std::size_t> left;
    for (const ranked::PieceOrbit& orbit : pieces_) left.push_back(orbit.places.size());
    for (std::size_t i = 0; i < stages.size(); ++i) {
      const auto [orbit, kind] = stages[i];
      const std::vector<Point>& first = orbits_[orbit].first_symbols;
      if (kind == Stage::twists) {
        outline.radices.push_back(std::pow(first[1], left[orbit] - 1));
      } else {
        const bool apart = std::ranges::count(stages, Stage{orbit, Stage::twists}) > 0;
        const std::size_t count = pieces_[orbit].counts[kind];
        outline.radices.push_back(binomial(left[orbit], count).get_d() *
                                  std::pow(apart ? 1 : first[kind + 1] - first[kind], count));
        left[orbit] -= count;
        variety[orbit] =
            std::pow(std::min(left[orbit], pieces_[orbit].places.size() - left[orbit]) + 1, 2);
      }
      if (std::ranges::count(stages.subspan(i + 1), orbit, &Stage::orbit) == 0) variety[orbit] = 1;
      outline.letters.push_back(
          std::reduce(variety.begin(), variety.end(), moves, std::multiplies{}));
    }
    return outline;
  }

  [[nodiscard]] CascadePlan assess(Cascade cascade, Cuts cuts,
                                   const std::vector<Perm>& symmetries) const {
    BucketClasses classes{
        cascade, cuts.line, {orbits_.front().letters.size() - 1}, symmetries.size()};
    const Outline outline = outline_of(cascade);
    const Shape shape{
        .buckets = classes.size(),
        .limbs = static_cast<std::size_t>(outline.size(cuts.line, cuts.bit) * outline.limbs(cuts)),
        .bits = 64,
        .states = states_,
        .steps = steps_.perms.size(),
        .directed = steps_.directed,
        .symmetries = symmetries.size()};
    const Integer tables{4 * outline.row_entries(cuts) + 5 * outline.map_entries(cuts)};
    SpacePlan space{shape,
                    tables + classes.bytes() + cascade.arrows() * 2 * sizeof(Cascade::Arrow) +
                        context_.search_bytes(shape),
                    outline.set_up(cuts),
                    outline.level(cuts, shape.steps) * static_cast<double>(shape.buckets) /
                        outline.size(0, cuts.line)};
    return {pieces_, symmetries, std::move(cascade), cuts, std::move(classes), std::move(space)};
  }

  const Steps& steps_;
  const StateVector& root_;
  std::vector<ranked::PieceOrbit> pieces_;
  std::uint64_t states_;
  const SpaceContext& context_;
  std::vector<Perm> unmoved_;  // the identity as the only symmetry
  std::vector<OrbitMoves> orbits_;
};

}  // namespace

std::vector<CascadePlan> plan_cascades(const Steps& steps, const StateVector& root,
                                       std::vector<ranked::PieceOrbit> pieces, std::uint64_t states,
                                       const SpaceContext& context) {
  if (context.repeats(Scheme::cascade))
    return {CascadePlanner{steps, root, std::move(pieces), states, context}.repeat()};
  const auto is_large = [](const ranked::PieceOrbit& orbit) {
    return orbit.places.size() > max_places;
  };
  if (pieces.empty() || std::ranges::any_of(pieces, is_large) ||
      (!context.only && cost::ranked_neighbour * static_cast<double>(states * steps.perms.size()) <
                            cost::worth_heuristics))
    return {};
  std::vector<ranked::Places> places;
  places.reserve(pieces.size());
  for (const ranked::PieceOrbit& orbit : pieces)
    places.push_back(orbit.counts.size() > 2 ? ordered_places(orbit, steps.perms, context.random)
                                             : orbit.places);
  return CascadePlanner{steps, root, ranked::read_pieces(steps, root, std::move(places)), states,
                        context}
      .choose();
}

Record describe_cascade(const CascadePlan& plan) {
  Record choices{plan.cuts.line, plan.cuts.bit, plan.cascade.stages().size()};
  for (const Stage stage : plan.cascade.stages())
    choices.insert(choices.end(), {stage.orbit, stage.kind});
  for (const Perm& symmetry : plan.symmetries) put_list(choices, symmetry);
  Record record{static_cast<std::uint64_t>(Scheme::cascade)};
  put_list(record, choices);
  return ranked::describe_pieces(std::move(record), plan.pieces);
}

}  // namespace libgroup::detail::space::cascade
