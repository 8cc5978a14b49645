// The board of a sliding puzzle: paths of cells, counted from 1. The blank belongs on the highest.
//
//     board
//     1 - 2 - 3 - 4 - 1
//     2 5 4
#pragma once

#include <libgroup/puzzle.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats::readers {

Puzzle read_board_file(notation::Scanner& in);

}  // namespace libgroup::detail::formats::readers
