// A Cayley graph with just one block for each class of symmetric ones.
//
// The symmetries normalise the steps, H and K, so they take blocks to blocks and words to words. A
// neighbour is then a stored block, conjugated. A block that is its own image is kept whole, so
// every stored state has its true depth, and counts only need a weight for each block.
#pragma once

#include <memory>
#include <vector>

#include "space/cover/coset_classes.hpp"
#include "space/cover/cover_plan.hpp"
#include "space/cover/extended_action.hpp"

namespace libgroup::detail {

/// All permutations but the root are on the extended points.
struct SymmetricDesign {
  Extension extension;
  Perm root;
  std::vector<Perm> columns;  ///< The steps and, if they are directed, then their inverses.
  std::vector<Perm> symmetries;
  CoverLayout layout;
  Transversals top{};  ///< Of the levels before the cut.
  Shape shape{};       ///< Its number of blocks is a guess.
};

/// The memory of the space itself.
Integer symmetric_space_bytes(const Shape& shape);

/// Throws LimitError if the true number of blocks does not fit.
std::unique_ptr<Space> make_symmetric_space(SymmetricDesign design, const SpaceContext& context);

}  // namespace libgroup::detail
