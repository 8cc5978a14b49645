// Runs a search layer by layer, with its progress, checkpoints and stops.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include <libgroup/bfs.hpp>

#include "space/state_graph.hpp"

namespace libgroup::detail::bfs::driver {

// The graph already has the options' root and metric.

BfsPlan plan_search(const space::StateGraph& graph, Metric metric, const BfsOptions& options,
                    std::optional<std::size_t> ranks = {});

/// With a layer, the search ends there, and visits each of its states.
Growth run_search(const space::StateGraph& graph, Metric metric, const BfsOptions& options,
                  std::optional<std::size_t> layer = {},
                  const std::function<void(const Position&)>& visit = {});

}  // namespace libgroup::detail::bfs::driver
