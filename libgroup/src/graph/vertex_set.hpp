// The states of a graph, or of a ball in it, numbered from 0 with no gaps.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "space/state_graph.hpp"

namespace libgroup::detail::graph {

/// Threads may share one.
class VertexSet : public Interface {
 public:
  [[nodiscard]] virtual std::size_t size() const = 0;
  [[nodiscard]] virtual std::size_t root() const = 0;
  [[nodiscard]] virtual std::optional<std::size_t> step(std::size_t vertex,
                                                        std::size_t step) const = 0;
  [[nodiscard]] virtual space::StateVector position(std::size_t vertex) const = 0;
};

// Both leave `spare` bytes of the budget for each vertex. The graph must outlive what they make.

/// Stores nothing for each state, unless the space's own numbers have gaps.
std::unique_ptr<VertexSet> all_vertices(const space::StateGraph& graph, std::size_t spare,
                                        const Budget& budget);

/// The states that reach the root in at most `radius` steps.
std::unique_ptr<VertexSet> ball_vertices(const space::StateGraph& graph, std::size_t radius,
                                         std::size_t spare, const Budget& budget);

}  // namespace libgroup::detail::graph
