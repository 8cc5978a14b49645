#include "group/twisted_giant.hpp"

#include <algorithm>
#include <utility>

#include "chain/product_replacement.hpp"
#include "group/giants.hpp"
#include "group/structure.hpp"
#include "perm/factorisation.hpp"

namespace libgroup::detail::group {
namespace {

// In the groups that a short chain serves, no element's order is much over the degree.
bool has_large_orders(std::span<const Perm> generators, Random& random) {
  chain::ProductReplacement source{generators, random};
  for (int i = 0; i < 4; ++i) {
    if (order(source.next()) > 4 * generators.front().size()) return true;
  }
  return false;
}

// Of the derived subgroup: the commutators, until their conjugates add nothing.
std::vector<Perm> derived_generators(std::span<const Perm> generators, Random& random,
                                     const Budget& budget) {
  std::vector<Perm> result{identity(generators.front().size())};
  std::optional<Structure> so_far{std::in_place, result, random, budget};
  const auto add = [&](Perm element) {
    if (so_far->contains(element)) return;
    result.push_back(std::move(element));
    so_far.emplace(result, random, budget);
  };
  for (const Perm& first : generators) {
    for (const Perm& second : generators) add(commutator(first, second));
  }
  for (std::size_t i = 0; i < result.size(); ++i) {
    for (const Perm& generator : generators) add(conjugate(result[i], generator));
  }
  return result;
}

}  // namespace

std::optional<TwistedGiant> TwistedGiant::find(std::span<const Perm> generators, Random& random,
                                               const Budget& budget) {
  constexpr std::size_t least_blocks = 200;
  const std::size_t degree = generators.front().size();
  if (degree < 2 * least_blocks || generators.size() < 2 || !has_large_orders(generators, random))
    return std::nullopt;
  BlockSystem system{identity(degree), degree};
  std::vector<Perm> top{generators.begin(), generators.end()};
  while (const auto coarser = minimal_blocks(top, Effort::quick, random, budget)) {
    map_points(system.block_of, coarser->block_of.data());
    system.count = coarser->count;
    top = act_on_blocks(top, *coarser);
  }
  // Two p-cycles must fit, and there is a prime between the size of a block and twice that.
  const std::size_t size = degree / system.count;
  const OrbitClass blocks{identity(system.count), {}};
  if (size == 1 || system.count < std::max(least_blocks, 4 * size + 16) ||
      !find_giants(top, {&blocks, 1}, random, budget).front())
    return std::nullopt;

  LocalAction action{top, generators, system.block_of};
  TwistedGiant result{std::move(system), std::move(action)};
  std::vector<Perm> local;
  for (const Perm& generator : result.action_.local_group()) {
    if (result.local_ && result.local_->contains(generator)) continue;
    local.push_back(generator);
    result.local_ = std::make_shared<const Structure>(local, random, budget);
  }
  if (!result.twists_pairs_freely(generators, random, budget)) return std::nullopt;
  std::vector<Perm> totals = derived_generators(local, random, budget);
  for (Perm& generator : totals) append(generator, identity(2));
  for (const Perm& generator : generators) totals.push_back(result.totals_of(generator));
  result.totals_ = std::make_shared<const Structure>(totals, random, budget);
  return result;
}

// Random elements go down two levels of a chain on the points and the blocks.
bool TwistedGiant::twists_pairs_freely(std::span<const Perm> generators, Random& random,
                                       const Budget& budget) const {
  const auto degree = static_cast<Point>(system_.block_of.size());
  const Integer wanted = local_->order() * local_->order();
  chain::ProductReplacement source{generators, random};
  std::vector<chain::Transversal> levels{{degree, degree + system_.count},
                                         {degree + 1, degree + system_.count}};
  std::vector<Perm> pairs;
  for (std::size_t enough = 8; enough <= 64;) {
    budget.check_stop();
    Perm element = source.next();
    append(element, act_on_blocks({&element, 1}, system_).front());
    const bool passes = std::ranges::all_of(levels, [&](chain::Transversal& level) {
      const bool known = level.contains(element[level.base()]);
      if (known) level.divide(element, element[level.base()]);
      if (!known) level.add_generators({&element, 1});
      return known;
    });
    if (!passes) continue;
    element.resize(degree);
    if (!is_even(act_on_blocks({&element, 1}, system_).front())) continue;
    append(pairs.emplace_back(action_.on_block(element, 0)), action_.on_block(element, 1));
    if (pairs.size() < enough) continue;
    if (Structure{pairs, random, budget, wanted}.order() == wanted) return true;
    enough *= 2;
  }
  return false;
}

Perm TwistedGiant::totals_of(const Perm& element) const {
  Perm totals = action_.total_twist(element);
  append(totals, sign(act_on_blocks({&element, 1}, system_).front()));
  return totals;
}

Factorisation TwistedGiant::order() const {
  Factorisation result = factorise_factorial(system_.count);
  divide(result, {{2, 1}});
  multiply(result, local_->factorisation(), system_.count - 1);
  multiply(result, totals_->factorisation());
  return result;
}

bool TwistedGiant::contains(const Perm& element) const {
  for (std::size_t block = 0; block < system_.count; ++block) {
    const std::span<const Point> members = action_.members(block);
    const Point image = system_.block_of[element[members.front()]];
    if (std::ranges::any_of(
            members, [&](Point point) { return system_.block_of[element[point]] != image; }) ||
        !local_->contains(action_.on_block(element, block)))
      return false;
  }
  return totals_->contains(totals_of(element));
}

}  // namespace libgroup::detail::group
