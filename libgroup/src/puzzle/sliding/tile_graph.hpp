// Some tiles of a sliding puzzle, with all the others free to move at no cost. Distances in such
// graphs add up, over disjoint sets of tiles (Korf and Felner, 2002).
//
// The blank is known only by its region, the free cells that it can reach. A step moves a tracked
// tile into that region: step `j * width + d` takes the j-th occupied cell's tile to its d-th
// neighbour.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "space/state_graph.hpp"

namespace libgroup::detail::puzzle::sliding {

/// By cell, on a board of at most 64.
using Neighbours = std::vector<std::vector<Point>>;

/// The greatest number of neighbours.
std::size_t board_width(const Neighbours& neighbours);

/// The position with the tracked tiles on these cells, in order.
space::StateVector tile_position(const Neighbours& neighbours, std::span<const Point> cells,
                                 Point blank);

std::unique_ptr<space::StateGraph> make_tile_graph(Neighbours neighbours, space::StateVector root);

}  // namespace libgroup::detail::puzzle::sliding
