// Solves a rectangle of any size as people do: row by row until two are left, then column by
// column. The last two tiles of a line go in together, by a search in a window of six cells.
#pragma once

#include <cstddef>

#include "puzzle/sliding/board.hpp"

namespace libgroup::detail::puzzle::sliding {

/// Requires a solvable position with two or more rows and columns. Throws LimitError at once if the
/// walk could be too long to store.
Walk solve_rectangle(space::StateVector position, std::size_t columns, const Budget& budget);

}  // namespace libgroup::detail::puzzle::sliding
