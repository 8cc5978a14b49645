// Chooses a group of symmetries for a cover, and bases whose stabilisers it normalises.
//
// H is the stabiliser of some orbits of the symmetries, on points and on pieces. More symmetries
// allow fewer choices of H, so their point stabilisers are tried too.
#pragma once

#include "space/cover/cover_plan.hpp"

namespace libgroup::detail::space::cover {

/// Replaces the plain plan in `choice` as far as the context's `reduction` says.
void choose_folded_cover(const Cover& cover, CoverChoice& choice, const SpaceContext& context);

}  // namespace libgroup::detail::space::cover
