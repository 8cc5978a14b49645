#include "group/equivalent_orbits.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>

namespace libgroup::detail::group {
namespace {

// For each point, a hash of the lengths of its cycles under each generator and running product.
// Corresponding points have equal hashes, so the hashes only ever rule a bijection out.
std::vector<std::uint64_t> point_hashes(std::span<const Perm> generators) {
  std::vector<std::uint64_t> hashes(generators.front().size());
  std::uint64_t salt = 0;
  const auto add = [&](const Perm& element) {
    ++salt;
    for_each_cycle(element, [&](std::span<const Point> cycle) {
      for (const Point point : cycle) {
        const std::uint64_t mixed =
            (hashes[point] ^ (salt << 32U) ^ cycle.size()) * 0x9E3779B97F4A7C15;
        hashes[point] = mixed ^ (mixed >> 29U);
      }
    });
  };
  Perm running = identity(hashes.size());
  for (const Perm& generator : generators) {
    add(generator);
    map_points(running, generator.data());
    add(running);
  }
  return hashes;
}

class Matcher {
 public:
  explicit Matcher(std::span<const Perm> generators)
      : generators_(generators),
        hashes_(point_hashes(generators)),
        partner_(hashes_.size(), no_point) {}

  [[nodiscard]] std::uint64_t hash(const chain::Orbit& orbit) const {
    std::uint64_t sum = 0;
    for (const Point point : orbit) sum += hashes_[point];
    return sum;
  }

  // `other` in the order of `original`, if the two orbits of one size are equivalent.
  std::optional<chain::Orbit> match(const chain::Orbit& original, const chain::Orbit& other) {
    std::unordered_map<std::uint64_t, std::size_t> frequency;
    for (const Point point : original) ++frequency[hashes_[point]];
    const Point anchor =
        *std::ranges::min_element(original, {}, [&](Point p) { return frequency[hashes_[p]]; });
    for (const Point candidate : other) {
      if (hashes_[candidate] != hashes_[anchor]) continue;
      std::optional<chain::Orbit> copy;
      if (extend(anchor, candidate)) map_points(copy.emplace(original), partner_.data());
      for (const Point point : queue_) partner_[point] = no_point;
      if (copy) return copy;
    }
    return std::nullopt;
  }

 private:
  // A map that commutes with the generators is onto an orbit, so here it is a bijection.
  bool extend(Point anchor, Point candidate) {
    partner_[anchor] = candidate;
    queue_.assign(1, anchor);
    for (std::size_t i = 0; i < queue_.size(); ++i) {
      for (const Perm& generator : generators_) {
        const Point image = generator[queue_[i]];
        const Point wanted = generator[partner_[queue_[i]]];
        if (partner_[image] == wanted) continue;
        if (partner_[image] != no_point) return false;
        partner_[image] = wanted;
        queue_.push_back(image);
      }
    }
    return true;
  }

  std::span<const Perm> generators_;
  std::vector<std::uint64_t> hashes_;
  std::vector<Point> partner_;
  std::vector<Point> queue_;
};

}  // namespace

std::vector<OrbitClass> orbit_classes(std::span<const Perm> generators) {
  std::vector<chain::Orbit> all = chain::moved_orbits(generators);
  std::vector<OrbitClass> classes;
  if (all.size() == 1) classes.push_back({std::move(all.front()), {}});
  if (all.size() <= 1) return classes;

  Matcher matcher{generators};
  std::map<std::pair<std::size_t, std::uint64_t>, std::vector<std::size_t>> alike;
  for (chain::Orbit& orbit : all) {
    std::vector<std::size_t>& candidates = alike[{orbit.size(), matcher.hash(orbit)}];
    const bool is_copy = std::ranges::any_of(candidates, [&](std::size_t index) {
      std::optional<chain::Orbit> copy = matcher.match(classes[index].original, orbit);
      if (copy) classes[index].copies.push_back(std::move(*copy));
      return copy.has_value();
    });
    if (is_copy) continue;
    candidates.push_back(classes.size());
    classes.push_back({std::move(orbit), {}});
  }
  return classes;
}

}  // namespace libgroup::detail::group
