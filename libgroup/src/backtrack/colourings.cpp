#include "backtrack/colourings.hpp"

#include "backtrack/factorwise.hpp"
#include "perm/factorisation.hpp"

namespace libgroup::detail::backtrack {

std::optional<Perm> find_transporter(const group::Structure& group, const Colouring& colours,
                                     const Colouring& target, Random& random,
                                     const Budget& budget) {
  if (colours == target) return identity(group.degree());
  return find_transporter(group, Property{colours}, Property{target}, random, budget);
}

Integer count_colourings(const group::Structure& group, const Colouring& colours, Random& random,
                         const Budget& budget) {
  return group.order() /
         value(find_stabiliser(group, {colours}, Wanted::order, random, budget).order);
}

std::vector<Perm> stabiliser_generators(const group::Structure& group, const Colouring& colours,
                                        Random& random, const Budget& budget) {
  return find_stabiliser(group, {colours}, Wanted::generators, random, budget).generators;
}

std::vector<chain::Orbit> stabiliser_orbits(const group::Structure& group, const Colouring& colours,
                                            Random& random, const Budget& budget) {
  const std::size_t degree = colours.size();
  std::vector<Perm> generators = stabiliser_generators(group, colours, random, budget);
  for (Perm& generator : generators) append(generator, identity(degree - generator.size()));
  return chain::orbits(generators, identity(degree), degree);
}

}  // namespace libgroup::detail::backtrack
