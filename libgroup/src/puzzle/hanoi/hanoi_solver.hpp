// Solves the Tower of Hanoi between any two positions, as a short list of single moves and of
// transfers of whole towers. Its moves are worked out on demand.
//
// With three pegs the result is optimal: the largest disc that has to move does so once or twice
// (Hinz, 1992). With more, towers move as Frame and Stewart move them, which is proven optimal for
// four pegs (Bousch, 2014) and open for five or more.
#pragma once

#include <cstddef>
#include <memory>

#include "puzzle/puzzle_solver.hpp"

namespace libgroup::detail::puzzle::hanoi {

std::unique_ptr<PuzzleSolver> make_hanoi_solver(std::size_t pegs, const SolveRequest& request);

}  // namespace libgroup::detail::puzzle::hanoi
