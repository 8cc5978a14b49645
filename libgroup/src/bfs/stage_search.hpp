// Counts, in a search of a whole space, just the states in which some pieces are already solved:
// one stage of a solving method, with all moves allowed. It ends when it has met them all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "bfs/bitmap_search.hpp"

namespace libgroup::detail::bfs {

/// The number of those states at each depth. Requires a new search whose placement is whole.
/// `on_layer` gets each count after the root's, and returns whether to go on. Returns whether the
/// counts are complete; they may then end in zeros.
bool count_stage(const space::Space& space, BitmapSearch& search, const std::vector<Point>& points,
                 const Control& control, const Budget& budget,
                 const std::function<bool(std::uint64_t)>& on_layer);

}  // namespace libgroup::detail::bfs
