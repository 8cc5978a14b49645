// The positions around a centre, layer by layer, and the shortest paths between two such balls.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "optimal/optimal_search.hpp"
#include "support/position_table.hpp"

namespace libgroup::detail::optimal {

class Ball {
 public:
  /// Along the steps if `forwards`, else against them. Keeps a reference to `graph`.
  Ball(const space::StateGraph& graph, const space::StateVector& centre, bool forwards)
      : graph_(graph), forwards_(forwards), table_(centre.size(), graph.label_count()) {
    table_.insert(centre);
  }

  [[nodiscard]] const PositionTable& table() const { return table_; }
  [[nodiscard]] std::size_t radius() const { return starts_.size() - 1; }
  [[nodiscard]] std::size_t frontier() const { return table_.size() - starts_.back(); }

  /// The size of the next layer, if it grows as the last did.
  [[nodiscard]] double forecast() const {
    const std::size_t before = radius() == 0 ? 1 : starts_.back() - starts_[radius() - 1];
    return static_cast<double>(frontier()) * static_cast<double>(frontier()) /
           static_cast<double>(before);
  }

  /// Adds a layer: the new positions for which `admit(position, its parent's number)` is true. Then
  /// calls `added(position, number)`, and stops early if that is false.
  template <class Admit, class Added>
  void grow(const Budget& budget, const Admit& admit, const Added& added) {
    const std::size_t first = starts_.back();
    starts_.push_back(table_.size());
    space::StateVector position;
    space::StateVector next;
    for (std::size_t number = first; number < starts_.back(); ++number) {
      budget.check_stop();
      table_.read(number, position);
      for (std::size_t step = 0; step < graph_.steps(); ++step) {
        next = position;
        if (!(forwards_ ? graph_.advance(next, step).has_value() : graph_.retreat(next, step)) ||
            !admit(next, number))
          continue;
        const auto [found, is_new] = table_.insert(next);
        if (is_new && !added(next, found)) return;
      }
    }
  }

  /// For a ball that grew forwards: adds the paths from its centre, through these positions of its
  /// last layer, which all lie in the last layer of `far`, to that one's centre.
  void add_paths(std::vector<std::size_t> meetings, const Ball& far, bool all,
                 IterationResult& outcome, const Budget& budget) const;

 private:
  [[nodiscard]] std::optional<std::size_t> find_at(const space::StateVector& position,
                                                   std::size_t depth) const;

  const space::StateGraph& graph_;
  bool forwards_;
  PositionTable table_;
  std::vector<std::size_t> starts_{0};  // of each layer
};

}  // namespace libgroup::detail::optimal
