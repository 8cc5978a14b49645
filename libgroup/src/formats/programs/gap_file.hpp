// GAP files. A GAP file is a program: this reads the subset that defines permutations and groups,
// runs nothing, and stops at any statement that it does not know and that could change the group.
#pragma once

#include <libgroup/puzzle.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats::programs {

/// Leaves the scanner where it was.
bool looks_like_gap(notation::Scanner& in);

/// The generators are those of the last group defined, else the list `Gen` or the last list of
/// permutations, else all the named permutations.
Puzzle read_gap_file(notation::Scanner& in);

}  // namespace libgroup::detail::formats::programs
