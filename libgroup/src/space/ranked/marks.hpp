// Numbers the arrangements of a few marked pieces among any number of plain ones.
//
// Each kind's places are a subset of those that the kinds before it have left, and are ranked by
// the combinatorial number system.
#pragma once

#include <memory>
#include <span>

#include "space/ranked/coordinate.hpp"

namespace libgroup::detail::space::ranked {

/// Whether all but a few pieces are of one kind, which shows no twist.
bool has_few_marks(const PieceOrbit& orbit);

/// Requires that, and a size below 2^63.
std::unique_ptr<Coordinate> make_marks_coordinate(const PieceOrbit& orbit,
                                                  std::span<const Perm> moves);

}  // namespace libgroup::detail::space::ranked
