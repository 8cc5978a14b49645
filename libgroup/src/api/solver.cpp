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
                options.metric.value_or(source.metric()),
                {options.seed, options.threads, options.memory, options.stop},
                Budget{options.threads, options.memory, options.stop},
                options.optimal ? 0 : options.seconds.value_or(0)},
        own_solver(source.model().solver(request)) {}

  [[nodiscard]] const std::shared_ptr<const space::StateGraph>& graph() const {
    return graph_.get([&] { return puzzle.model().graph(request.metric, request.goal); });
  }

  // A look around costs about a millisecond, and spares a short scramble a long solution.
  [[nodiscard]] std::optional<Solution> look_around(const space::StateVector& position) const {
    try {
      const optimal::IterationResult outcome = optimal::Bidirectional{*graph()}.iterate(
          {position, 0, SIZE_MAX, false, space::cost::look_around}, request.budget);
      if (!outcome.paths.empty()) return replay(position, outcome.paths.front());
    } catch (const LimitError&) {  // The metric has too many steps.
    }
    return std::nullopt;
  }

  // Only what is shorter than the quick solution needs ruling out, unless all are wanted.
  [[nodiscard]] std::vector<Solution> optimise(const space::StateVector& position, bool all) const {
    if (const auto near = all ? std::nullopt : look_around(position)) return {*near};
    const Solution quick = own_solver->solve(position);
    if (quick.is_optimal() && !all) return {quick};
    const Integer most =
        std::min<Integer>(quick.length() - (all ? 0 : 1), options.max_depth.value_or(SIZE_MAX - 1));
    const auto& optimiser = optimiser_.get([&] {
      return std::make_unique<optimal::Optimiser>(
          graph(), [this] { return heuristics(); },
          optimal::TableStore{options.cache, options.notice});
    });
    const optimal::IterationResult outcome =
        optimiser->search(position, most.get_ui(), all, options.seconds, request.budget);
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
  std::unique_ptr<puzzle::PuzzleSolver> own_solver;

 private:
  // A pattern that is no small part of the whole gives path to the table of that.
  [[nodiscard]] std::vector<optimal::HeuristicPlan> heuristics() const {
    const Integer fitting = Integer{request.budget.memory()} * 3;  // The optimiser checks closely.
    const Integer positions = own_solver->positions();
    std::vector<optimal::HeuristicPlan> all =
        own_solver->heuristics(std::min<Integer>(fitting, positions / 8).get_d());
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

Verdict Solver::check(const Position& position) const {
  return data_->own_solver->check(data_->puzzle.model().labels(position));
}

std::vector<Verdict> Solver::check(const std::vector<Position>& positions) const {
  std::vector<Verdict> verdicts(positions.size());
  if (positions.empty()) return verdicts;
  verdicts.front() = check(positions.front());  // so that all threads help to build the tables
  const std::size_t grain = 1 + 2000 / (data_->request.goal.size() + 1);
  detail::parallel_ranges(data_->request.budget, positions.size(), grain,
                          [&](auto i, auto end, auto) {
                            for (i = std::max<std::size_t>(i, 1); i < end; ++i)
                              verdicts[i] = check(positions[i]);
                          });
  return verdicts;
}

std::optional<Solution> Solver::solve(const Position& position) const {
  if (!check(position).solvable) return std::nullopt;
  if (data_->options.optimal) return data_->optimise(position.labels(), false).front();
  const bool small = data_->request.goal.size() <= 1000;
  if (small && !data_->own_solver->has_stages()) {
    if (auto near = data_->look_around(position.labels())) return near;
  }
  return data_->own_solver->solve(position.labels());
}

std::vector<Solution> Solver::solve_all(const Position& position) const {
  if (!check(position).solvable) return {};
  return data_->optimise(position.labels(), true);
}

}  // namespace libgroup
