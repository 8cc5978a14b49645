// Girth, bipartiteness and distances, by breadth-first searches in a table of a graph's arcs.
#pragma once

#include <cstdint>
#include <vector>

#include <libgroup/graph.hpp>

#include "support/budget.hpp"

namespace libgroup::detail::graph {

std::vector<std::uint32_t> depths_of(const Graph& graph, const Budget& budget);

/// If the graph is vertex-transitive, searches from the root stand for all.
GraphFacts facts_of(const Graph& graph, bool vertex_transitive, const Budget& budget);

}  // namespace libgroup::detail::graph
