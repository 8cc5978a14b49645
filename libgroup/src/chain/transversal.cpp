#include "chain/transversal.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace libgroup::detail::chain {

Transversal::Transversal(Point base, std::size_t degree)
    : orbit_{base}, position_(degree, no_point), step_{nullptr} {
  position_[base] = 0;
}

Perm Transversal::representative(Point point) const {
  Perm result = identity(position_.size());
  divide(result, point);
  return inverse(result);
}

bool Transversal::keeps(const Perm& element) const {
  return std::ranges::all_of(orbit_, [&](Point point) { return contains(element[point]); });
}

void Transversal::add_generators(std::span<Perm> generators) {
  for (Perm& generator : generators)
    add_label(generators_.emplace_back(std::make_shared<const Perm>(std::move(generator))));
  flat_.reset();
  divisions_ = 0;
  regrow_tree();
}

void Transversal::regrow_tree() {
  // A path that is too long becomes a label, which multiplies the reach of short paths.
  for (Point deep = grow_tree(); deep != no_point; deep = grow_tree()) {
    add_label(std::make_shared<const Perm>(representative(deep)));
  }
}

void Transversal::add_label(const std::shared_ptr<const Perm>& label) {
  Perm undo = inverse(*label);
  if (undo == *label) {
    labels_.push_back({label, label});
    return;
  }
  const auto backward = std::make_shared<const Perm>(std::move(undo));
  labels_.push_back({label, backward});
  labels_.push_back({backward, label});
}

// Returns a point at which the tree got too deep, or no_point when it spans the orbit.
Point Transversal::grow_tree() {
  for (std::size_t i = 1; i < orbit_.size(); ++i) position_[orbit_[i]] = no_point;
  orbit_.resize(1);
  step_.resize(1);
  detours_ = 0;
  for (std::size_t begin = 0, depth = 0; begin < orbit_.size(); ++depth) {
    const std::size_t end = orbit_.size();
    if (depth > labels_.size() + std::bit_width(end) + 4) return orbit_.back();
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

void Transversal::expect_divisions(std::size_t count, std::size_t spare_bytes) {
  divisions_ += count;
  while (detours_ != 0 && speed_up(spare_bytes)) {
  }
}

bool Transversal::speed_up(std::size_t& spare_bytes) {
  // In multiplications. Writing a permutation to fresh memory costs about two more.
  const std::size_t wasted = divisions_ * detours_ / size();
  const std::size_t spare_perms = spare_bytes / (position_.size() * sizeof(Point));
  if (wasted > 3 * size() && size() <= spare_perms) {
    flatten();
    return true;
  }
  const std::size_t shortcuts = labels_.size() / 2 + 1;
  const std::size_t each = detours_ / size() + 8;
  if (wasted <= 3 * shortcuts * each || 2 * shortcuts > spare_perms || 16 * shortcuts >= size()) {
    return false;
  }
  spare_bytes -= 2 * shortcuts * position_.size() * sizeof(Point);
  add_shortcuts(shortcuts);
  return true;
}

void Transversal::add_shortcuts(std::size_t count) {
  std::vector<Perm> paths;  // to points spread over the deeper half
  for (std::size_t i = 0; i < count; ++i) {
    paths.push_back(representative(orbit_[size() - 1 - i * size() / (2 * count)]));
  }
  for (Perm& path : paths) add_label(std::make_shared<const Perm>(std::move(path)));
  regrow_tree();
}

void Transversal::flatten() {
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

std::size_t Transversal::bytes() const {
  const std::size_t permutations = 1 + labels_.size() + (flat_ ? size() : 0);
  return (permutations * position_.size() + size()) * sizeof(Point) + size() * sizeof(Point*);
}

}  // namespace libgroup::detail::chain
