// Files of positions: one a line, a table's column `position`, or twsearch's sections `Scramble`,
// `ScrambleState` and `ScrambleAlg`.
#pragma once

#include <vector>

#include <libgroup/puzzle.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats::readers {

std::vector<Scramble> read_positions_file(notation::Scanner& in, const Puzzle& puzzle);

}  // namespace libgroup::detail::formats::readers
