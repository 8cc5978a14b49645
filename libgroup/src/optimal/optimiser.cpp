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

namespace libgroup::detail {

Optimiser::Optimiser(std::shared_ptr<const StateGraph> graph,
                     std::function<std::vector<Offer>()> offers, TableStore store)
    : graph_(std::move(graph)),
      make_offers_(std::move(offers)),
      store_(std::move(store)),
      guide_(std::make_unique<Bidirectional>(*graph_)) {}

Findings Optimiser::search(const Labels& start, std::size_t upper, bool all,
                           std::optional<double> seconds, const Budget& budget) {
  const std::scoped_lock lock{mutex_};
  const Alarm alarm{budget, seconds};
  const Stopwatch clock;
  const auto work_left = [&] {
    return seconds ? (*seconds - clock.seconds()) * 1e9 * budget.threads()
                   : std::numeric_limits<double>::infinity();
  };
  Findings best;
  try {
    deepen({start, 0, upper, all, 0}, best, work_left, alarm.budget());
  } catch (const Cancelled&) {
    budget.check_stop();
  }
  return best;
}

void Optimiser::deepen(Query query, Findings& best, const std::function<double()>& work_left,
                       const Budget& budget) {
  constexpr double first_look = 1e6;
  constexpr double choosing = 1e7;  // Until then even a list of offers costs too much.
  if (spent_ > choosing) upgrade(std::min(spent_, work_left() / 2), budget);
  for (query.allowance = first_look;;) {
    Findings sweep = guide_->sweep(query, budget);
    spent_ += sweep.work;
    best.lower = std::max(best.lower, sweep.lower);
    best.ways = std::move(sweep.ways);
    if (!best.ways.empty() || best.lower > query.upper) return;
    query.lower = sweep.lower;
    query.allowance = sweep.next;
    // The sweep that finds a solution ends half way, on average.
    const double worth = spent_ + 0.6 * sweep.next;
    if (worth > choosing && upgrade(std::min(worth, work_left() / 2), budget)) {
      query.lower = 0;  // The early sweeps are cheap, and forecast the later ones.
      query.allowance = first_look;
    } else if (std::isinf(sweep.next)) {
      throw LimitError(concat("an optimal solution has at least ", best.lower,
                              " steps, and looking further needs more than the limit of ",
                              format_bytes(budget.memory()), " of memory"));
    }
  }
}

bool Optimiser::upgrade(double worth, const Budget& budget) {
  if (make_offers_) {
    offers_ = make_offers_();
    make_offers_ = {};
  }
  for (std::size_t i = offers_.size(); i-- > 0;) {
    const std::vector<TableNeed>& needs = offers_[i].needs;
    // The largest first, since building takes more room than keeping.
    std::vector<std::size_t> order(needs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t j) { return needs[j].states; });
    double cost = 0;
    double kept = 0;
    double peak = 0;
    for (const std::size_t j : order) {
      // Words are not quite full, and a space has tables of its own.
      const double bitmap = needs[j].states / 8 * 1.25;
      cost += store_.cost(needs[j]);
      peak = std::max(peak, kept + 3 * bitmap);
      kept += 2 * bitmap;
    }
    if (cost > worth || peak > static_cast<double>(budget.memory())) continue;
    Tables tables(needs.size());
    try {
      if (!std::ranges::all_of(order, [&](std::size_t j) {
            return (tables[j] = store_.get(needs[j], budget)) != nullptr;
          })) {
        ++i;  // Its price is now better known.
        continue;
      }
    } catch (const LimitError&) {
      offers_.erase(offers_.begin() + static_cast<std::ptrdiff_t>(i));
      continue;
    }
    guide_ = offers_[i].assemble(std::move(tables));
    offers_.erase(offers_.begin(), offers_.begin() + static_cast<std::ptrdiff_t>(i + 1));
    spent_ = 0;
    return true;
  }
  return false;
}

}  // namespace libgroup::detail
