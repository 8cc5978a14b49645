#include "group/prove_order.hpp"

#include <stdexcept>
#include <utility>

#include "chain/product_replacement.hpp"
#include "chain/schreier_sims.hpp"
#include "chain/solvable.hpp"
#include "chain/verify.hpp"
#include "group/upper_bound.hpp"

namespace libgroup::detail::group {
namespace {

// Grows the chain towards the bounds, and returns whether it meets one.
bool meets_upper_bound(chain::Chain& chain, std::span<const Perm> generators, Random& random,
                       const Budget& budget) {
  constexpr std::size_t widest = 3;
  constexpr std::size_t patience = 8;
  const UpperBound bounds{generators, random, budget};
  chain::ProductReplacement source{generators, random};
  for (std::size_t width = 1; width <= widest; ++width) {
    const Integer bound = bounds.value(width);
    // Sifting goes on past the bound, so that a bound that is too small cannot go unseen.
    chain::grow_chain(
        chain, [&] { return source.next(); }, patience, 0, budget);
    if (chain.order() > bound) throw std::logic_error("a chain exceeds a proven upper bound");
    if (chain.order() == bound) return true;
  }
  return false;
}

}  // namespace

chain::ProvenChain prove_order(chain::Chain chain, std::span<const Perm> generators, Random& random,
                               const Budget& budget) {
  if (generators.empty()) return {std::move(chain), Proof::upper_bound};
  // Wreath products have long bases. With a short one the bounds are loose, and Verify is quick.
  if (chain.degree() <= 16 * chain.length()) {
    if (meets_upper_bound(chain, generators, random, budget)) {
      return {std::move(chain), Proof::upper_bound};
    }
    if (auto solvable = chain::solvable_chain(generators, chain.degree(), budget)) return *solvable;
  }
  return chain::complete_chain(std::move(chain), generators, random, budget);
}

chain::ProvenChain proven_chain(std::span<const Perm> generators, std::size_t degree,
                                Random& random, const Budget& budget) {
  return prove_order(chain::random_chain(generators, degree, 0, random, budget), generators, random,
                     budget);
}

}  // namespace libgroup::detail::group
