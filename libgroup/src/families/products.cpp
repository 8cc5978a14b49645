#include "families/products.hpp"

#include <utility>

#include "chain/orbits.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"
#include "puzzle/puzzle_kind.hpp"

namespace libgroup::detail::families {
namespace {

void add_shifted(puzzle::permutation::Definition& definition, const std::vector<Perm>& generators,
                 std::size_t offset) {
  check_storage(definition.moves.size() + generators.size(), definition.degree);
  for (const Perm& generator : generators) {
    Perm shifted = identity(offset);
    append(shifted, generator);
    definition.moves.push_back({{}, to_permutation(std::move(shifted))});
  }
}

}  // namespace

Puzzle direct_product(const Puzzle& first, const Puzzle& second) {
  puzzle::permutation::Definition definition{.degree =
                                                 first.model().degree() + second.model().degree()};
  check_degree(definition.degree);
  add_shifted(definition, to_perms(first.generators()), 0);
  add_shifted(definition, to_perms(second.generators()), first.model().degree());
  return puzzle::permutation::make_puzzle(std::move(definition));
}

Puzzle wreath_product(const Puzzle& inner, const Puzzle& outer) {
  const std::size_t size = inner.model().degree();
  const std::size_t copies = outer.model().degree();
  puzzle::permutation::Definition definition{.degree = size * copies};
  check_degree(definition.degree);
  const std::vector<Perm> local = to_perms(inner.generators());
  std::vector<Perm> top = to_perms(outer.generators(), copies);
  for (const chain::Orbit& orbit : chain::orbits(top, identity(copies), copies)) {
    add_shifted(definition, local, orbit.front() * size);
  }
  check_storage(top.size(), definition.degree);
  for (Perm& generator : top) {
    Perm lifted(definition.degree);
    for (std::size_t point = 0; point < lifted.size(); ++point) {
      lifted[point] = static_cast<Point>(generator[point / size] * size + point % size);
    }
    generator = std::move(lifted);
  }
  add_shifted(definition, top, 0);
  return puzzle::permutation::make_puzzle(std::move(definition));
}

}  // namespace libgroup::detail::families
