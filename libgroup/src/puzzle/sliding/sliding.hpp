// Sliding puzzles, on a rectangle or on any graph.
#pragma once

#include <cstddef>
#include <vector>

#include <libgroup/puzzle.hpp>

namespace libgroup::detail::puzzle::sliding {

/// `R`, `L`, `U` and `D` move the blank, and `R2` moves it twice. In htm that is one step.
Puzzle sliding_rectangle(std::size_t rows, std::size_t columns);

/// `a>b` moves the blank from cell a to cell b. Throws InputError unless the graph is connected.
Puzzle sliding_graph(std::vector<std::vector<Point>> neighbours);

/// The same from a user's edges, which may repeat.
Puzzle sliding_on_edges(Edges edges);

}  // namespace libgroup::detail::puzzle::sliding
