#include "space/cover/limb_subgroup.hpp"

#include <algorithm>

#include <bit>
#include <iterator>
#include <numeric>
#include <utility>

#include "perm/factorisation.hpp"

namespace libgroup::detail::space::cover {
namespace {

using Ranks = std::vector<std::uint32_t>;
constexpr std::size_t limb_bits = 64;

bool holds(const Ranks& ranks, std::uint32_t rank) {
  return std::ranges::find(ranks, rank) != ranks.end();
}

std::uint32_t inverse_conjugate(const Ranker& group, std::uint32_t rank, const Perm& by,
                                const Perm& undo) {
  BaseImages all = group.base();
  const std::span<Point> images{all.data(), group.length()};
  map_points(images, undo.data());
  group.divide(images, rank);
  map_points(images, by.data());
  return group.sift(images);
}

std::uint32_t power_of(const Ranker& group, std::uint32_t rank, std::size_t exponent) {
  if (exponent <= 1) return exponent == 0 ? 0 : rank;
  const std::uint32_t half = power_of(group, rank, exponent / 2);
  const std::uint32_t square = group.quotient(group.images(half), group.inverse(half));
  return exponent % 2 == 0 ? square : group.quotient(group.images(square), group.inverse(rank));
}

std::size_t order_of(const Ranker& group, std::uint32_t rank) {
  std::size_t order = group.size();
  for (const auto& [prime, exponent] : factorise(order)) {
    while (order % prime == 0 && power_of(group, rank, order / prime) == 0) order /= prime;
  }
  return order;
}

class SubgroupSearch {
 public:
  SubgroupSearch(const Ranker& group, Random& random, std::size_t most = limb_bits)
      : group_(group), random_(random), most_(most) {}

  // Climbs from the trivial group, by the given prime alone or, for 0, by any.
  Ranks solvable(std::uint64_t only_prime) {
    Ranks generators;
    Ranks elements{0};
    // A normaliser twice the size of the subgroup turns up once in `index` draws.
    const auto patience = [&] {
      return std::min<std::size_t>(3 * group_.size() / elements.size(), 4000);
    };
    for (std::size_t misses = 0; 2 * elements.size() <= most_ && misses < patience(); ++misses) {
      const std::uint32_t candidate = draw();
      if (!normalises(candidate, generators, elements)) continue;
      const Ranks steps = powers_until(candidate, elements);
      Ranks choices;
      for (const auto& [prime, exponent] : factorise(steps.size())) {
        if (prime * elements.size() <= most_ && (only_prime == 0 || prime == only_prime)) {
          choices.push_back(steps[steps.size() / prime - 1]);
        }
      }
      if (choices.empty()) continue;
      generators.push_back(choices[below(random_, choices.size())]);
      elements = closure(generators);
      misses = 0;
    }
    return elements;
  }

  // Alt(5) is <a, b | a^2, b^3, (ab)^5>, and simple.
  Ranks alternating() {
    constexpr int draws = 100;
    Ranks involutions;
    Ranks triples;
    for (int i = 0; i < draws; ++i) {
      const Ranks powers = powers_until(draw(), {0});
      if (powers.size() % 2 == 0) involutions.push_back(powers[powers.size() / 2 - 1]);
      if (powers.size() % 3 == 0) triples.push_back(powers[powers.size() / 3 - 1]);
      if (involutions.empty() || triples.empty()) continue;
      const std::uint32_t a = involutions[below(random_, involutions.size())];
      const std::uint32_t b = triples[below(random_, triples.size())];
      if (powers_until(group_.quotient(group_.images(a), b), {0}).size() == 5)
        return closure({a, b});
    }
    return {0};
  }

  // Joins the least invariant subgroups that hold random elements of prime power order, while they
  // fit. An odd prime bars the way to 64 elements, so 2-groups are also joined on their own.
  Ranks invariant(std::span<const Perm> symmetries, std::size_t draws) {
    std::vector<Ranks> found;  // generators
    Ranks best{0};
    std::vector<bool> tried(group_.size());
    for (; draws > 0 && best.size() < limb_subgroup_limit(group_.size()); --draws) {
      const Ranks powers = powers_until(draw(), {0});
      if (powers.size() == 1) continue;
      const auto [prime, exponent] = *factorise(powers.size()).begin();
      const std::size_t order = exponent > 1 && draws % 2 == 0 ? prime * prime : prime;
      const std::uint32_t element = powers[powers.size() / order - 1];
      if (tried[element]) continue;
      tried[element] = true;
      Ranks generators;
      const Ranks elements = invariant_closure({element}, symmetries, generators);
      if (elements.empty()) continue;
      found.push_back(generators);
      for (const bool two_group : {true, false}) {
        Ranks joined = join(generators, elements, found, two_group);
        if (joined.size() > best.size()) best = std::move(joined);
      }
    }
    return best;
  }

  // A conjugate of the subgroup that the symmetries normalise, or else nothing.
  Ranks invariant_conjugate(Ranks subgroup, std::span<const Perm> symmetries, std::size_t tries) {
    std::vector<Perm> undos;
    for (const Perm& symmetry : symmetries) undos.push_back(inverse(symmetry));
    const auto is_invariant = [&] {
      for (std::size_t i = 0; i < symmetries.size(); ++i) {
        for (const std::uint32_t member : subgroup) {
          if (!holds(subgroup, inverse_conjugate(group_, member, symmetries[i], undos[i])))
            return false;
        }
      }
      return true;
    };
    for (; !is_invariant(); --tries) {
      if (tries == 0) return {};
      const std::uint32_t by = draw();
      for (std::uint32_t& member : subgroup) member = inverse_conjugate_within(member, by);
    }
    return subgroup;
  }

 private:
  // x member^-1 x^-1.
  [[nodiscard]] std::uint32_t inverse_conjugate_within(std::uint32_t member,
                                                       std::uint32_t x) const {
    BaseImages images = group_.images(x);
    group_.divide({images.data(), group_.length()}, member);
    return group_.quotient(images, x);
  }

  [[nodiscard]] Ranks join(Ranks generators, Ranks elements, std::span<const Ranks> others,
                           bool two_group) const {
    for (const Ranks& other : others) {
      if (2 * elements.size() > limb_bits) break;
      Ranks joined = generators;
      std::ranges::copy_if(other, std::back_inserter(joined),
                           [&](std::uint32_t rank) { return !holds(elements, rank); });
      if (joined.size() == generators.size()) continue;
      Ranks larger = closure(joined);
      if (larger.size() <= elements.size() || (two_group && !std::has_single_bit(larger.size())))
        continue;
      generators = std::move(joined);
      elements = std::move(larger);
    }
    return elements;
  }

  // Empty if it would not fit in a limb.
  Ranks invariant_closure(Ranks pending, std::span<const Perm> symmetries,
                          Ranks& generators) const {
    Ranks elements{0};
    for (std::size_t i = 0; i < pending.size() && !elements.empty(); ++i) {
      if (holds(elements, pending[i])) continue;
      if (2 * elements.size() > limb_bits) return {};
      generators.push_back(pending[i]);
      elements = closure(generators);
      for (const Perm& symmetry : symmetries)
        pending.push_back(
            inverse_conjugate(group_, generators.back(), symmetry, inverse(symmetry)));
    }
    return elements;
  }

  std::uint32_t draw() { return static_cast<std::uint32_t>(below(random_, group_.size())); }

  [[nodiscard]] bool normalises(std::uint32_t x, const Ranks& generators,
                                const Ranks& elements) const {
    return std::ranges::all_of(generators, [&](std::uint32_t generator) {
      return holds(elements, inverse_conjugate_within(generator, x));
    });
  }

  // x^-1, x^-2, ... up to the first that lies in the subgroup.
  [[nodiscard]] Ranks powers_until(std::uint32_t x, const Ranks& subgroup) const {
    Ranks powers;
    BaseImages images = group_.base();
    do {
      group_.divide({images.data(), group_.length()}, x);
      powers.push_back(group_.quotient(images, 0));
    } while (!holds(subgroup, powers.back()));
    return powers;
  }

  // Empty if it would not fit in a limb.
  [[nodiscard]] Ranks closure(const Ranks& generators) const {
    Ranks elements{0};
    for (std::size_t i = 0; i < elements.size(); ++i) {
      const BaseImages images = group_.images(elements[i]);
      for (const std::uint32_t generator : generators) {
        const std::uint32_t product = group_.quotient(images, generator);
        if (!holds(elements, product)) elements.push_back(product);
        if (elements.size() > limb_bits) return {};
      }
    }
    return elements;
  }

  const Ranker& group_;
  Random& random_;
  std::size_t most_;  // elements that a solvable climb may reach
};

}  // namespace

std::size_t limb_subgroup_limit(std::size_t order) {
  std::size_t limit = limb_bits;
  while (order % limit != 0) --limit;
  return limit;
}

std::vector<std::uint32_t> find_limb_subgroup(const Ranker& group, std::span<const Perm> symmetries,
                                              std::size_t attempts, Random& random) {
  constexpr std::size_t draws_per_attempt = 30;
  SubgroupSearch search{group, random};
  const std::size_t limit = limb_subgroup_limit(group.size());
  Ranks best{0};
  for (std::size_t attempt = 0; attempt < attempts && best.size() < limit; ++attempt) {
    Ranks found;
    if (attempt == 0 && limit == limb_bits) {
      found = search.solvable(2);  // Sylow's theorem: this climb has no dead end.
    } else if (attempt % 2 == 0 && group.size() % 60 == 0 && best.size() < 60) {
      found = search.alternating();
    } else {
      found = search.solvable(0);
    }
    if (found.size() > best.size()) best = std::move(found);
  }
  best = search.invariant_conjugate(std::move(best), symmetries, attempts);
  return best.empty() ? search.invariant(symmetries, attempts * draws_per_attempt) : best;
}

std::vector<std::uint32_t> find_byte_subgroup(const Ranker& group, std::span<const Perm> symmetries,
                                              Random& random) {
  constexpr std::size_t tries = 60;
  SubgroupSearch search{group, random, 8};
  return search.invariant_conjugate(search.solvable(2), symmetries, tries);
}

// An element's order is the least common multiple of the lengths of its cycles through the base.
std::vector<std::uint32_t> find_cyclic_subgroup(const Ranker& group,
                                                std::vector<std::uint32_t> preferred,
                                                Random& random) {
  constexpr int draws = 24;
  std::uint32_t best = 0;
  std::size_t most = 1;
  for (int i = 0; i < draws; ++i)
    preferred.push_back(static_cast<std::uint32_t>(below(random, group.size())));
  for (const std::uint32_t candidate : preferred) {
    if (most == group.size()) break;
    const std::size_t order = order_of(group, candidate);
    // A row holds a rotation in 16 bits, so a longer cycle is replaced by a power.
    std::size_t exponent = 1;
    while (order % exponent != 0 || order / exponent > UINT16_MAX) ++exponent;
    if (order / exponent <= most) continue;
    most = order / exponent;
    best = power_of(group, candidate, exponent);
  }
  Ranks powers{0};
  for (BaseImages images = group.base(); powers.size() < most;) {
    group.divide({images.data(), group.length()}, best);
    powers.push_back(group.quotient(images, 0));
  }
  return powers;
}

}  // namespace libgroup::detail::space::cover
