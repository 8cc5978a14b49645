#include "chain/solvable.hpp"

#include <cmath>
#include <utility>
#include <vector>

namespace libgroup::detail::chain {
namespace {

// Extends a complete chain by an element that normalises its group. The element permutes the
// group's orbits, so a basic orbit grows by a whole factor m, and the m-th power belongs below.
void add_normalising(Chain& chain, Perm element, const Budget& budget) {
  for (std::size_t i = chain.sift(element); !is_identity(element); i = chain.sift(element, i + 1)) {
    const std::optional<Transversal> old =
        i < chain.length() ? std::optional{chain.level(i)} : std::nullopt;
    chain.add_generator(i, element, budget);
    const std::size_t factor = chain.level(i).size() / (old ? old->size() : 1);
    element = power(element, static_cast<std::int64_t>(factor));
    // Only a representative from the old group keeps the power in its coset of that group.
    if (old) old->divide(element, element[old->base()]);
  }
}

// Extends a normal subgroup N by the normal closure of an element, if that is abelian over N.
// Otherwise leaves N alone, and returns a commutator of two conjugates that lies outside it.
std::optional<Perm> add_abelian_closure(Chain& normal, const Perm& element,
                                        std::span<const Perm> generators, const Budget& budget) {
  std::optional<Chain> closure;  // Made late: in a group that is not solvable most tries fail.
  std::vector<Perm> conjugates{element};
  for (std::size_t next = 0; next < conjugates.size(); ++next) {
    for (const Perm& generator : generators) {
      budget.check_stop();
      Perm candidate = conjugate(conjugates[next], generator);
      if (closure && closure->contains(candidate)) continue;
      normal.expect_sifts(conjugates.size(), budget);
      for (const Perm& other : conjugates) {
        Perm witness = commutator(candidate, other);
        if (!is_identity(witness) && !normal.contains(witness)) return witness;
      }
      if (!closure) {
        add_normalising(closure.emplace(normal), element, budget);
        if (closure->contains(candidate)) continue;
      }
      add_normalising(*closure, candidate, budget);
      conjugates.push_back(std::move(candidate));
    }
  }
  normal = std::move(closure.value());
  return std::nullopt;
}

}  // namespace

std::optional<ProvenChain> solvable_chain(std::span<const Perm> generators, std::size_t degree,
                                          const Budget& budget) {
  // Dixon (1968): a solvable group of degree n has derived length at most 2.5 log_3 n.
  const double max_derived_length = 2.5 * std::log(degree + 1) / std::log(3) + 1;
  Chain normal{degree};
  for (const Perm& generator : generators) {
    std::vector<Perm> pending{generator};  // pending[i] lies in the i-th derived subgroup
    while (!pending.empty()) {
      if (normal.contains(pending.back())) {
        pending.pop_back();
      } else if (static_cast<double>(pending.size()) > max_derived_length) {
        return std::nullopt;
      } else if (auto witness = add_abelian_closure(normal, pending.back(), generators, budget)) {
        pending.push_back(std::move(*witness));
      }
    }
  }
  return ProvenChain{std::move(normal), Proof::solvable};
}

}  // namespace libgroup::detail::chain
