#include "chain/schreier_sims.hpp"
#include "chain/solvable.hpp"
#include "chain/verify.hpp"
#include "chain/verify_level.hpp"
#include "chain/verify_shortcuts.hpp"
#include "group/giants.hpp"
#include "group/prove_order.hpp"
#include "group/upper_bound.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

using detail::Perm;
using detail::chain::Chain;

class Proofs : public testing::Test {
 protected:
  // Has every generator, and perhaps a few products: mostly far from complete.
  Chain partial_chain(const std::vector<Perm>& generators, std::size_t products) {
    Chain chain{generators.front().size()};
    Perm element = generators.front();
    for (std::size_t i = 0; i < products; ++i) {
      element = detail::product(element, generators[between(random, 0, generators.size() - 1)]);
      chain.absorb(element, budget);
    }
    for (const Perm& generator : generators) {
      while (chain.absorb(generator, budget)) {
      }
    }
    chain.close_orbits(budget);
    return chain;
  }

  bool passes_verification(Chain chain) {
    for (std::size_t level = chain.length(); level-- > 0;) {
      if (detail::chain::verify_level(chain, level, random, budget)) return false;
    }
    return true;
  }

  std::vector<Generators> samples(std::size_t count) {
    std::vector<Generators> result;
    for (const char* const source :
         {"mathieu:12", "psl:2,13", "psl:4,2", "pgl:3,3", "affine:3,2", "dihedral:30"}) {
      for (int i = 0; i < 10; ++i) result.push_back(mixed(load(source).generators(), random));
    }
    while (result.size() < count) result.push_back(random_group(random, 24));
    return result;
  }

  Random random{1};
  detail::Budget budget;
};

// Each chain has a complete foot, and one level above it that may lack most of its stabiliser.
TEST_F(Proofs, ShortcutsPassNoIncompleteLevel) {
  std::size_t accepted = 0;
  std::size_t incomplete = 0;
  for (const char* const source : {"sl:2,13", "sl:3,7", "affine:2,11", "dihedral:90", "cyclic:128",
                                   "wreath:cyclic:8+cyclic:9"}) {
    const Group group = group_of(source);
    const Group stabiliser = pointwise_stabiliser(group, {1});
    for (std::size_t kept = 0; kept < 9; ++kept) {
      Generators some;
      while (some.size() < kept % 3) some.push_back(stabiliser.random_element(random));
      std::erase(some, Permutation{});
      const std::size_t degree = group.degree();
      Chain chain{degree, std::array<Point, 1>{0}};
      chain.splice(
          1, *detail::group::proven_chain(detail::to_perms(some, degree), degree, random, budget));
      std::vector<Perm> top = detail::to_perms(mixed(group.generators(), random), degree);
      chain.add_generators(0, top, budget);
      const bool passes = detail::chain::is_quickly_verified(chain, 0, random, budget);
      EXPECT_TRUE(!passes || chain.order() == group.order()) << source;
      accepted += passes ? 1 : 0;
      incomplete += chain.order() == group.order() ? 0 : 1;
    }
  }
  EXPECT_GT(accepted, 15U);
  EXPECT_GT(incomplete, 15U);
}

TEST_F(Proofs, VerificationPassesExactlyTheCompleteChains) {
  std::size_t rejected = 0;
  std::size_t accepted = 0;
  for (const Generators& generators : samples(400)) {
    const Integer order = plain_order(generators);
    for (const std::size_t products : {0U, 3U, 8U, 20U}) {
      const Chain chain = partial_chain(detail::to_perms(generators), products);
      const bool passes = passes_verification(chain);
      ASSERT_EQ(passes, chain.order() == order) << to_source(generators);
      ++(passes ? accepted : rejected);
    }
  }
  EXPECT_GT(rejected, 200U);
  EXPECT_GT(accepted, 200U);
}

TEST_F(Proofs, TheLadderAndVerificationBothMendAnIncompleteChain) {
  for (const Generators& generators : samples(250)) {
    const std::vector<Perm> perms = detail::to_perms(generators);
    const Integer order = plain_order(generators);
    const Chain empty{perms.front().size()};
    ASSERT_EQ(detail::chain::complete_chain(empty, perms, random, budget)->order(), order)
        << to_source(generators);
    ASSERT_EQ(detail::group::prove_order(partial_chain(perms, 0), perms, random, budget)->order(),
              order)
        << to_source(generators);
  }
}

TEST_F(Proofs, NoUpperBoundIsMetByAnIncompleteChain) {
  std::size_t tight = 0;
  for (const Generators& generators : samples(400)) {
    const Integer order = plain_order(generators);
    const detail::group::UpperBound bounds{detail::to_perms(generators), random, budget};
    for (std::size_t width = 1; width <= 3; ++width)
      ASSERT_GE(bounds.value(width), order) << to_source(generators);
    tight += bounds.value(3) == order ? 1U : 0U;
  }
  EXPECT_GT(tight, 100U);
}

TEST_F(Proofs, TheSolvableMethodFinishesExactlyTheSolvableGroups) {
  for (const Generators& generators : samples(250)) {
    const std::vector<Perm> perms = detail::to_perms(generators);
    const auto chain = detail::chain::solvable_chain(perms, perms.front().size(), budget);
    ASSERT_EQ(chain.has_value(), derived_series(Group{generators}).back().order() == 1)
        << to_source(generators);
    if (chain) {
      ASSERT_EQ((*chain)->order(), plain_order(generators)) << to_source(generators);
    }
  }
}

TEST_F(Proofs, JordansTestPassesNoGroupThatIsNoGiant) {
  // The first three have prime cycles of length n - 1 or n - 2, just outside Jordan's range.
  for (const char* const source : {"mathieu:24", "mathieu:12", "pgl:2,8", "wreath:sym:7+sym:2"}) {
    const std::vector<Perm> perms = detail::to_perms(load(source).generators());
    EXPECT_THAT(
        detail::group::find_giants(perms, detail::group::orbit_classes(perms), random, budget),
        ElementsAre(false));
  }
}

TEST_F(Proofs, AGiantThatIsTiedToAnotherOrbitIsNotSplitOff) {
  const Generators natural = load("sym:8").generators();
  std::vector<Perm> tied = detail::to_perms(natural);
  const std::vector<Perm> on_pairs = detail::to_perms(action_on(natural, subsets(8, 2)), 28);
  for (std::size_t i = 0; i < tied.size(); ++i) detail::append(tied[i], on_pairs[i]);
  EXPECT_THAT(detail::group::find_giants(tied, detail::group::orbit_classes(tied), random, budget),
              ElementsAre(false, false));
  EXPECT_EQ(Group{detail::to_permutations(tied)}.order(), 40320);
}

}  // namespace
}  // namespace test
