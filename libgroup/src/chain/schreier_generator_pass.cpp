#include "chain/schreier_generator_pass.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "chain/orbits.hpp"
#include "perm/factorisation.hpp"
#include "support/text.hpp"

namespace libgroup::detail::chain {
namespace {

// At each level they all fall into a given subgroup of index 2 with a chance of 2^-companions.
constexpr std::size_t companions = 8;

std::vector<Perm> draw_companions(const std::function<Perm()>& random_element) {
  std::vector<Perm> elements(companions);
  std::ranges::generate(elements, random_element);
  return elements;
}

bool is_closed(const Transversal& level, std::span<const Perm> elements) {
  return std::ranges::all_of(elements, [&](const Perm& element) { return level.keeps(element); });
}

// Each is multiplied by another, so together they generate what they did.
void shuffle_companions(std::vector<Perm>& elements, Random& random) {
  for (std::size_t i = 0; i < elements.size(); ++i) {
    const std::size_t other = (i + 1 + below(random, elements.size() - 1)) % elements.size();
    map_points(elements[i], elements[other].data());
  }
}

// An element that became a generator itself would be its own representative, and be lost.
Perm companions_product(std::span<const Perm> elements, Random& random) {
  Perm result = elements[below(random, elements.size())];
  for (std::size_t factors = 1 + below(random, 2); factors > 0; --factors)
    map_points(result, elements[below(random, elements.size())].data());
  return result;
}

// For each prime, the cycles of the element that are left in its power of that prime order.
std::map<std::uint64_t, std::vector<Point>> prime_power_supports(const Perm& element) {
  std::map<std::size_t, std::vector<Point>> by_length;
  for_each_cycle(element, [&](std::span<const Point> cycle) {
    std::vector<Point>& points = by_length[cycle.size()];
    points.insert(points.end(), cycle.begin(), cycle.end());
  });
  Factorisation order;
  std::map<std::uint64_t, std::vector<Point>> supports;
  for (const auto& [length, points] : by_length) {
    for (const auto& [prime, exponent] : factorise(length)) {
      std::vector<Point>& support = supports[prime];
      if (exponent > order[prime]) support.clear();
      order[prime] = std::max(order[prime], exponent);
      if (exponent == order[prime]) support.insert(support.end(), points.begin(), points.end());
    }
  }
  return supports;
}

}  // namespace

std::size_t schreier_generator_pass(Chain& chain, const std::function<Perm()>& random_element,
                                    Random& random, const Budget& budget) {
  std::vector<Perm> elements = draw_companions(random_element);
  std::size_t gained = 0;
  for (std::size_t i = 0;; ++i) {
    budget.check_stop();
    std::size_t orbit_size = 0;
    if (i == chain.length()) {
      // Finishing one block before the next keeps the stabilisers' generators few.
      const std::vector<Orbit> moved = moved_orbits(elements);
      if (moved.empty()) return gained;
      const Orbit& smallest = *std::ranges::min_element(moved, {}, &Orbit::size);
      chain.insert_level(i, smallest.front());
      orbit_size = smallest.size();
    }
    const Transversal& level = chain.level(i);
    while (level.size() != orbit_size && !is_closed(level, elements)) {
      // One generator alone would make a tree that is a path.
      std::vector<Perm> generators(orbit_size > 8 && level.size() == 1 ? 2 : 1);
      for (Perm& generator : generators) generator = companions_product(elements, random);
      std::erase_if(generators, [&](const Perm& generator) { return level.keeps(generator); });
      gained += generators.size();
      if (!generators.empty()) chain.add_generators(i, generators, budget);
    }
    for (Perm& element : elements) level.divide(element, element[level.base()]);
    shuffle_companions(elements, random);
  }
}

// A base meets the support of every conjugate of an element. If that support holds at most the
// share s of each orbit, then on average it holds at most that share of the base, which therefore
// has at least 1/s points.
void check_chain_fits(const Chain& chain, const std::function<Perm()>& random_element,
                      const Budget& budget) {
  // A level of such a pass has its positions, two generators and their inverses.
  std::size_t level_bytes = 5 * chain.degree() * sizeof(Point);
  for (std::size_t i = 0; i < chain.length(); ++i)
    level_bytes = std::min(level_bytes, chain.level(i).bytes());
  if (budget.memory() / level_bytes >= chain.degree()) return;

  const std::vector<Orbit> moved = moved_orbits(draw_companions(random_element));
  std::vector<Point> orbit_of(chain.degree(), no_point);
  for (Point i = 0; i < moved.size(); ++i) {
    for (const Point point : moved[i]) orbit_of[point] = i;
  }
  constexpr std::size_t most_points = std::size_t{1} << 25;  // a few tenths of a second
  std::size_t levels = 0;
  for (std::size_t tries = std::clamp<std::size_t>(most_points / chain.degree(), 8, 300); tries > 0;
       --tries) {
    budget.check_stop();
    for (const auto& [prime, support] : prime_power_supports(random_element())) {
      if (support.size() * levels >= chain.degree()) continue;
      std::map<Point, std::size_t> met;
      for (const Point point : support) ++met[orbit_of[point]];
      std::size_t least = SIZE_MAX;
      for (const auto& [orbit, points] : met)
        least = std::min(least, orbit == no_point ? 1 : moved[orbit].size() / points);
      levels = std::max(levels, least);
    }
    budget.require(Integer{levels} * level_bytes,
                   concat("a stabiliser chain of at least ", levels, " levels"));
  }
}

}  // namespace libgroup::detail::chain
