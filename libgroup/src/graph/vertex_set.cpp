#include "graph/vertex_set.hpp"

#include <algorithm>
#include <utility>

#include <libgroup/error.hpp>

#include "support/position_table.hpp"
#include "support/text.hpp"

namespace libgroup::detail::graph {
namespace {

bool has_gaps(const space::Shape& shape) {
  return shape.states != shape.total_limbs() * shape.bits;
}

class AllVertices final : public VertexSet {
 public:
  AllVertices(std::unique_ptr<space::Space> space, const Budget& budget)
      : space_(std::move(space)), shape_(space_->shape()) {
    if (has_gaps(shape_)) list_states(budget);
  }

  [[nodiscard]] std::size_t size() const override { return shape_.states; }
  [[nodiscard]] std::size_t root() const override { return vertex_of(space_->root()); }

  [[nodiscard]] std::optional<std::size_t> step(std::size_t vertex,
                                                std::size_t step) const override {
    const std::optional<space::State> next = space_->step(state_of(vertex), step);
    return next ? std::optional{vertex_of(*next)} : std::nullopt;
  }

  [[nodiscard]] space::StateVector position(std::size_t vertex) const override {
    return space_->position(state_of(vertex));
  }

 private:
  [[nodiscard]] std::size_t slot_number(space::State state) const {
    return shape_.limb_of(state) * shape_.bits + state % 64;
  }

  [[nodiscard]] std::size_t vertex_of(space::State state) const {
    if (states_.empty()) return slot_number(state);
    return static_cast<std::size_t>(std::ranges::lower_bound(states_, state) - states_.begin());
  }

  [[nodiscard]] space::State state_of(std::size_t vertex) const {
    if (!states_.empty()) return states_[vertex];
    const std::size_t limb = vertex / shape_.bits;
    return space::make_state(limb / shape_.limbs, limb % shape_.limbs * 64 + vertex % shape_.bits);
  }

  // Every move can be undone, so the states that the root reaches are those that reach it.
  void list_states(const Budget& budget) {
    std::vector<bool> seen(shape_.total_limbs() * shape_.bits);
    states_.reserve(shape_.states);
    states_.push_back(space_->root());
    seen[slot_number(space_->root())] = true;
    for (std::size_t i = 0; i < states_.size(); ++i) {
      budget.check_stop();
      for (std::size_t step = 0; step < shape_.steps; ++step) {
        const std::optional<space::State> next = space_->step(states_[i], step);
        if (!next || seen[slot_number(*next)]) continue;
        seen[slot_number(*next)] = true;
        states_.push_back(*next);
      }
    }
    std::ranges::sort(states_);
  }

  std::unique_ptr<space::Space> space_;
  space::Shape shape_;
  std::vector<space::State> states_;  // sorted; empty if there are no gaps
};

class BallVertices final : public VertexSet {
 public:
  BallVertices(const space::StateGraph& graph, std::size_t radius, std::size_t spare,
               const Budget& budget)
      : graph_(graph), table_(graph.root().size(), graph.label_count()) {
    constexpr std::size_t max_states = std::size_t{1} << 22;
    const std::size_t most =
        std::min<std::size_t>(max_states, budget.memory() / (table_.bytes_per_position() + spare));
    table_.insert(graph.root());
    space::StateVector position;
    space::StateVector before;
    for (std::size_t depth = 0, next = 0; depth < radius && next < table_.size(); ++depth) {
      for (const std::size_t end = table_.size(); next < end; ++next) {
        budget.check_stop();
        table_.read(next, position);
        for (std::size_t step = 0; step < graph.steps(); ++step) {
          before = position;
          if (graph.retreat(before, step)) table_.insert(before);
        }
        if (table_.size() <= most) continue;
        throw LimitError(concat("the ball of depth ", depth + 1,
                                " has more states than the limit of ", most,
                                most < max_states ? ", which is what fits in memory" : ""));
      }
    }
  }

  [[nodiscard]] std::size_t size() const override { return table_.size(); }
  [[nodiscard]] std::size_t root() const override { return 0; }

  [[nodiscard]] std::optional<std::size_t> step(std::size_t vertex,
                                                std::size_t step) const override {
    space::StateVector next = position(vertex);
    if (!graph_.advance(next, step)) return std::nullopt;

    return table_.find(next);
  }

  [[nodiscard]] space::StateVector position(std::size_t vertex) const override {
    space::StateVector result;
    table_.read(vertex, result);
    return result;
  }

 private:
  const space::StateGraph& graph_;
  PositionTable table_;
};

}  // namespace

std::unique_ptr<VertexSet> all_vertices(const space::StateGraph& graph, std::size_t spare,
                                        const Budget& budget) {
  Random random{1};
  const space::SpaceContext context{
      budget, simd::select_simd(Kernel::automatic), random,
      [&](const space::Shape& shape) -> Integer {
        Integer callers = Integer{shape.states} * spare;
        if (!has_gaps(shape)) return callers;
        return callers + (Integer{shape.states} + shape.total_limbs()) * sizeof(space::State);
      }};
  return std::make_unique<AllVertices>(graph.number(context), budget);
}

std::unique_ptr<VertexSet> ball_vertices(const space::StateGraph& graph, std::size_t radius,
                                         std::size_t spare, const Budget& budget) {
  return std::make_unique<BallVertices>(graph, radius, spare, budget);
}

}  // namespace libgroup::detail::graph
