#include "group/giants.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <set>

#include "chain/product_replacement.hpp"
#include "perm/factorisation.hpp"

namespace libgroup::detail::group {
namespace {

constexpr std::size_t least_giant = 8;  // the least degree with a prime in Jordan's range

// Longest first.
std::vector<std::size_t> cycle_lengths(const Perm& element, const chain::Orbit& orbit,
                                       std::vector<char>& seen) {
  std::vector<std::size_t> lengths;
  for (const Point start : orbit) {
    std::size_t length = 0;
    for (Point point = start; seen[point] == 0; point = element[point], ++length) seen[point] = 1;
    if (length != 0) lengths.push_back(length);
  }
  for (const Point point : orbit) seen[point] = 0;
  std::ranges::sort(lengths, std::greater{});
  return lengths;
}

// Two equal cycles that are long or the longest, or hardly any cycles. That holds for about 1 in 8
// elements of a giant at most, and in other groups it is the rule.
bool is_orderly(std::span<const std::size_t> lengths, std::size_t points) {
  const auto equal = std::ranges::adjacent_find(lengths);
  return (points >= 2000 && lengths.size() <= 3) ||
         (equal != lengths.end() && (equal == lengths.begin() || *equal >= 12));
}

std::vector<bool> induce_giants(std::span<const OrbitClass> classes,
                                chain::ProductReplacement& source, std::vector<char>& seen,
                                const Budget& budget) {
  std::vector<bool> giant(classes.size());
  std::vector<std::size_t> ties(classes.size());
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    if (classes[i].original.size() >= least_giant) open.push_back(i);
  }
  for (std::size_t tries = 1; !open.empty(); ++tries) {
    budget.check_stop();
    const Perm& element = source.next();
    std::erase_if(open, [&](std::size_t i) {
      const std::size_t size = classes[i].original.size();
      const std::vector<std::size_t> lengths = cycle_lengths(element, classes[i].original, seen);
      giant[i] = 2 * lengths[0] > size && lengths[0] + 3 <= size && is_prime(lengths[0]);
      // About 1 in log2(size) elements of a giant has Jordan's cycle, and few are orderly.
      if (is_orderly(lengths, size)) ++ties[i];
      return giant[i] || 2 * ties[i] > tries + 12 || tries > 24 * std::bit_width(size);
    });
  }
  return giant;
}

// The giants for which no element turned up that moves them and fixes the other orbits. A power
// of an element is one if it has a cycle whose length does not divide its order on those.
std::vector<std::size_t> maybe_tied(std::span<const OrbitClass> classes,
                                    const std::vector<bool>& giant,
                                    chain::ProductReplacement& source, std::vector<char>& seen) {
  constexpr int tries = 100;
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    if (giant[i]) open.push_back(i);
  }
  if (open.size() == classes.size()) return {};
  for (int i = 0; i < tries && !open.empty(); ++i) {
    const Perm& element = source.next();
    std::set<std::size_t> others;
    for (std::size_t j = 0; j < classes.size(); ++j) {
      if (giant[j]) continue;
      const auto lengths = cycle_lengths(element, classes[j].original, seen);
      others.insert(lengths.begin(), lengths.end());
    }
    Integer order = 1;
    for (const std::size_t length : others) order = lcm(order, Integer{length});
    std::erase_if(open, [&](std::size_t j) {
      return std::ranges::any_of(cycle_lengths(element, classes[j].original, seen),
                                 [&](std::size_t length) { return order % length != 0; });
    });
  }
  return open;
}

}  // namespace

std::vector<bool> find_giants(std::span<const Perm> generators, std::span<const OrbitClass> classes,
                              Random& random, const Budget& budget) {
  const bool hopeless = std::ranges::all_of(
      classes, [](const OrbitClass& orbit) { return orbit.original.size() < least_giant; });
  if (hopeless || generators.size() < 2) return std::vector<bool>(classes.size());

  chain::ProductReplacement source{generators, random};
  std::vector<char> seen(generators.front().size());
  std::vector<bool> giant = induce_giants(classes, source, seen, budget);
  for (;;) {
    budget.check_stop();
    const std::vector<std::size_t> tied = maybe_tied(classes, giant, source, seen);
    if (tied.empty()) return giant;
    for (const std::size_t i : tied) giant[i] = false;
  }
}

}  // namespace libgroup::detail::group
