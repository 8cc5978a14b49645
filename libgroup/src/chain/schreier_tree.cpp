#include "chain/schreier_tree.hpp"

#include <algorithm>
#include <bit>

namespace libgroup::detail::chain {

SchreierTree::SchreierTree(Point base, std::size_t degree)
    : orbit_{base}, position_(degree, no_point), step_{nullptr} {
  position_[base] = 0;
}

Perm SchreierTree::representative(Point point) const {
  Perm result = identity(position_.size());
  divide(result, point);
  return inverse(result);
}

void SchreierTree::multiply(std::span<Point> images, Point point) const {
  if (flat_) return map_points(images, representative(point).data());
  const std::vector<std::size_t> path = path_to_base(point);
  for (auto label = path.rbegin(); label != path.rend(); ++label)
    map_points(images, labels_[*label].backward->data());
}

bool SchreierTree::keeps(const Perm& element) const {
  return std::ranges::all_of(orbit_, [&](Point point) { return contains(element[point]); });
}

std::vector<std::size_t> SchreierTree::path_to_base(Point point) const {
  assert(contains(point) && !flat_);
  std::vector<std::size_t> path;
  for (; point != base(); point = step_[position_[point]][point]) {
    const auto label = std::ranges::find(labels_, step_[position_[point]],
                                         [](const Label& each) { return each.forward->data(); });
    path.push_back(static_cast<std::size_t>(label - labels_.begin()));
  }
  return path;
}

void SchreierTree::add_label(const SharedPerm& label) {
  Perm undo = inverse(*label);
  if (undo == *label) {
    labels_.push_back({label, label});
    return;
  }
  const auto backward = std::make_shared<const Perm>(std::move(undo));
  labels_.push_back({label, backward});
  labels_.push_back({backward, label});
}

Point SchreierTree::grow(std::size_t slack) {
  flat_.reset();
  for (std::size_t i = 1; i < orbit_.size(); ++i) position_[orbit_[i]] = no_point;
  orbit_.resize(1);
  step_.resize(1);
  detours_ = 0;
  for (std::size_t begin = 0, depth = 0; begin < orbit_.size(); ++depth) {
    const std::size_t end = orbit_.size();
    if (depth > slack + std::bit_width(end)) return orbit_.back();
    for (const Label& label : labels_) {
      const Perm& forward = *label.forward;
      for (std::size_t i = begin; i < end; ++i) {
        const Point image = forward[orbit_[i]];
        if (contains(image)) continue;
        position_[image] = static_cast<Point>(orbit_.size());
        orbit_.push_back(image);
        step_.push_back(label.backward->data());
      }
    }
    detours_ += depth * (orbit_.size() - end);
    begin = end;
  }
  return no_point;
}

void SchreierTree::flatten() {
  const std::size_t degree = position_.size();
  auto flat = std::make_shared<std::vector<Point>>(identity(degree));
  flat->resize(size() * degree);
  for (std::size_t i = 1; i < size(); ++i) {
    const Point* const step = step_[i];
    const Point* const parent = flat->data() + position_[step[orbit_[i]]] * degree;
    Point* const path = flat->data() + i * degree;
    for (std::size_t point = 0; point < degree; ++point) path[point] = parent[step[point]];
    step_[i] = path;
  }
  flat_ = std::move(flat);
  detours_ = 0;
}

std::size_t SchreierTree::bytes() const {
  const std::size_t permutations = 1 + labels_.size() + (flat_ ? size() : 0);
  return (permutations * position_.size() + size()) * sizeof(Point) + size() * sizeof(Point*);
}

}  // namespace libgroup::detail::chain
