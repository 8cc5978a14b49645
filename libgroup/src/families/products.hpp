// Direct and wreath products of the groups of puzzles.
#pragma once

#include <libgroup/puzzle.hpp>

namespace libgroup::detail::families {

/// The first on its own points, and the second on the points after those.
Puzzle direct_product(const Puzzle& first, const Puzzle& second);

/// A copy of `inner` for each point of `outer`, one after another, and `outer` permuting the
/// copies.
Puzzle wreath_product(const Puzzle& inner, const Puzzle& outer);

}  // namespace libgroup::detail::families
