#include "chain/sampler.hpp"

#include <algorithm>
#include <utility>

#include "chain/product_replacement.hpp"
#include "chain/schreier_sims.hpp"

namespace libgroup::detail::chain {

Sampler sampler_of(const SharedChain& chain) {
  return {chain->degree(), chain->order(),
          [chain](Random& random) { return chain->random_element(random); }};
}

Sampler section(SharedChain chain, std::size_t from, std::size_t to, Orbit points) {
  Perm position(chain->degree());
  for (Point i = 0; i < points.size(); ++i) position[points[i]] = i;
  Sampler result{points.size(), 1, {}};
  for (std::size_t i = from; i < to; ++i) result.order *= chain->level(i).size();
  result.draw = [from, to, chain = std::move(chain), points = std::move(points),
                 position = std::move(position)](Random& random) {
    Perm images = points;
    for (std::size_t i = from; i < to; ++i) {
      const Transversal& level = chain->level(i);
      level.divide(images, level.orbit()[below(random, level.size())]);
    }
    return product(std::move(images), position);
  };
  return result;
}

SharedChain chain_of(const Sampler& group, Random& random, const Budget& budget,
                     std::span<const Point> base) {
  return std::make_shared<const Chain>(*grow_to_order(
      Chain{group.degree, base}, group.order, [&] { return group.draw(random); }, budget));
}

SharedChain chain_of(std::span<const Perm> generators, std::size_t degree, const Integer& order,
                     Random& random, const Budget& budget) {
  if (order == 1) return std::make_shared<const Chain>(degree);
  ProductReplacement source{generators, random};
  return chain_of({degree, order, [&](Random& /*random*/) { return source.next(); }}, random,
                  budget);
}

std::vector<Perm> small_generating_set(const Chain& chain, Random& random, const Budget& budget) {
  constexpr std::size_t few = 4;
  std::vector<Perm> all = chain.few_generators();
  if (all.size() <= 2 * few) return all;
  std::vector<Perm> elements(few);
  std::ranges::generate(elements, [&] { return chain.random_element(random); });
  const Integer order = chain.order();
  return random_chain(elements, chain.degree(), order, random, budget).order() == order ? elements
                                                                                        : all;
}

}  // namespace libgroup::detail::chain
