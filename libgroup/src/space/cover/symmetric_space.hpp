// A Cayley graph with just one bucket for each class of symmetric ones.
//
// The symmetries normalise the steps, H and K, so they take buckets to buckets and limbs to limbs.
// A neighbour is then a stored bucket, conjugated. A bucket that is its own image is kept whole, so
// every stored state has its true depth, and counts only need a weight for each bucket.
#pragma once

#include <memory>
#include <vector>

#include "space/cover/coset_classes.hpp"
#include "space/cover/cover_plan.hpp"
#include "space/cover/extended_action.hpp"

namespace libgroup::detail::space::cover {

/// All permutations but the root are on the extended points.
struct SymmetricDesign {
  ExtendedAction action;
  Perm root;
  std::vector<Perm> columns;  ///< The steps and, if they are directed, then their inverses.
  std::vector<Perm> symmetries;
  CoverLayout layout;
  Transversals top{};  ///< Of the levels before the cut.
  Shape shape{};       ///< Its number of buckets is a guess.
};

/// The memory of the space itself.
Integer symmetric_space_bytes(const Shape& shape);

/// Throws LimitError if the true number of buckets does not fit.
std::unique_ptr<Space> make_symmetric_space(SymmetricDesign design, const SpaceContext& context);

}  // namespace libgroup::detail::space::cover
