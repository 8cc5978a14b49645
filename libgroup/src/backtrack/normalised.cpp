#include "backtrack/normalised.hpp"

#include <algorithm>
#include <utility>

namespace libgroup::detail::backtrack {

Normalised::Normalised(chain::SharedChain chain, Random& random, const Budget& budget)
    : chain_(chain),
      generators_(chain::small_generating_set(*chain, random, budget)),
      tree_(std::move(chain), budget) {}

// Takes the tuple to its least image by `undo`, and shows `visit` each stabiliser on the way. Null
// if one of those fixes the next point.
template <class Visit>
const chain::OrbitTree::Node* Normalised::walk(std::span<const Point> tuple, Perm& undo,
                                               const Visit& visit) {
  undo = identity(chain_->degree());
  chain::OrbitTree::Node* node = &tree_.root();
  for (const Point point : tuple) {
    visit(*node);
    const Point image = undo[point];
    if (!node->moves(image)) return nullptr;
    node = &tree_.child(*node, image);
    node->divide(undo, image);
  }
  visit(*node);
  return node;
}

// Drops each point that the stabiliser of the earlier ones fixes. Returns whether a base is left.
bool Normalised::keep_moved(std::vector<Point>& tuple) {
  Perm undo = identity(chain_->degree());
  chain::OrbitTree::Node* node = &tree_.root();
  std::vector<Point> kept;
  for (const Point point : tuple) {
    const Point image = undo[point];
    if (!node->moves(image)) continue;
    kept.push_back(point);
    node = &tree_.child(*node, image);
    node->divide(undo, image);
  }
  tuple = std::move(kept);
  return node->is_trivial();
}

std::vector<Normalised::Probe> Normalised::plan(const Colours& colours, const ColourCells& cells,
                                                Random& random) {
  constexpr int other_tuples = 3;
  const auto coloured = [&](const std::vector<Point>& tuple) {
    Colours result;
    for (const Point point : tuple) result.push_back(colours[point]);
    return result;
  };
  const auto is_alone = [&](Point point) { return cells.size(point) == 1; };
  std::vector<Point> alone = identity(colours.size());
  std::erase_if(alone, [&](Point point) { return !is_alone(point); });
  base_.insert(base_.end(), alone.begin(), alone.end());
  is_base_ = keep_moved(base_);
  std::vector<Probe> probes{{coloured(base_)}};
  if (!is_base_) return probes;
  bool all_known = true;
  for (const Perm& generator : generators_) {
    const std::vector<Point> image = product(base_, generator);
    const bool known = std::ranges::all_of(image, is_alone);
    if (known) probes.push_back({coloured(base_), coloured(image)});
    all_known = all_known && known;
  }
  for (int i = 0; i < other_tuples && !all_known && alone.size() > 1; ++i) {
    std::vector<Point> tuple = alone;
    for (std::size_t j = 1; j < tuple.size(); ++j) std::swap(tuple[j], tuple[below(random, j + 1)]);
    keep_moved(tuple);
    probes.push_back({coloured(tuple)});
  }
  return probes;
}

bool Normalised::apply(std::span<const Probe> probes, Colours& colours) {
  const Colours before = colours;
  const ColourCells cells{before};
  Perm undo;
  const auto follow = [&](const Colours& tuple, const auto& visit) {
    std::vector<Point> points;
    for (const Colour colour : tuple) points.push_back(cells.find(before, colour));
    return std::ranges::count(points, no_point) == 0 && walk(points, undo, visit) != nullptr;
  };
  for (const Probe& probe : probes) {
    if (probe.image.empty()) {
      const auto spread = [&](const chain::OrbitTree::Node& node) {
        if (!node.is_trivial()) spread_within(product(undo, node.least()), colours);
      };
      if (!follow(probe.tuple, spread)) return false;
      continue;
    }
    const auto pass = [](const chain::OrbitTree::Node& /*node*/) {};
    if (!follow(probe.image, pass)) return false;
    const Perm back = inverse(undo);
    if (!follow(probe.tuple, pass)) return false;
    const Perm element = product(undo, back);
    std::size_t longest = 1;
    for_each_cycle(element, [&](auto cycle) { longest = std::max(longest, cycle.size()); });
    spread_along(element, longest - 1, colours);
  }
  return true;
}

Point Normalised::wanted(const ColourCells& cells) const {
  for (const Perm& generator : generators_) {
    for (const Point point : base_) {
      if (is_base_ && cells.size(generator[point]) > 1) return generator[point];
    }
  }
  return no_point;
}

bool Normalised::accepts(const Perm& map) const {
  return std::ranges::all_of(generators_, [&](const Perm& generator) {
    return chain_->contains(conjugate(generator, map));
  });
}

}  // namespace libgroup::detail::backtrack
