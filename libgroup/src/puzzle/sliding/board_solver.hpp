// Solves sliding puzzles. With the blank taken home, a position is solvable iff its tiles lie in
// the board's group. On a rectangle that is the alternating group (Johnson and Story, 1879).
#pragma once

#include <memory>

#include "puzzle/sliding/board_kind.hpp"

namespace libgroup::detail::puzzle::sliding {

std::unique_ptr<PuzzleSolver> make_board_solver(const BoardKind& kind, const SolveRequest& request);

}  // namespace libgroup::detail::puzzle::sliding
