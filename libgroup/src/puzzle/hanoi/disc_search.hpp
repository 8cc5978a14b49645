// Breadth-first heuristic search (Zhou and Hansen, 2006) for the Tower of Hanoi, whose many short
// cycles would swamp IDA*.
//
// A move carries one disc, and stays legal when other discs are taken away. So the distances of
// disjoint sets of discs add up (Felner, Korf and Hanan, 2004).
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "optimal/optimal_search.hpp"

namespace libgroup::detail::puzzle::hanoi {

/// The weakest first.
std::vector<optimal::HeuristicPlan> disc_heuristics(std::size_t pegs,
                                                    const space::StateVector& goal,
                                                    double most_states);

}  // namespace libgroup::detail::puzzle::hanoi
