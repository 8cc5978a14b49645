// A group's action on its points, on some of its blocks, and perhaps on the two sides of its Cayley
// graph. The kernels of those actions then become stabilisers of points.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "perm/perm.hpp"
#include "support/record.hpp"

namespace libgroup::detail::space::cover {

class ExtendedAction {
 public:
  /// The points come first, then the blocks in this order, then the sides.
  ExtendedAction(std::size_t points, std::vector<std::vector<Point>> blocks, bool sides);

  [[nodiscard]] std::size_t points() const { return points_; }
  [[nodiscard]] std::size_t degree() const { return points_ + blocks_.size() + (sides_ ? 2 : 0); }
  [[nodiscard]] const std::vector<std::vector<Point>>& blocks() const { return blocks_; }

  /// Requires a permutation that permutes the blocks. An `odd` one swaps the sides.
  [[nodiscard]] Perm extend(Perm perm, bool odd) const;

 private:
  std::size_t points_;
  std::vector<std::vector<Point>> blocks_;  // each in increasing order
  bool sides_;
  std::map<std::vector<Point>, Point> numbers_;
};

}  // namespace libgroup::detail::space::cover
