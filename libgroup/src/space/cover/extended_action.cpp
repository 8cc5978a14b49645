#include "space/cover/extended_action.hpp"

#include <algorithm>
#include <utility>

namespace libgroup::detail::space::cover {

ExtendedAction::ExtendedAction(std::size_t points, std::vector<std::vector<Point>> blocks,
                               bool sides)
    : points_(points), blocks_(std::move(blocks)), sides_(sides) {
  for (const std::vector<Point>& block : blocks_) numbers_.emplace(block, points + numbers_.size());
}

Perm ExtendedAction::extend(Perm perm, bool odd) const {
  for (const std::vector<Point>& block : blocks_) {
    std::vector<Point> image = product(block, perm);
    std::ranges::sort(image);
    perm.push_back(numbers_.at(image));
  }
  if (sides_) append(perm, odd ? Perm{1, 0} : Perm{0, 1});
  return perm;
}

}  // namespace libgroup::detail::space::cover
