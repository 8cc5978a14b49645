#include "optimal/optimal_search.hpp"

#include <utility>

#include <libgroup/error.hpp>

#include "support/text.hpp"

namespace libgroup::detail {
namespace {

class TableGuide final : public Guide {
 public:
  explicit TableGuide(std::shared_ptr<const DistanceTable> table) : table_(std::move(table)) {}

  [[nodiscard]] Findings sweep(const Query& query, const Budget& budget) const override {
    const Space& space = table_->space();
    const State start = space.locate(query.start);
    Findings result{table_->distance(start)};
    if (result.lower > query.upper) return result;
    follow_ways(start, space.shape().steps, query.all, result, budget,
                [&](State state, std::size_t left, std::size_t step) {
                  const std::optional<State> next = space.step(state, step);
                  return next && table_->distance_after(static_cast<std::uint32_t>(left + 1),
                                                        *next) == left
                             ? next
                             : std::nullopt;
                });
    return result;
  }

 private:
  std::shared_ptr<const DistanceTable> table_;
};

}  // namespace

void Findings::add(Way way) {
  constexpr std::size_t most_steps = std::size_t{1} << 24;
  if (ways.size() * (way.size() + 1) > most_steps) {
    throw LimitError(concat("there are more than ", ways.size(), " optimal solutions of ",
                            way.size(), " steps, which is the limit"));
  }
  ways.push_back(std::move(way));
}

Offer table_offer(std::shared_ptr<const StateGraph> graph, double states) {
  return {{{std::move(graph), states}},
          [](Tables tables) { return std::make_unique<TableGuide>(std::move(tables.front())); }};
}

}  // namespace libgroup::detail
