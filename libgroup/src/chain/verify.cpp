#include "chain/verify.hpp"

#include <utility>

#include "chain/solvable.hpp"
#include "chain/verify_level.hpp"
#include "chain/verify_shortcuts.hpp"

namespace libgroup::detail::chain {
namespace {

// Verify is slow on a long orbit with a small stabiliser, and that is typical of solvable groups.
// Replaces the levels from the first such orbit whose group is solvable, and returns that level.
std::size_t splice_solvable_tail(Chain& chain, const Budget& budget) {
  constexpr std::size_t many_checks = 128;
  for (std::size_t i = 0; i < chain.length(); ++i) {
    // Step 3 has a check for each orbit of the stabiliser of a second point.
    const std::size_t size = chain.level(i).size();
    if (size < many_checks || size * size < many_checks * chain.order(i + 1)) continue;
    if (const auto tail = solvable_chain(chain.strong_generators(i), chain.degree(), budget)) {
      chain.splice(i, **tail);
      return i;
    }
  }
  return chain.length();
}

}  // namespace

ProvenChain complete_chain(Chain chain, std::span<const Perm> generators, Random& random,
                           const Budget& budget) {
  // Once a generator is one of the products, it lies in the group of the strong generators.
  for (const Perm& generator : generators) {
    while (chain.absorb(generator, budget)) {
    }
  }
  std::size_t proven = splice_solvable_tail(chain, budget);  // the first complete level
  const Proof proof = proven == 0 ? Proof::solvable : Proof::verification;
  chain.close_orbits(budget);
  while (proven > 0) {
    std::optional<Perm> missing;
    if (!is_quickly_verified(chain, proven - 1, random, budget))
      missing = verify_level(chain, proven - 1, random, budget);
    if (!missing) {
      --proven;
      continue;
    }
    const std::size_t level = chain.sift(*missing, proven);
    chain.add_generator(level, std::move(*missing), budget);
    chain.close_orbits(budget);
    proven = level + 1;
  }
  return {std::move(chain), proof};
}

}  // namespace libgroup::detail::chain
