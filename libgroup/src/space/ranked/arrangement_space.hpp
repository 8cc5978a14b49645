// A coset graph numbered by one coordinate for each orbit of pieces. Laws that tie twists and
// parities are not used, so a small share of the numbers may be all that is reached.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "space/ranked/pieces.hpp"

namespace libgroup::detail::space::ranked {

/// How many numbers the space has, or nothing if the pieces cannot be numbered this way.
std::optional<Integer> arrangement_count(std::span<const PieceOrbit> pieces);

/// `states` is the number that can be reached.
Candidates plan_arrangement_space(const Steps& steps, const StateVector& root,
                                  std::span<const PieceOrbit> pieces, std::uint64_t states,
                                  const SpaceContext& context);

}  // namespace libgroup::detail::space::ranked
