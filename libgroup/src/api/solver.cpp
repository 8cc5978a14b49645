#include <libgroup/error.hpp>
#include <libgroup/solver.hpp>

#include "optimal/bidirectional.hpp"
#include "optimal/optimiser.hpp"
#include "puzzle/puzzle_kind.hpp"
#include "puzzle/puzzle_solver.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <stdexcept>

namespace libgroup {
namespace detail::api {

struct SolverData {
  SolverData(const Puzzle& source, const SolverOptions& given)
      : puzzle(source),
        options(given),
        request{options.goal ? source.model().labels(*options.goal) : source.model().solved(),
                options.metric.value_or(source.metric()), options.seed,
                options.optimal ? 0 : options.seconds.value_or(0)},
        limits(options.threads, options.memory, options.stop),
        own_solver(source.model().solver(request, limits)) {}

  [[nodiscard]] Budget budget_for(const std::optional<std::stop_token>& stop) const {
    return limits.with_stop(stop.value_or(options.stop));
  }

  [[nodiscard]] Verdict check(const Position& position, const Budget& budget) const {
    return own_solver->check(puzzle.model().labels(position), budget);
  }

  [[nodiscard]] const std::shared_ptr<const space::StateGraph>& graph() const {
    return graph_.get([&] { return puzzle.model().graph(request.metric, request.goal); });
  }

  // A look around costs about a millisecond, and spares a short scramble a long solution.
  [[nodiscard]] std::optional<Solution> look_around(const space::StateVector& position,
                                                    const Budget& budget) const {
    try {
      const optimal::IterationResult outcome = optimal::Bidirectional{*graph()}.iterate(
          {position, 0, SIZE_MAX, false, space::cost::look_around}, budget);
      if (!outcome.paths.empty()) return replay(position, outcome.paths.front());
    } catch (const LimitError&) {  // The metric has too many steps.
    }
    return std::nullopt;
  }

  // Only what is shorter than the quick solution needs ruling out, unless all are wanted.
  [[nodiscard]] std::vector<Solution> optimise(const space::StateVector& position, bool all,
                                               const Budget& budget) const {
    if (const auto near = all ? std::nullopt : look_around(position, budget)) return {*near};
    const Solution quick = own_solver->solve(position, budget);
    if (quick.is_optimal() && !all) return {quick};
    const Integer most =
        std::min<Integer>(quick.length() - (all ? 0 : 1), options.max_depth.value_or(SIZE_MAX - 1));
    const auto& optimiser = optimiser_.get([&] {
      return std::make_unique<optimal::Optimiser>(
          graph(), [this](const Budget& later) { return heuristics(later); },
          optimal::TableStore{options.cache, options.notice});
    });
    const optimal::IterationResult outcome =
        optimiser->search(position, most.get_ui(), all, options.seconds, budget);
    std::vector<Solution> solutions;
    for (const optimal::Path& path : outcome.paths) solutions.push_back(replay(position, path));
    if (!solutions.empty()) return solutions;
    Solution best = quick.at_least(outcome.lower);
    if (all && best.is_optimal()) {
      throw LimitError(concat("optimal solutions have ", format_count(best.length()),
                              " steps, but the limit of time or depth came before their list"));
    }
    return {std::move(best)};
  }

  Puzzle puzzle;
  SolverOptions options;
  puzzle::SolveRequest request;
  Budget limits;
  std::unique_ptr<puzzle::PuzzleSolver> own_solver;

 private:
  // A pattern with over an eighth of all positions is passed over for a table of them all.
  [[nodiscard]] std::vector<optimal::HeuristicPlan> heuristics(const Budget& budget) const {
    // The optimiser checks closely.
    const Integer fitting = Integer{budget.memory()} * 3 * graph()->symmetries().size();
    const Integer positions = own_solver->positions(budget);
    std::vector<optimal::HeuristicPlan> all =
        own_solver->heuristics(std::min<Integer>(fitting, positions / 8).get_d(), budget);
    if (positions <= fitting) all.push_back(optimal::whole_table_plan(graph(), positions.get_d()));
    return all;
  }

  [[nodiscard]] Solution replay(space::StateVector position, const optimal::Path& path) const {
    Word word;
    for (const std::size_t step : path) word.push_back(graph()->advance(position, step).value());
    if (position != request.goal) throw std::logic_error("a solution does not solve its position");
    return puzzle::make_solution(std::move(word), request.metric, true);
  }

  Lazy<std::shared_ptr<const space::StateGraph>> graph_;
  Lazy<std::unique_ptr<optimal::Optimiser>> optimiser_;
};

}  // namespace detail::api

Solver::Solver(const Puzzle& puzzle, const SolverOptions& options)
    : data_(std::make_shared<const detail::api::SolverData>(puzzle, options)) {}

Solver Solver::with_stop(std::stop_token stop) const {
  Solver result = *this;
  result.stop_ = std::move(stop);
  return result;
}

Verdict Solver::check(const Position& position) const {
  return data_->check(position, data_->budget_for(stop_));
}

std::vector<Verdict> Solver::check(const std::vector<Position>& positions) const {
  std::vector<Verdict> verdicts(positions.size());
  if (positions.empty()) return verdicts;
  const detail::Budget budget = data_->budget_for(stop_);
  // The first alone, so that all threads help to build the tables.
  verdicts.front() = data_->check(positions.front(), budget);
  const std::size_t grain = 1 + 2000 / (data_->request.goal.size() + 1);
  detail::parallel_ranges(budget, positions.size(), grain, [&](auto i, auto end, auto) {
    for (i = std::max<std::size_t>(i, 1); i < end; ++i)
      verdicts[i] = data_->check(positions[i], budget);
  });
  return verdicts;
}

std::optional<Solution> Solver::solve(const Position& position) const {
  const detail::Budget budget = data_->budget_for(stop_);
  if (!data_->check(position, budget).solvable) return std::nullopt;
  if (data_->options.optimal) return data_->optimise(position.labels(), false, budget).front();
  const bool small = data_->request.goal.size() <= 1000;
  if (small && !data_->own_solver->has_stages()) {
    if (auto near = data_->look_around(position.labels(), budget)) return near;
  }
  return data_->own_solver->solve(position.labels(), budget);
}

std::vector<Solution> Solver::solve_all(const Position& position) const {
  const detail::Budget budget = data_->budget_for(stop_);
  if (!data_->check(position, budget).solvable) return {};
  return data_->optimise(position.labels(), true, budget);
}

}  // namespace libgroup
