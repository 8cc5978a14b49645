#include "group/blocks.hpp"

#include <algorithm>
#include <utility>

#include "chain/orbits.hpp"
#include "chain/product_replacement.hpp"
#include "chain/transversal.hpp"
#include "perm/factorisation.hpp"
#include "support/union_find.hpp"

namespace libgroup::detail::group {
namespace {

// The finest system with 0 and `partner` in one block, unless its blocks exceed `largest` points.
std::optional<BlockSystem> join(std::span<const Perm> generators, Point partner,
                                std::size_t largest) {
  const std::size_t degree = generators.front().size();
  UnionFind blocks{degree};
  blocks.unite(0, partner);
  std::vector<std::pair<Point, Point>> joined{{0, partner}};
  for (std::size_t i = 0; i < joined.size(); ++i) {
    const auto [x, y] = joined[i];
    for (const Perm& generator : generators) {
      if (!blocks.unite(generator[x], generator[y])) continue;
      if (blocks.class_size(generator[x]) > largest) return std::nullopt;
      joined.emplace_back(generator[x], generator[y]);
    }
  }
  BlockSystem system{std::vector<Point>(degree, no_point), 0};
  for (Point point = 0; point < degree; ++point) {
    Point& number = system.block_of[blocks.find(point)];
    if (number == no_point) number = static_cast<Point>(system.count++);
    system.block_of[point] = number;
  }
  return system;
}

// Points that the stabiliser of 0 exchanges lie in the same blocks through 0, so one point for
// each orbit of any subgroup of it will do. Shortest orbits first, as they make the least blocks.
// Each minimal block through 0 meets one of those returned.
std::vector<chain::Orbit> suborbits(std::span<const Perm> generators, Random& random) {
  constexpr int stabiliser_elements = 8;
  const std::size_t degree = generators.front().size();
  if (degree < 4 || is_prime(degree)) return {};
  chain::ProductReplacement source{generators, random};
  chain::Transversal tree{0, degree};
  std::vector<Perm> stabiliser;
  while (stabiliser.size() < stabiliser_elements || tree.size() < degree) {
    Perm element = source.next();
    if (tree.contains(element[0]) && stabiliser.size() < stabiliser_elements) {
      tree.divide(element, element[0]);
      stabiliser.push_back(std::move(element));
    } else {
      tree.add_generators({&element, 1});
    }
  }
  std::vector<chain::Orbit> result = chain::orbits(stabiliser, identity(degree), degree);
  result.erase(result.begin());
  std::ranges::stable_sort(result, {}, &chain::Orbit::size);

  // A block through 0 and b holds the whole cycle of 0 under any element that takes 0 to b. If that
  // meets an earlier suborbit, the block is not minimal, or it is that suborbit's too.
  std::vector<bool> earlier(degree);
  std::vector<chain::Orbit> kept;
  std::erase_if(stabiliser, [](const Perm& element) { return is_identity(element); });
  stabiliser.insert(stabiliser.begin(), identity(degree));
  for (chain::Orbit& suborbit : result) {
    const bool is_new = std::ranges::all_of(stabiliser, [&](const Perm& twist) {
      Point point = 0;
      do {
        tree.divide({&point, 1}, suborbit.front());
        point = twist[point];
      } while (point != 0 && !earlier[point]);
      return point == 0;
    });
    for (const Point member : suborbit) earlier[member] = true;
    if (is_new) kept.push_back(std::move(suborbit));
  }
  return kept;
}

}  // namespace

std::optional<BlockSystem> minimal_blocks(std::span<const Perm> generators, Effort effort,
                                          Random& random, const Budget& budget) {
  constexpr std::size_t quick_pairs = 64;
  if (generators.empty()) return std::nullopt;
  const std::size_t degree = generators.front().size();
  std::optional<BlockSystem> best;
  std::size_t largest = degree / 2;
  std::size_t pairs = 0;
  for (const chain::Orbit& suborbit : suborbits(generators, random)) {
    if (suborbit.size() >= largest || (effort == Effort::quick && ++pairs > quick_pairs)) break;
    budget.check_stop();
    if (auto system = join(generators, suborbit.front(), largest)) {
      // The next smaller size that a block can have.
      for (largest = degree / system->count - 1; degree % largest != 0;) --largest;
      best = std::move(system);
    }
  }
  return best;
}

std::vector<BlockSystem> all_minimal_blocks(std::span<const Perm> generators, Random& random,
                                            const Budget& budget) {
  if (generators.empty()) return {};
  const std::size_t degree = generators.front().size();
  std::vector<std::vector<Point>> blocks;  // the least block through 0 and each suborbit
  for (const chain::Orbit& suborbit : suborbits(generators, random)) {
    budget.check_stop();
    const auto system = join(generators, suborbit.front(), degree / 2);
    if (!system) continue;
    std::vector<Point> block;
    for (Point point = 0; point < degree; ++point) {
      if (system->block_of[point] == 0) block.push_back(point);
    }
    const auto holds = [](const auto& outer, const auto& inner) {
      return std::ranges::binary_search(outer, inner[1]) && std::ranges::includes(outer, inner);
    };
    if (std::ranges::any_of(blocks, [&](const auto& other) { return holds(block, other); }))
      continue;
    std::erase_if(blocks, [&](const auto& other) { return holds(other, block); });
    blocks.push_back(std::move(block));
    check_storage(blocks.size(), degree);
  }
  std::ranges::sort(blocks);
  std::vector<BlockSystem> systems;
  systems.reserve(blocks.size());
  for (const auto& block : blocks) systems.push_back(join(generators, block[1], degree).value());
  return systems;
}

std::vector<Perm> act_on_blocks(std::span<const Perm> generators, const BlockSystem& system) {
  std::vector<Perm> result;
  for (const Perm& generator : generators) {
    Perm& action = result.emplace_back(system.count);
    for (std::size_t point = 0; point < generator.size(); ++point) {
      action[system.block_of[point]] = system.block_of[generator[point]];
    }
  }
  return result;
}

}  // namespace libgroup::detail::group
