// A colouring of stickers, read as pieces in places: each place shows one symbol, which is a kind
// of piece in one of the orientations that its colours can tell apart.
#pragma once

#include <cstddef>
#include <vector>

#include "perm/steps.hpp"
#include "space/state_graph.hpp"

namespace libgroup::detail::space::ranked {

/// The pieces of one orbit, with those of the orbits that copy it.
struct PieceOrbit {
  std::vector<std::vector<Point>> places;  ///< The points of each.
  std::vector<StateVector> symbols;        ///< The colours that each puts on a place's points.
  std::vector<std::size_t> kind_of;        ///< By symbol. Kinds are numbered from 0.
  std::vector<std::size_t> counts;         ///< By kind: how many pieces there are.
  StateVector root;                        ///< The symbol in each place.
};

/// The orbits that have more than one colour.
std::vector<PieceOrbit> find_pieces(const Steps& steps, const StateVector& root,
                                    const SpaceContext& context);

/// A numbering from which `find_pieces` gets the same places.
Record describe_pieces(std::span<const PieceOrbit> pieces);

/// Where a permutation of the points takes the piece in one place.
struct PieceImage {
  std::size_t place;
  StateVector symbols;  ///< What each symbol turns into.
};

/// One for each place.
std::vector<PieceImage> move_pieces(const PieceOrbit& orbit, const Perm& perm);

}  // namespace libgroup::detail::space::ranked
