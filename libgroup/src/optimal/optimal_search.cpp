#include "optimal/optimal_search.hpp"

#include <utility>

#include <libgroup/error.hpp>

#include "support/text.hpp"

namespace libgroup::detail::optimal {
namespace {

class TableWalk final : public OptimalSearch {
 public:
  explicit TableWalk(std::shared_ptr<const DistanceTable> table) : table_(std::move(table)) {}

  [[nodiscard]] IterationResult iterate(const IterationRequest& request,
                                        const Budget& budget) const override {
    const space::Space& space = table_->space();
    const space::State start = space.locate(request.start);
    IterationResult result{table_->distance(start)};
    if (result.lower > request.upper) return result;
    follow_paths(start, space.shape().steps, request.all, result, budget,
                 [&](space::State state, std::size_t left, std::size_t step) {
                   const std::optional<space::State> next = space.step(state, step);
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

void IterationResult::add(Path path) {
  constexpr std::size_t most_steps = std::size_t{1} << 24;
  if (paths.size() * (path.size() + 1) > most_steps) {
    throw LimitError(concat("there are more than ", paths.size(), " optimal solutions of ",
                            path.size(), " steps, which is the limit"));
  }
  paths.push_back(std::move(path));
}

HeuristicPlan whole_table_plan(std::shared_ptr<const space::StateGraph> graph, double states) {
  return {{{std::move(graph), states}},
          [](Tables tables) { return std::make_unique<TableWalk>(std::move(tables.front())); }};
}

}  // namespace libgroup::detail::optimal
