// A graph that is isomorphic to a puzzle's own, but whose positions are shorter, or need no long
// preparation. It serves where only the counts of a ball are wanted.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "space/state_graph.hpp"

namespace libgroup::detail::space {

class CountingGraph : public StateGraph {
 public:
  /// The puzzle's own graph is made only if the ball is large enough for bitmaps.
  struct Whole {
    std::function<std::unique_ptr<StateGraph>()> make;  ///< May throw LimitError.
    double nanoseconds;                                 ///< To make and to plan.
  };

  explicit CountingGraph(Whole whole) : whole_(std::move(whole)) {}

  [[nodiscard]] bool is_vertex_transitive() const override { return true; }
  [[nodiscard]] double planning_nanoseconds() const override { return whole_.nanoseconds; }

 private:
  [[nodiscard]] Candidates find_candidates(const SpaceContext& context) const override {
    if (!own_) own_ = whole_.make();
    return own_->candidates(context);
  }

  Whole whole_;
  mutable std::unique_ptr<StateGraph> own_;
};

}  // namespace libgroup::detail::space
