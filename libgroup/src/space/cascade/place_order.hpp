// Orders an orbit's places so that the moves keep as many neighbours together as they can. A move
// then permutes a few runs of places, and does much the same to any subset of them.
#pragma once

#include <span>

#include "space/ranked/pieces.hpp"
#include "support/random.hpp"

namespace libgroup::detail::space::cascade {

/// It starts from the cycles of the moves and of their products, and then climbs.
ranked::Places ordered_places(const ranked::PieceOrbit& orbit, std::span<const Perm> moves,
                              Random& random);

}  // namespace libgroup::detail::space::cascade
