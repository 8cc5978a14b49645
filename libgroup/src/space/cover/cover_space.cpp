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
#include "space/cover/cover_plan.hpp"
#include "space/cover/gather.hpp"

namespace libgroup::detail::space::cover {
namespace {

class CoverSpace final : public BucketSpace {
 public:
  CoverSpace(const VoltageGraph& graph, CoverPlan plan, const simd::SimdOps& simd,
             const Budget& budget)
      : plan_(std::move(plan.layout)),
        shape_(plan.space.shape),
        top_(plan_.chain, 0, plan_.cut),
        foot_(plan_.chain, plan_.cut, plan_.chain.length()),
        layout_(foot_, plan_.limbs),
        graph_(build_bucket_graph(graph, top_, foot_, budget)),
        rows_(layout_.rows(graph_.row_ranks, budget)),
        simd_(simd),
        tables_(simd_.prepare(layout_.maps())),
        columns_(graph.columns()),
        position_(graph.position),
        locate_(graph.locate),
        pin_(graph.pin) {}

  [[nodiscard]] Shape shape() const override { return shape_; }
  [[nodiscard]] State root() const override { return 0; }

  [[nodiscard]] StateVector position(State state) const override {
    Perm undo = identity(plan_.chain.degree());
    divide(undo, bucket_of(state));
    foot_.divide(undo, layout_.rank(slot_of(state)));
    return position_(node(bucket_of(state)), inverse(undo));
  }

  [[nodiscard]] State locate(const StateVector& position) const override {
    const auto [over, element] = locate_(position);
    Perm images = product(plan_.chain.base(), element);
    const std::uint32_t bucket = graph_.number[over * top_.size() + top_.sift(images)] - 1;
    const std::span<Point> residue = std::span{images}.subspan(top_.length());
    foot_.divide(residue, graph_.buckets[bucket].gauge);
    return make_state(bucket, layout_.slot(foot_.sift(residue)));
  }

  [[nodiscard]] Record numbering() const override {
    Record record{static_cast<std::uint64_t>(Scheme::cover)};
    describe_layout(plan_, layout_, record);
    return record;
  }

  // The element h t takes a to b iff h takes a to the image of b under t^-1.
  [[nodiscard]] Selector solved_at(std::vector<Point> points) const override {
    return [this, points, carriers = std::make_shared<Carriers>()](std::size_t bucket,
                                                                   simd::Bits* limbs) {
      std::fill_n(limbs, shape_.limbs, shape_.full_limb());
      std::vector<simd::Bits> allowed;
      for (const Point point : points) {
        VoltageGraph::Pin pin = pin_(node(bucket), point);
        divide({&pin.target, 1}, bucket);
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
        __builtin_prefetch(row(edges[i]) + (slot_of(part[i]) >> 6U));
      }
      for (std::size_t i = 0; i < count; ++i) part[i] = follow(part[i], edges[i]);
    }
  }

  [[nodiscard]] std::optional<State> step(State state, std::size_t step) const override {
    const Edge edge = forward(bucket_of(state))[step];
    if (edge.bucket == no_point) return std::nullopt;
    return follow(state, edge);
  }

  std::size_t expand(std::span<const State> states, State* out) const override {
    std::size_t count = 0;
    for (const State state : states) {
      for (const Edge edge : backward(bucket_of(state))) {
        if (edge.bucket != no_point) out[count++] = follow(state, edge);
      }
    }
    return count;
  }

  void dependants(std::size_t bucket, std::vector<std::size_t>& out) const override {
    for (const Edge edge : backward(bucket)) {
      if (edge.bucket != no_point) out.push_back(edge.bucket);
    }
  }

  void pull(std::size_t bucket, PullContext& context) const override {
    const std::size_t limbs = shape_.limbs;
    for (const Edge edge : forward(context.next_bucket)) {
      if (const simd::Bits* const source = live(edge, context)) context.ahead.push_back(source);
    }
    context.sources.clear();
    for (const Edge edge : forward(bucket)) {
      const simd::Bits* const source = live(edge, context);
      if (source == nullptr) continue;
      if (edge.row == 0) {
        simd_.unite(context.seen, context.seen, source, limbs);
      } else {
        context.sources.push_back({source, row(edge)});
      }
    }
    gather_sources(simd_, tables_.data(), shape_, context);
  }

 private:
  using Edge = BucketGraph::Edge;

  [[nodiscard]] std::span<const Edge> forward(std::size_t bucket) const {
    return {graph_.edges.data() + bucket * columns_, shape_.steps};
  }
  [[nodiscard]] std::span<const Edge> backward(std::size_t bucket) const {
    return {graph_.edges.data() + (bucket + 1) * columns_ - shape_.steps, shape_.steps};
  }
  [[nodiscard]] const simd::Slot* row(Edge edge) const { return &rows_[edge.row * shape_.limbs]; }

  [[nodiscard]] State follow(State state, Edge edge) const {
    return make_state(edge.bucket, layout_.multiply(slot_of(state), row(edge)));
  }

  static const simd::Bits* live(Edge edge, const PullContext& context) {
    return edge.bucket == no_point ? nullptr : context.source(edge.bucket);
  }

  [[nodiscard]] std::size_t node(std::size_t bucket) const {
    return graph_.buckets[bucket].coset / top_.size();
  }

  // Maps points by the inverse of a bucket's representative.
  void divide(std::span<Point> points, std::size_t bucket) const {
    top_.divide(points, graph_.buckets[bucket].coset % top_.size());
    foot_.divide(points, graph_.buckets[bucket].gauge);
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

  CoverLayout plan_;
  Shape shape_;
  Ranker top_;
  Ranker foot_;
  BucketLayout layout_;
  BucketGraph graph_;
  Buffer<simd::Slot> rows_;
  const simd::SimdOps& simd_;
  Buffer<std::uint8_t> tables_;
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
                 &budget = context.budget] {
    return std::make_unique<CoverSpace>(graph, plan, simd, budget);
  };
  return Candidates::only(std::move(space));
}

}  // namespace libgroup::detail::space::cover
