// A way to search for shortest solutions, with whatever tables it has.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "optimal/table_store.hpp"
#include "support/interface.hpp"

namespace libgroup::detail {

/// Indices of a graph's steps.
using Way = std::vector<std::size_t>;

// Work is in rough nanoseconds on one core. It is counted, not timed, so that runs repeat.

struct Query {
  const Labels& start;  ///< Solvable.
  std::size_t lower;    ///< What this guide's last sweep from there gave, or 0.
  std::size_t upper;    ///< No longer solution is wanted.
  bool all;
  double allowance;  ///< The work that the last sweep forecast.
};

struct Findings {
  std::size_t lower = 0;    ///< No solution is shorter.
  std::vector<Way> ways{};  ///< If there are any, they have that length: one, or all.
  double work = 0;
  double next = 0;  ///< The work of the next sweep: infinite if memory allows none.

  /// Throws LimitError once they would take an unreasonable share of memory.
  void add(Way way);
};

/// Threads may share it.
class Guide : public Interface {
 public:
  /// Looks a little further than `query.lower`.
  [[nodiscard]] virtual Findings sweep(const Query& query, const Budget& budget) const = 0;
};

using Tables = std::vector<std::shared_ptr<const DistanceTable>>;

/// A guide that could be had for the price of some tables.
struct Offer {
  std::vector<TableNeed> needs;
  std::function<std::unique_ptr<Guide>(Tables)> assemble;
};

/// Adds the ways of `sweep.lower` steps along which `next(node, steps left after it, step)` gives
/// nodes: all of them, or the first. Requires that it leads into no dead end.
template <class Node, class Next>
void follow_ways(Node start, std::size_t steps, bool all, Findings& sweep, const Budget& budget,
                 const Next& next) {
  std::vector<Node> nodes{std::move(start)};
  Way way;
  for (std::size_t step = 0;; ++step) {
    if (way.size() == sweep.lower) {
      budget.check_stop();
      sweep.add(way);
      if (!all) return;
      step = steps;
    }
    if (step == steps) {
      if (way.empty()) return;
      step = way.back();
      way.pop_back();
      nodes.pop_back();
    } else if (std::optional<Node> node = next(nodes.back(), sweep.lower - way.size() - 1, step)) {
      nodes.push_back(std::move(*node));
      way.push_back(std::exchange(step, SIZE_MAX));
    }
  }
}

/// Walks down the table of a whole graph of so many states.
Offer table_offer(std::shared_ptr<const StateGraph> graph, double states);

}  // namespace libgroup::detail
