// A cube as 6 n^2 letters: the faces in the order U R F D L B, each row by row as on the usual net.
//
// Any six letters will do, and the cube may be held in any way: the middle centres, or on an even
// cube the DBL corner, say which letter belongs on which face.
#pragma once

#include <memory>

#include "families/cube_stickers.hpp"
#include "puzzle/permutation/position_notation.hpp"

namespace libgroup::detail::families {

std::shared_ptr<const puzzle::permutation::PositionNotation> facelet_notation(
    std::shared_ptr<const Stickers> stickers);

}  // namespace libgroup::detail::families
