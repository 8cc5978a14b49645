#include "chain/verify_shortcuts.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "chain/orbits.hpp"
#include "chain/verify_level.hpp"
#include "support/union_find.hpp"

namespace libgroup::detail::chain {
namespace {

bool is_regular(const Transversal& level, std::span<const Perm> generators, const Budget& budget) {
  const std::size_t degree = generators.front().size();
  Perm map(degree);
  const auto commutes = [&](Point target) {
    budget.check_stop();
    for (const Point point : level.orbit()) map[point] = no_point;
    map[level.base()] = target;
    Orbit queue{level.base()};
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const Perm& generator : generators) {
        const Point wanted = generator[map[queue[i]]];
        const Point known = std::exchange(map[generator[queue[i]]], wanted);
        if (known == no_point) queue.push_back(generator[queue[i]]);
        if (known != no_point && known != wanted) return false;
      }
    }
    return true;
  };
  UnionFind reached{degree};
  for (const Point target : level.orbit()) {
    if (reached.find(target) == reached.find(level.base())) continue;
    if (!commutes(target)) return false;
    for (const Point point : level.orbit()) reached.unite(point, map[point]);
  }
  // The stabiliser is normal now, so it fixes a whole orbit if it fixes one point.
  return std::ranges::all_of(moved_orbits(generators), [&](const Orbit& orbit) {
    return level.contains(orbit.front()) || commutes(orbit.front());
  });
}

// The longest of the base point's cycles under a few representatives, backwards.
Orbit long_cycle(const Transversal& level, std::span<const Point> fixed, Random& random) {
  Orbit best;
  for (int tries = 0; tries < 12 && best.size() <= fixed.size(); ++tries) {
    const Point target = fixed[below(random, fixed.size())];
    Orbit cycle;
    for (Point point = level.base(); cycle.empty() || point != level.base();
         level.divide({&point, 1}, target))
      cycle.push_back(point);
    if (cycle.size() > best.size()) best = std::move(cycle);
  }
  return best;
}

// The images of a block, one after the other, unless two overlap.
std::optional<Orbit> block_images(Orbit members, std::span<const Perm> generators, Perm& block_of) {
  const std::size_t size = members.size();
  for (const Point point : members) block_of[point] = 0;
  for (std::size_t first = 0; first < members.size(); first += size) {
    for (const Perm& generator : generators) {
      const Point known = block_of[generator[members[first]]];
      const auto next = static_cast<Point>(members.size() / size);
      for (std::size_t i = first; i < first + size; ++i) {
        const Point image = generator[members[i]];
        if (block_of[image] != known) return std::nullopt;
        if (known == no_point) block_of[members.emplace_back(image)] = next;
      }
    }
  }
  return members;
}

bool is_verified_on_blocks(const Chain& chain, std::size_t level, std::span<const Perm> subgroup,
                           std::span<const Perm> generators, Random& random, const Budget& budget) {
  const Transversal& top = chain.level(level);
  Orbit fixed = top.orbit();
  std::erase_if(fixed, [&](Point point) {
    return point == top.base() ||
           std::ranges::any_of(subgroup, [&](const Perm& each) { return each[point] != point; });
  });
  if (fixed.empty()) return false;
  const Orbit cycle = long_cycle(top, fixed, random);
  // Blocks of a few points would save less than a new chain costs.
  if (cycle.size() < 6) return false;
  const Perm turn = top.representative(cycle.back());
  const auto is_below = [&](Perm element) { return chain.contains(std::move(element), level + 1); };
  if (!is_below(power(turn, std::ssize(cycle))) ||
      !std::ranges::all_of(subgroup,
                           [&](const Perm& each) { return is_below(conjugate(each, turn)); }))
    return false;
  Perm block_of(chain.degree(), no_point);
  const std::optional<Orbit> members = block_images(cycle, generators, block_of);
  if (!members) return false;

  // The same group, with one more point for each block, and the first of those as a base point.
  const auto first_block = static_cast<Point>(chain.degree());
  Chain finer{chain.degree() + members->size() / cycle.size()};
  const auto add_level = [&](Point base, std::vector<Perm> own) {
    for (Perm& generator : own) {
      for (std::size_t i = 0; i < members->size(); i += cycle.size())
        generator.push_back(first_block + block_of[generator[(*members)[i]]]);
    }
    finer.insert_level(finer.length(), base);
    finer.add_generators(finer.length() - 1, own, budget);
  };
  for (std::size_t i = level; i < chain.length(); ++i) {
    std::vector<Perm> own;
    for (const SharedPerm& generator : chain.level(i).generators()) own.push_back(*generator);
    add_level(i == level ? first_block : chain.level(i).base(), std::move(own));
    if (i == level) add_level(top.base(), {turn});
  }
  finer.close_orbits(budget);
  return finer.order() == chain.order(level) &&
         (is_quickly_verified(finer, 0, random, budget) || !verify_level(finer, 0, random, budget));
}

}  // namespace

bool is_quickly_verified(const Chain& chain, std::size_t level, Random& random,
                         const Budget& budget) {
  constexpr std::size_t long_orbit = 64;
  const Transversal& top = chain.level(level);
  if (top.size() < long_orbit) return false;
  const std::vector<Perm> subgroup = chain.few_generators(level + 1);
  std::vector<Perm> generators = subgroup;
  for (const SharedPerm& generator : top.generators()) generators.push_back(*generator);
  if (subgroup.empty()) return is_regular(top, generators, budget);
  return is_verified_on_blocks(chain, level, subgroup, generators, random, budget);
}

}  // namespace libgroup::detail::chain
