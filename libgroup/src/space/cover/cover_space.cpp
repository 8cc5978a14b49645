#include "space/cover/cover_space.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "chain/product_replacement.hpp"
#include "chain/schreier_sims.hpp"
#include "group/prove_order.hpp"
#include "space/cover/bucket_graph.hpp"
#include "space/cover/bucket_layout.hpp"
#include "space/cover/cover_lines.hpp"
#include "space/cover/cover_plan.hpp"

namespace libgroup::detail::space::cover {
namespace {

template <class Lines>
class CoverSpace final : public BucketSpace {
 public:
  CoverSpace(const VoltageGraph& graph, CoverPlan plan, const simd::SimdOps& simd,
             const Budget& budget)
      : plan_(std::move(plan)),
        shape_(plan_.space.shape),
        foot_(plan_.layout.ranker()),
        factor_(plan_.factor.ranker()),
        layout_(foot_, plan_.layout.limbs),
        factor_layout_(factor_, plan_.factor.limbs),
        graph_(graph, plan_.layout.chain, plan_.layout.cut, factor_, budget),
        rows_(layout_.rows(graph_.row_ranks(), budget)),
        simd_(simd),
        lines_({layout_, factor_layout_, shape_, simd, budget}),
        row_length_(layout_.row_length()),
        columns_(graph.columns()),
        position_(graph.position),
        locate_(graph.locate),
        pin_(graph.pin) {}

  [[nodiscard]] Shape shape() const override { return shape_; }
  [[nodiscard]] State root() const override { return 0; }
  [[nodiscard]] std::vector<simd::Bits> full_bucket() const override {
    return lines_.full_bucket();
  }

  [[nodiscard]] StateVector position(State state) const override {
    const std::size_t vertex = lines_.vertex(bucket_of(state));
    const auto [a, h] = lines_.ranks(state);
    Perm undo = identity(plan_.layout.chain.degree());
    graph_.divide(undo, vertex);
    foot_.divide(undo, h);
    factor_.divide(undo, a);
    return position_(graph_.node(vertex), inverse(undo));
  }

  [[nodiscard]] State locate(const StateVector& position) const override {
    const auto [node, element] = locate_(position);
    const Edge parts = graph_.split(node, element);
    return lines_.state(parts.vertex, parts.factor, parts.row);
  }

  [[nodiscard]] Record numbering() const override {
    Record record{static_cast<std::uint64_t>(plan_.scheme)};
    describe_layout(plan_.layout, layout_, record);
    if (plan_.scheme == Scheme::wide_cover) describe_layout(plan_.factor, factor_layout_, record);
    return record;
  }

  // The element h t takes a to b iff h takes a to the image of b under t^-1.
  [[nodiscard]] Selector solved_at(std::vector<Point> points) const override {
    if (plan_.scheme != Scheme::cover) return Space::solved_at(points);
    return [this, points, carriers = std::make_shared<Carriers>()](std::size_t bucket,
                                                                   simd::Bits* limbs) {
      std::fill_n(limbs, shape_.limbs, shape_.full_limb());
      std::vector<simd::Bits> allowed;
      for (const Point point : points) {
        VoltageGraph::Pin pin = pin_(graph_.node(bucket), point);
        graph_.divide({&pin.target, 1}, bucket);
        allowed.assign(shape_.limbs, 0);
        const auto& by_source = carriers_to(pin.target, *carriers);
        for (const Point source : pin.sources) {
          const auto found = by_source.find(source);
          if (found != by_source.end())
            simd_.unite(allowed.data(), allowed.data(), found->second.data(), shape_.limbs);
        }
        for (std::size_t u = 0; u < shape_.limbs; ++u) limbs[u] &= allowed[u];
      }
    };
  }

  // Two loops, so that the cache misses of each overlap.
  void step_each(std::span<State> states, const std::uint16_t* steps) const override {
    constexpr std::size_t batch = 64;
    std::array<Edge, batch> edges;
    for (std::size_t first = 0; first < states.size(); first += batch) {
      const std::size_t count = std::min(batch, states.size() - first);
      State* const part = &states[first];
      for (std::size_t i = 0; i < count; ++i) {
        edges[i] = forward(bucket_of(part[i]))[steps[first + i]];
        if (std::is_same_v<Lines, LimbLines>)
          __builtin_prefetch(row(edges[i]) + (slot_of(part[i]) >> 6U));
      }
      for (std::size_t i = 0; i < count; ++i) part[i] = follow(part[i], edges[i]);
    }
  }

  [[nodiscard]] std::optional<State> step(State state, std::size_t step) const override {
    const Edge edge = forward(bucket_of(state))[step];
    if (edge.vertex == no_point) return std::nullopt;
    return follow(state, edge);
  }

  std::size_t expand(std::span<const State> states, State* out) const override {
    std::size_t count = 0;
    for (const State state : states) {
      for (const Edge edge : backward(bucket_of(state))) {
        if (edge.vertex != no_point) out[count++] = follow(state, edge);
      }
    }
    return count;
  }

  void dependants(std::size_t bucket, std::vector<std::size_t>& out) const override {
    for (const Edge edge : backward(bucket)) {
      if (edge.vertex != no_point) out.push_back(lines_.neighbour(bucket, edge));
    }
  }

  void pull(std::size_t bucket, PullContext& context) const override {
    const std::size_t limbs = shape_.limbs;
    for (const Edge edge : forward(context.next_bucket)) {
      if (const simd::Bits* const source = live(context.next_bucket, edge, context))
        context.ahead.push_back(source);
    }
    context.sources.clear();
    for (const Edge edge : forward(bucket)) {
      const simd::Bits* const source = live(bucket, edge, context);
      if (source == nullptr) continue;
      if (edge.row == 0 && !std::is_same_v<Lines, ByteLines>) {
        simd_.unite(context.seen, context.seen, source, limbs);
      } else {
        context.sources.push_back({source, row(edge), lines_.twist(bucket, edge)});
      }
    }
    if (!context.sources.empty()) lines_.gather(context);
  }

 private:
  using Edge = BucketGraph::Edge;

  [[nodiscard]] std::span<const Edge> forward(std::size_t bucket) const {
    return {graph_.edges(lines_.vertex(bucket)), shape_.steps};
  }
  [[nodiscard]] std::span<const Edge> backward(std::size_t bucket) const {
    return {graph_.edges(lines_.vertex(bucket)) + columns_ - shape_.steps, shape_.steps};
  }
  [[nodiscard]] const simd::Slot* row(Edge edge) const { return &rows_[edge.row * row_length_]; }

  [[nodiscard]] State follow(State state, Edge edge) const {
    return lines_.follow(state, edge, row(edge));
  }

  [[nodiscard]] const simd::Bits* live(std::size_t bucket, Edge edge,
                                       const PullContext& context) const {
    return edge.vertex == no_point ? nullptr : context.source(lines_.neighbour(bucket, edge));
  }

  // By target and source: the elements of H that take the one to the other, as a bucket.
  struct Carriers {
    std::mutex mutex;
    std::map<Point, std::map<Point, std::vector<simd::Bits>>> buckets;
  };

  const std::map<Point, std::vector<simd::Bits>>& carriers_to(Point target,
                                                              Carriers& carriers) const {
    const std::scoped_lock lock{carriers.mutex};
    const auto [entry, is_new] = carriers.buckets.try_emplace(target);
    for (std::uint32_t rank = 0; is_new && rank < foot_.size(); ++rank) {
      Point source = target;
      foot_.divide({&source, 1}, rank);
      std::vector<simd::Bits>& bucket =
          entry->second.try_emplace(source, shape_.limbs).first->second;
      bucket[layout_.slot(rank) >> 6U] |= simd::Bits{1} << (layout_.slot(rank) & 63U);
    }
    return entry->second;
  }

  CoverPlan plan_;
  Shape shape_;
  Ranker foot_;
  Ranker factor_;
  BucketLayout layout_;
  BucketLayout factor_layout_;
  BucketGraph graph_;
  Buffer<simd::Slot> rows_;
  const simd::SimdOps& simd_;
  Lines lines_;
  std::size_t row_length_;
  std::size_t columns_;
  decltype(VoltageGraph::position) position_;
  decltype(VoltageGraph::locate) locate_;
  decltype(VoltageGraph::pin) pin_;
};

}  // namespace

EnumerableGroup enumerable_group(std::span<const Perm> generators, std::size_t degree,
                                 std::size_t nodes, const SpaceContext& context) {
  // At a small degree the bound runs on, for a better figure. At a large one the orders of two
  // elements come first, since they cost far less than any chain.
  const bool small_degree = degree <= 1000;
  if (!small_degree && !generators.empty()) {
    chain::ProductReplacement source{generators, context.random};
    const Integer first = order(source.next());
    if (auto refusal = context.bitmap_shortfall(lcm(first, order(source.next())) * nodes, true))
      return {.refusal = *refusal};
  }
  const Integer enough = Integer{1} << (small_degree ? 256 : 46);
  chain::Chain chain =
      chain::random_chain(generators, degree, enough, context.random, context.budget);
  if (auto refusal = context.bitmap_shortfall(chain.order() * nodes, true))
    return {.refusal = *refusal};
  return {group::prove_order(std::move(chain), generators, context.random, context.budget)};
}

chain::ProvenChain voltage_group(const VoltageGraph& graph, std::size_t degree,
                                 const SpaceContext& context) {
  // Those that sift are products of the few that do not.
  chain::Chain chain{degree};
  for (const Perm& voltage : graph.voltages) {
    while (chain.absorb(voltage, context.budget)) {
    }
  }
  return group::proven_chain(chain.strong_generators(), degree, context.random, context.budget);
}

Candidates plan_cover_space(VoltageGraph graph, const chain::ProvenChain& group,
                            const SpaceContext& context) {
  std::variant<CoverPlan, std::string> found = plan_cover(graph, group, context);
  if (const auto* const refusal = std::get_if<std::string>(&found)) return {.refusal = *refusal};
  auto& plan = std::get<CoverPlan>(found);
  SpacePlan space = plan.space;
  space.build = [graph = std::move(graph), plan = std::move(plan), &simd = context.simd,
                 &budget = context.budget]() -> std::unique_ptr<Space> {
    if (plan.scheme == Scheme::wide_cover)
      return std::make_unique<CoverSpace<ByteLines>>(graph, plan, simd, budget);
    if (plan.scheme == Scheme::cyclic_cover)
      return std::make_unique<CoverSpace<CyclicLines>>(graph, plan, simd, budget);
    return std::make_unique<CoverSpace<LimbLines>>(graph, plan, simd, budget);
  };
  return Candidates::only(std::move(space));
}

}  // namespace libgroup::detail::space::cover
