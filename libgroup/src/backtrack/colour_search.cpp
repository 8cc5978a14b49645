#include "backtrack/colour_search.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "chain/schreier_sims.hpp"
#include "perm/factorisation.hpp"
#include "support/union_find.hpp"

namespace libgroup::detail::backtrack {
namespace {

// Rare colours first: their points have the fewest images to try.
chain::Chain rebase(const chain::Chain& group, const Colouring& colours, Random& random,
                    const Budget& budget) {
  std::map<std::uint32_t, std::size_t> frequency;
  for (const std::uint32_t colour : colours) ++frequency[colour];
  Perm points = identity(colours.size());
  std::ranges::stable_sort(points, {}, [&](Point p) {
    return std::pair{frequency[colours[p]], colours[p]};
  });
  return *chain::chain_in_order(group, points, random, budget);
}

// Colourings with the same colours on each orbit have equal sums. Unequal sums prove a mismatch,
// and nothing rests on equal ones.
std::uint64_t checksum(const Colouring& colours, const std::vector<std::uint64_t>& weights) {
  std::uint64_t sum = 0;
  for (std::size_t point = 0; point < colours.size(); ++point) {
    const std::uint64_t mixed = (weights[point] + colours[point]) * 0x9E3779B97F4A7C15;
    sum += (mixed ^ (mixed >> 31U)) * mixed;
  }
  return sum;
}

}  // namespace

ColourSearch::ColourSearch(const chain::ProvenChain& group, Colouring colours, Random& random,
                           const Budget& budget)
    : colours_(std::move(colours)),
      budget_(budget),
      chain_(rebase(*group, colours_, random, budget)),
      orbit_weights_(chain_.length() + 1),
      checksums_(chain_.length() + 1) {
  const std::size_t degree = chain_.degree();
  std::vector<std::uint64_t> weights(degree);
  for (std::uint64_t& weight : weights) weight = random();
  UnionFind orbits{degree};
  for (std::size_t level = chain_.length() + 1; level-- > 0;) {
    if (level < chain_.length()) {
      for (const auto& generator : chain_.level(level).generators()) {
        for (Point point = 0; point < degree; ++point) orbits.unite(point, (*generator)[point]);
      }
    }
    for (Point point = 0; point < degree; ++point) {
      orbit_weights_[level].push_back(weights[orbits.find(point)]);
    }
    checksums_[level] = checksum(colours_, orbit_weights_[level]);
  }
}

bool ColourSearch::orbits_match(const Colouring& target, std::size_t level) const {
  return checksum(target, orbit_weights_[level]) == checksums_[level];
}

// An element of the level's group that takes the colours to the target.
std::optional<Perm> ColourSearch::search(const Colouring& target, std::size_t level) const {
  if (target == colours_) return identity(chain_.degree());
  if (level == chain_.length() || !orbits_match(target, level)) return std::nullopt;
  budget_.check_stop();
  for (const Point image : chain_.level(level).orbit()) {
    if (auto found = search_from(target, level, image)) return found;
  }
  return std::nullopt;
}

// The same, among those that take the level's base point to `image`.
std::optional<Perm> ColourSearch::search_from(const Colouring& target, std::size_t level,
                                              Point image) const {
  if (target[image] != colours_[chain_.level(level).base()]) return std::nullopt;
  const Perm representative = chain_.level(level).representative(image);
  std::optional<Perm> found = search(product(representative, target), level + 1);
  if (found) map_points(*found, representative.data());
  return found;
}

std::optional<Perm> ColourSearch::transporter(const Colouring& target) const {
  return search(target, 0);
}

Subgroup ColourSearch::stabiliser() const {
  Subgroup result;
  UnionFind orbits{chain_.degree()};  // of the stabiliser found so far
  for (std::size_t level = chain_.length(); level-- > 0;) {
    const Point base = chain_.level(level).base();
    std::vector<Point> failed;
    for (const Point image : chain_.level(level).orbit()) {
      const auto same_orbit = [&](Point other) { return orbits.find(other) == orbits.find(image); };
      if (colours_[image] != colours_[base] || same_orbit(base) ||
          std::ranges::any_of(failed, same_orbit)) {
        continue;
      }
      std::optional<Perm> found = search_from(colours_, level, image);
      if (!found) {
        failed.push_back(image);
        continue;
      }
      for (Point point = 0; point < found->size(); ++point) orbits.unite(point, (*found)[point]);
      result.generators.push_back(std::move(*found));
    }
    multiply(result.order, factorise(orbits.class_size(base)));
  }
  return result;
}

}  // namespace libgroup::detail::backtrack
