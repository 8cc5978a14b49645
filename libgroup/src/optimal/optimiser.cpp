#include "optimal/optimiser.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include <libgroup/error.hpp>

#include "optimal/bidirectional.hpp"
#include "support/alarm.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace libgroup::detail::optimal {

Optimiser::Optimiser(std::shared_ptr<const space::StateGraph> graph, PlanMaker plans,
                     TableStore store)
    : graph_(std::move(graph)),
      make_plans_(std::move(plans)),
      store_(std::move(store)),
      search_(std::make_unique<Bidirectional>(*graph_)) {}

IterationResult Optimiser::search(const space::StateVector& start, std::size_t upper, bool all,
                                  std::optional<double> seconds, const Budget& budget) {
  const std::scoped_lock lock{mutex_};
  const Alarm alarm{budget, seconds};
  const Stopwatch clock;
  const auto work_left = [&] {
    return seconds ? (*seconds - clock.seconds()) * 1e9 * budget.threads()
                   : std::numeric_limits<double>::infinity();
  };
  IterationResult best;
  try {
    deepen({start, 0, upper, all, 0}, best, work_left, alarm.budget());
  } catch (const Cancelled&) {
    budget.check_stop();
  }
  return best;
}

void Optimiser::deepen(IterationRequest request, IterationResult& best,
                       const std::function<double()>& work_left, const Budget& budget) {
  if (spent_ > space::cost::worth_heuristics) upgrade(std::min(spent_, work_left() / 2), budget);
  for (request.allowance = space::cost::first_look;;) {
    IterationResult outcome = search_->iterate(request, budget);
    spent_ += outcome.work;
    best.lower = std::max(best.lower, outcome.lower);
    best.paths = std::move(outcome.paths);
    if (!best.paths.empty() || best.lower > request.upper) return;
    request.lower = outcome.lower;
    request.allowance = outcome.next;
    // The iteration that finds a solution ends half way, on average.
    const double worth = spent_ + 0.6 * outcome.next;
    if (worth > space::cost::worth_heuristics &&
        upgrade(std::min(worth, work_left() / 2), budget)) {
      request.lower = 0;  // The early iterations are cheap, and forecast the later ones.
      request.allowance = space::cost::first_look;
    } else if (std::isinf(outcome.next)) {
      throw LimitError(concat("an optimal solution has at least ", best.lower,
                              " steps, and looking further needs more than the limit of ",
                              format_bytes(budget.memory()), " of memory"));
    }
  }
}

bool Optimiser::upgrade(double worth, const Budget& budget) {
  if (make_plans_) {
    plans_ = make_plans_(budget);
    make_plans_ = {};
  }
  for (std::size_t i = plans_.size(); i-- > 0;) {
    const std::vector<TableRequest>& tables_needed = plans_[i].tables_needed;
    // The largest first, since building takes more room than keeping.
    std::vector<std::size_t> order(tables_needed.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t j) { return store_.stored_states(tables_needed[j]); });
    double cost = 0;
    double kept = 0;
    double peak = 0;
    for (const std::size_t j : order) {
      // Limbs are not quite full, and a space has tables of its own.
      const double bitmap = store_.stored_states(tables_needed[j]) / 8 * 1.25;
      cost += store_.cost(tables_needed[j]);
      peak = std::max(peak, kept + 3 * bitmap);
      kept += 2 * bitmap;
    }
    if (cost > worth || peak > static_cast<double>(budget.memory())) continue;
    Tables tables(tables_needed.size());
    try {
      if (!std::ranges::all_of(order, [&](std::size_t j) {
            return (tables[j] = store_.get(tables_needed[j], budget)) != nullptr;
          })) {
        ++i;  // Its price is now better known.
        continue;
      }
    } catch (const LimitError&) {
      plans_.erase(plans_.begin() + static_cast<std::ptrdiff_t>(i));
      continue;
    }
    search_ = plans_[i].assemble(std::move(tables));
    plans_.erase(plans_.begin(), plans_.begin() + static_cast<std::ptrdiff_t>(i + 1));
    spent_ = 0;
    return true;
  }
  return false;
}

}  // namespace libgroup::detail::optimal
