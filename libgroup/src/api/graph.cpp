// Joins a puzzle to a numbering of its states.
#include <libgroup/graph.hpp>

#include <libgroup/error.hpp>

#include "graph/graph_facts.hpp"
#include "graph/vertex_set.hpp"
#include "perm/steps.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"
#include "puzzle/puzzle_kind.hpp"
#include "support/text.hpp"

namespace libgroup {
namespace detail::api {

struct GraphData {
  GraphData(Puzzle source, const GraphOptions& options)
      : puzzle(std::move(source)),
        budget(options.threads, options.memory, options.stop),
        metric(options.metric.value_or(puzzle.metric())),
        graph(puzzle.model().graph(metric, puzzle.model().solved())),
        whole(!options.max_depth) {
    const std::size_t spare = options.bytes_per_arc * (graph->steps() + 1);
    vertices = options.max_depth ? graph::ball_vertices(*graph, *options.max_depth, spare, budget)
                                 : graph::all_vertices(*graph, spare, budget);
    // Moves that depend on the position come in pairs of opposites.
    directed = metric == Metric::given && puzzle.model().definition() != nullptr &&
               make_steps(to_perms(puzzle.generators()), metric).directed;
  }

  void check(std::size_t vertex, std::optional<std::size_t> step = {}) const {
    if (vertex >= vertices->size()) throw InputError(concat("the graph has no vertex ", vertex));
    if (step && *step >= graph->steps()) throw InputError(concat("the graph has no step ", *step));
  }

  Puzzle puzzle;
  Budget budget;
  Metric metric;
  std::unique_ptr<space::StateGraph> graph;
  bool whole;
  std::unique_ptr<graph::VertexSet> vertices;
  bool directed = false;
};

}  // namespace detail::api

Graph::Graph(const Puzzle& puzzle, const GraphOptions& options)
    : data_(std::make_shared<const detail::api::GraphData>(puzzle, options)) {}

Graph Graph::with_stop(std::stop_token stop) const {
  Graph result = *this;
  result.stop_ = std::move(stop);
  return result;
}

std::size_t Graph::size() const { return data_->vertices->size(); }

Graph::Vertex Graph::root() const { return data_->vertices->root(); }

Metric Graph::metric() const { return data_->metric; }

bool Graph::is_directed() const { return data_->directed; }

std::size_t Graph::steps() const { return data_->graph->steps(); }

std::optional<Graph::Vertex> Graph::target(Vertex from, std::size_t step) const {
  data_->check(from, step);
  return data_->vertices->step(from, step);
}

Syllable Graph::move(Vertex from, std::size_t step) const {
  data_->check(from, step);
  detail::space::StateVector labels = data_->vertices->position(from);
  const std::optional<Syllable> made = data_->graph->advance(labels, step);
  if (!made) throw InputError(detail::concat("step ", step, " cannot be made at vertex ", from));
  return *made;
}

Position Graph::position(Vertex vertex) const {
  data_->check(vertex);
  return Position{data_->vertices->position(vertex)};
}

std::vector<std::uint32_t> Graph::depths() const {
  return detail::graph::depths_of(*this, data_->budget.for_call(stop_));
}

GraphFacts Graph::facts() const {
  return detail::graph::facts_of(*this, data_->whole && data_->graph->is_vertex_transitive(),
                                 data_->budget.for_call(stop_));
}

}  // namespace libgroup
