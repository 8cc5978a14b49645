#include "chain/schreier_sims.hpp"

#include <algorithm>
#include <cassert>
#include <optional>
#include <stdexcept>
#include <utility>

#include "chain/product_replacement.hpp"
#include "chain/schreier_generator_pass.hpp"

namespace libgroup::detail::chain {

void grow_chain(Chain& chain, const std::function<Perm()>& random_element, std::size_t patience,
                const Integer& enough, const Budget& budget) {
  const auto reached = [&] { return enough != 0 && chain.order() >= enough; };
  // A pass of Schreier generators costs about as much as so many sifts. If it gains more generators
  // than that, the next comes soon; else the wait doubles.
  constexpr std::size_t pass_cost = 16;
  std::size_t wait = pass_cost;
  std::size_t due = wait;
  std::optional<Random> random;  // of its own, so that the caller's is not disturbed
  for (std::size_t idle = 0, sifts = 0; idle < patience; ++sifts) {
    if (idle == 0 && sifts >= due && chain.is_long() && !reached()) {
      if (!random) {
        check_chain_fits(chain, random_element, budget);
        random.emplace(sifts);
      }
      const bool paid = schreier_generator_pass(chain, random_element, *random, budget) > pass_cost;
      if (!paid) wait *= 2;
      due = sifts + (paid ? pass_cost / 4 : wait);
    }
    if (idle == 0 && reached()) return;
    // An orbit that lacks few points is rarely caught by a sift, and always by closing it. Closed
    // orbits make an incomplete chain miss at least half of the group.
    if (chain.absorb(random_element(), budget) || (idle == 1 && chain.close_orbits(budget))) {
      idle = 0;
    } else {
      ++idle;
    }
  }
}

Chain random_chain(std::span<const Perm> generators, std::size_t degree, const Integer& enough,
                   Random& random, const Budget& budget) {
  constexpr std::size_t patience = 6;
  Chain chain{degree};
  if (generators.empty()) return chain;
  ProductReplacement source{generators, random};
  for (bool grew = true; grew;) {
    grow_chain(
        chain, [&] { return source.next(); }, patience, enough, budget);
    if (enough != 0 && chain.order() >= enough) break;
    grew = false;
    if (!chain.is_long() || generators.size() <= 2 * patience) {
      for (const Perm& generator : generators) grew = chain.absorb(generator, budget) || grew;
      continue;
    }
    // A random subproduct lies outside a proper subgroup at least half of the time.
    for (std::size_t i = 0; i < 2 * patience; ++i) {
      Perm subproduct = identity(degree);
      for (const Perm& generator : generators) {
        if (below(random, 2) != 0) map_points(subproduct, generator.data());
      }
      grew = chain.absorb(std::move(subproduct), budget) || grew;
    }
  }
  return chain;
}

ProvenChain grow_to_order(Chain chain, const Integer& order,
                          const std::function<Perm()>& random_element, const Budget& budget) {
  constexpr std::size_t patience = 10000;  // never spent, unless the order is wrong
  grow_chain(chain, random_element, patience, order, budget);
  if (chain.order() != order) throw std::logic_error("a chain contradicts a proven order");
  return {std::move(chain), Proof::upper_bound};
}

ProvenChain change_base(Point point, const Chain& chain, std::size_t from, Random& random,
                        const Budget& budget) {
  const auto fixes = [&](const SharedPerm& generator) { return (*generator)[point] == point; };
  std::size_t kept = chain.length();
  while (kept > from && std::ranges::all_of(chain.level(kept - 1).generators(), fixes)) --kept;
  std::vector<Point> base{point};
  for (std::size_t i = from; i < kept; ++i) base.push_back(chain.level(i).base());
  Chain result{chain.degree(), base};
  result.splice(base.size(), chain, kept);
  // A factor from the kept levels would not change how an element sifts through the new ones.
  return grow_to_order(
      std::move(result), chain.order(from),
      [&] { return chain.random_element(random, from, kept); }, budget);
}

ProvenChain chain_in_order(const Chain& chain, std::span<const Point> points, Random& random,
                           const Budget& budget) {
  assert(points.size() == chain.degree() && is_bijection(points));
  // Each residue joins the level of the first point that it moves, which is made when needed.
  const Perm place = inverse(Perm(points.begin(), points.end()));
  const Integer order = chain.order();
  Chain result{chain.degree()};
  for (std::size_t idle = 0; result.order() != order;) {
    budget.check_stop();
    result.expect_sifts(1, budget);
    Perm element = chain.random_element(random);
    std::size_t level = 0;
    const auto stuck = std::ranges::find_if(points, [&](Point point) {
      if (element[point] == point) return false;
      while (level < result.length() && place[result.level(level).base()] < place[point]) ++level;
      if (level == result.length() || result.level(level).base() != point) {
        result.insert_level(level, point);
      }
      if (!result.level(level).contains(element[point])) return true;
      result.level(level).divide(element, element[point]);
      return false;
    });
    if (stuck != points.end()) {
      result.add_generator(level, std::move(element), budget);
    } else if (++idle % 2 == 0) {
      result.close_orbits(budget);
    }
  }
  return {std::move(result), Proof::upper_bound};
}

}  // namespace libgroup::detail::chain
