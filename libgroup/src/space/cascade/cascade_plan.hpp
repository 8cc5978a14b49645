// Chooses the stages of a cascade, and which of them pick the bucket, the line and the bit.
#pragma once

#include <vector>

#include "space/cascade/bucket_classes.hpp"

namespace libgroup::detail::space::cascade {

/// The first stage of the line's number, and that of the bit's.
struct Cuts {
  std::size_t line;
  std::size_t bit;
};

struct CascadePlan {
  std::vector<ranked::PieceOrbit> pieces;
  std::vector<Perm> symmetries;
  Cascade cascade;
  Cuts cuts;
  BucketClasses classes;
  SpacePlan space;  ///< With no `build`.
};

/// None unless one of the most promising orders of the stages has small tables. Else that one, with
/// and without symmetries as the context allows.
std::vector<CascadePlan> plan_cascades(const Steps& steps, const StateVector& root,
                                       std::vector<ranked::PieceOrbit> pieces, std::uint64_t states,
                                       const SpaceContext& context);

Record describe_cascade(const CascadePlan& plan);

}  // namespace libgroup::detail::space::cascade
