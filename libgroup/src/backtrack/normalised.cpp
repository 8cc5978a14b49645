#include "backtrack/normalised.hpp"

#include <algorithm>
#include <utility>

namespace libgroup::detail::backtrack {
namespace {

std::vector<Point> shuffled(std::vector<Point> points, Random& random) {
  for (std::size_t j = 1; j < points.size(); ++j)
    std::swap(points[j], points[below(random, j + 1)]);
  return points;
}

}  // namespace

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
  bool all_known = is_base_;
  for (const Perm& generator : generators_) {
    const std::vector<Point> image = product(base_, generator);
    const bool known = is_base_ && std::ranges::all_of(image, is_alone);
    if (known) probes.push_back({coloured(base_), coloured(image), true});
    all_known = all_known && known;
  }
  for (int i = 0; i < other_tuples && is_base_ && !all_known && alone.size() > 1; ++i) {
    std::vector<Point> tuple = shuffled(alone, random);
    keep_moved(tuple);
    probes.push_back({coloured(tuple)});
  }
  if (patience_ == 0 || all_known || alone.size() < 2) return probes;
  Colours trial = colours;
  apply(probes, trial);
  for (std::size_t idle = 0, count = ColourCells{trial}.count();
       idle < patience_ && count < colours.size();) {
    Probe probe = random_pairing(alone, 1 + idle / 4, colours, random);
    Colours next = trial;
    apply(probe, colours, cells, next);
    const std::size_t finer = ColourCells{next}.count();
    if (finer <= count) {
      ++idle;
      continue;
    }
    idle = 0;
    count = finer;
    trial = std::move(next);
    probes.push_back(std::move(probe));
  }
  return probes;
}

// A tuple, and an image of it under H, for as long as that can be found among those vertices.
Normalised::Probe Normalised::random_pairing(std::vector<Point> alone, std::size_t length,
                                             const Colours& colours, Random& random) {
  Perm undo = identity(chain_->degree());
  Perm undo_image = undo;
  chain::OrbitTree::Node* node = &tree_.root();
  Probe probe;
  alone = shuffled(std::move(alone), random);
  for (const Point point : alone) {
    if (probe.tuple.size() == length) break;
    if (!node->moves(undo[point])) continue;
    std::vector<Point> images = alone;
    std::erase_if(images, [&](Point other) {
      return node->least()[undo_image[other]] != node->least()[undo[point]];
    });
    if (images.empty()) continue;
    const Point image = images[below(random, images.size())];
    node = &tree_.child(*node, undo[point]);
    node->divide(undo, undo[point]);
    node->divide(undo_image, undo_image[image]);
    probe.tuple.push_back(colours[point]);
    probe.image.push_back(colours[image]);
  }
  return probe;
}

bool Normalised::apply(std::span<const Probe> probes, Colours& colours) {
  const Colours before = colours;
  const ColourCells cells{before};
  return std::ranges::all_of(
      probes, [&](const Probe& probe) { return apply(probe, before, cells, colours); });
}

bool Normalised::apply(const Probe& probe, const Colours& before, const ColourCells& cells,
                       Colours& colours) {
  Perm undo;
  // For each start of a tuple, the orbits of its stabiliser, named alike for all its images.
  std::vector<Perm> orbits;
  const auto follow = [&](const Colours& tuple) {
    std::vector<Point> points;
    for (const Colour colour : tuple) points.push_back(cells.find(before, colour));
    const auto note = [&](const chain::OrbitTree::Node& node) {
      if (!probe.is_base && !(probe.image.empty() && node.is_trivial()))
        orbits.push_back(product(undo, node.least()));
    };
    if (std::ranges::count(points, no_point) > 0 || walk(points, undo, note) == nullptr)
      return std::vector<Point>{no_point};
    return product(std::move(points), undo);
  };
  const std::vector<Point> least = follow(probe.tuple);
  if (!least.empty() && least.front() == no_point) return false;
  if (probe.image.empty()) {
    for (const Perm& each : orbits) spread_within(each, colours);
    return true;
  }
  const Perm forth = undo;
  if (follow(probe.image) != least) return false;
  if (probe.is_base) {
    const Perm element = product(forth, inverse(undo));
    std::size_t longest = 1;
    for_each_cycle(element, [&](auto cycle) { longest = std::max(longest, cycle.size()); });
    spread_along(element, longest - 1, colours);
    return true;
  }
  for (std::size_t i = 0, starts = orbits.size() / 2; i < starts; ++i) {
    spread_between(orbits[i], orbits[starts + i], colours);
    spread_between(orbits[starts + i], orbits[i], colours);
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
