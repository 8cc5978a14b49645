// A coset graph laid out by a cascade, so that a step moves a line of states at a time.
//
// The first stages pick the bucket, the next the line, and the last the bit. The letter that comes
// to the line picks a row, and the one that comes to the bit a permutation of the line's bits.
#pragma once

#include <cstdint>
#include <vector>

#include "space/ranked/pieces.hpp"

namespace libgroup::detail::space::cascade {

/// `states` is the number that can be reached. Where there is no cascade, there is no refusal.
Candidates plan_cascade_space(const Steps& steps, const StateVector& root,
                              std::vector<ranked::PieceOrbit> pieces, std::uint64_t states,
                              const SpaceContext& context);

}  // namespace libgroup::detail::space::cascade
