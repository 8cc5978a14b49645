// Hungarian rings: ovals of pieces that cross, so that a shared piece moves with either.
#pragma once

#include <cstddef>

#include "puzzle/permutation/permutation_puzzle.hpp"

namespace libgroup::detail::families {

/// Ovals of `left` and `right` pieces, whose crossings lie `left_gap` and `right_gap` steps apart
/// on them. Requires gaps below the sizes. Both 0 means one crossing; InputError if only one is.
Puzzle rings(std::size_t left, std::size_t left_gap, std::size_t right, std::size_t right_gap);

/// Gives a definition the picture of ovals if each of its moves is one cycle, and it is small.
void draw_as_ovals(puzzle::permutation::Definition& definition);

}  // namespace libgroup::detail::families
