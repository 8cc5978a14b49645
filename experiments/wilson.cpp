// Wilson's theorem (1974): on a 2-connected graph that is not a cycle, the tiles of a sliding
// puzzle have the alternating group if the graph is bipartite, and else the symmetric group, with
// one exception on seven cells.
//
// Every graph is a smaller one with a vertex added, so the graphs are grown a vertex at a time, and
// one of each isomorphism class is kept, in a canonical labelling.
#include <algorithm>
#include <bit>
#include <set>

#include <libgroup/error.hpp>
#include <libgroup/puzzle.hpp>

#include "surveys.hpp"

namespace experiments {
namespace {

using Graph = std::vector<unsigned>;  // the neighbours of each vertex, as bits

bool adjacent(const Graph& graph, std::size_t a, std::size_t b) {
  return (graph[a] >> b & 1U) != 0;
}

// The least relabelling among those that sort the vertices by an invariant. Isomorphic graphs have
// the same set of such relabellings.
Graph canonical(const Graph& graph) {
  const std::size_t n = graph.size();
  std::vector<std::pair<int, std::size_t>> order;  // invariant and vertex
  for (std::size_t a = 0; a < n; ++a) {
    int invariant = 256 * std::popcount(graph[a]);
    for (std::size_t b = 0; b < n; ++b)
      invariant += adjacent(graph, a, b) ? std::popcount(graph[b]) : 0;
    order.emplace_back(invariant, a);
  }
  std::ranges::sort(order);
  // An odometer whose wheels are the runs of equal invariants.
  const auto advance = [&] {
    for (auto first = order.begin(); first != order.end();) {
      const auto last = std::find_if(
          first, order.end(), [&](const auto& entry) { return entry.first != first->first; });
      if (std::next_permutation(first, last)) return true;
      first = last;
    }
    return false;
  };
  Graph best;
  Graph relabelled(n);
  do {
    for (std::size_t a = 0; a < n; ++a) {
      relabelled[a] = 0;
      for (std::size_t b = 0; b < n; ++b)
        relabelled[a] |= adjacent(graph, order[a].second, order[b].second) ? 1U << b : 0;
    }
    if (best.empty() || relabelled < best) best = relabelled;
  } while (advance());
  return best;
}

// Each has a vertex whose removal leaves it connected.
std::set<Graph> connected_graphs(std::size_t n) {
  if (n == 1) return {Graph{0}};
  std::set<Graph> graphs;
  for (const Graph& smaller : connected_graphs(n - 1)) {
    for (unsigned neighbours = 1; neighbours < 1U << (n - 1); ++neighbours) {
      Graph graph = smaller;
      for (std::size_t a = 0; a + 1 < n; ++a) graph[a] |= (neighbours >> a & 1U) << (n - 1);
      graph.push_back(neighbours);
      graphs.insert(canonical(graph));
    }
  }
  return graphs;
}

unsigned neighbours_of(const Graph& graph, unsigned vertices) {
  unsigned result = 0;
  for (; vertices != 0; vertices &= vertices - 1)
    result |= graph[static_cast<std::size_t>(std::countr_zero(vertices))];
  return result;
}

bool is_two_connected(const Graph& graph) {
  for (std::size_t removed = 0; removed < graph.size(); ++removed) {
    const unsigned rest = ((1U << graph.size()) - 1) ^ (1U << removed);
    unsigned reached = removed == 0 ? 2 : 1;
    for (std::size_t step = 0; step < graph.size(); ++step)
      reached |= neighbours_of(graph, reached) & rest;
    if (reached != rest) return false;
  }
  return true;
}

// A connected graph is bipartite unless some vertex is reached by walks of both parities.
bool is_bipartite(const Graph& graph) {
  unsigned even = 1;
  for (std::size_t step = 0; step < graph.size(); ++step)
    even |= neighbours_of(graph, neighbours_of(graph, even));
  return (even & neighbours_of(graph, even)) == 0;
}

CsvRow describe_board(const Graph& graph, const libgroup::GroupOptions& options) {
  libgroup::Edges edges;
  std::string text;
  for (libgroup::Point a = 1; a <= graph.size(); ++a) {
    for (libgroup::Point b = a + 1; b <= graph.size(); ++b) {
      if (!adjacent(graph, a - 1, b - 1)) continue;
      text += (edges.empty() ? "" : " ") + std::to_string(a) + '-' + std::to_string(b);
      edges.emplace_back(a, b);
    }
  }
  const libgroup::Group group{libgroup::make_board(edges).generators(), options};
  std::string shape = is_bipartite(graph) ? "bipartite" : "not bipartite";
  if (std::ranges::all_of(graph, [](unsigned row) { return std::popcount(row) == 2; }))
    shape = "cycle";
  return {text, shape, group.order().get_str(), giant_name(group.order(), graph.size() - 1)};
}

}  // namespace

BoardCensus survey_boards(const Session& session, std::size_t cells) {
  if (cells < 3) throw libgroup::InputError("a 2-connected graph has at least 3 cells");
  const auto compute = [&] {
    if (cells > session.limits.board_cells)
      throw libgroup::LimitError("boards are listed up to " +
                                 std::to_string(session.limits.board_cells) + " cells");
    const libgroup::GroupOptions options = for_small_groups(session.line.resources());
    std::vector<CsvRow> rows;
    for (const Graph& graph : connected_graphs(cells)) {
      if (is_two_connected(graph)) rows.push_back(describe_board(graph, options));
    }
    return rows;
  };
  libgroup::Sweep table =
      session.table("wilson.csv", {"cells", "edges", "shape", "order", "group"});
  BoardCensus census;
  for (const CsvRow& row : table.run(std::to_string(cells), compute)) {
    ++census.graphs;
    const std::string& shape = row[1];
    if (shape != "cycle" && row[3] != (shape == "bipartite" ? "alternating" : "symmetric"))
      ++census.exceptions;
  }
  return census;
}

}  // namespace experiments
