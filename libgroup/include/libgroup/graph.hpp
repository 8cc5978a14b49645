// A puzzle's graph, or a ball in it: its Cayley graph, with colours a coset graph. Arcs are worked
// out when they are asked for, and never stored. boost_graph.hpp makes it a Boost.Graph graph.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include <libgroup/puzzle.hpp>

namespace libgroup {

namespace detail::api {
struct GraphData;
}

struct GraphOptions {
  std::optional<Metric> metric{};  ///< By default the puzzle's own.
  /// Keeps only the states that reach the solved one in so many steps, and the arcs among them.
  std::optional<std::size_t> max_depth{};
  unsigned threads = 0;      ///< 0: all that the process may use.
  std::uint64_t memory = 0;  ///< In bytes. 0: all that the process may use.
  /// Stops the constructor, or a later call that is under way when the request comes.
  std::stop_token stop{};
  /// What the caller will spend on each arc, so that a graph too large for that is refused at once.
  std::size_t bytes_per_arc = 0;
};

/// Of the simple graph: without loops, and with parallel edges merged.
struct GraphFacts {
  std::uint64_t edges = 0;  ///< Arcs, if the graph is directed.
  bool bipartite = true;
  /// The shortest cycle, directed if the graph is. 0 if there is none; nothing past the work limit.
  std::optional<std::uint64_t> girth;
  std::uint64_t depth = 0;  ///< The most steps that a state needs to reach the root.
  double mean_depth = 0;    ///< Over all states, with the root.
  /// Over ordered pairs of different states. Nothing past the work limit, or if a pair has no path.
  std::optional<double> mean_distance;
};

/// Immutable and cheap to copy. Vertices are 0 to `size() - 1`; other arguments throw InputError.
class Graph {
 public:
  using Vertex = std::size_t;

  /// Throws LimitError if it does not fit in memory, or if a ball has over 2^22 states.
  explicit Graph(const Puzzle& puzzle, const GraphOptions& options = {});

  /// The same graph, at no cost, for calls that throw Cancelled once this token is stopped.
  [[nodiscard]] Graph with_stop(std::stop_token stop) const;

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Vertex root() const;  ///< The solved position.
  [[nodiscard]] Metric metric() const;

  /// If not, each arc has an opposite.
  [[nodiscard]] bool is_directed() const;

  /// The most arcs that leave a vertex.
  [[nodiscard]] std::size_t steps() const;

  /// Where a step leads, if it can be made and stays in the graph.
  [[nodiscard]] std::optional<Vertex> target(Vertex from, std::size_t step) const;

  /// The move that a step is. Requires that it has a target.
  [[nodiscard]] Syllable move(Vertex from, std::size_t step) const;

  [[nodiscard]] Position position(Vertex vertex) const;

  // These two hold a table of the arcs while they work, and throw LimitError if it does not fit.

  /// For each vertex, the steps that it needs to reach the root.
  [[nodiscard]] std::vector<std::uint32_t> depths() const;

  /// A graph that is not known to be vertex-transitive needs a search from every vertex, and gets
  /// 2^30 steps of work for its girth and as many for its mean distance.
  [[nodiscard]] GraphFacts facts() const;

 private:
  std::shared_ptr<const detail::api::GraphData> data_;
  std::optional<std::stop_token> stop_;
};

}  // namespace libgroup
