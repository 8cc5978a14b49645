#include "chain/schreier_generator_pass.hpp"

#include "chain/product_replacement.hpp"
#include "perm/factorisation.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

TEST(SchreierGeneratorPass, BuildsATrueChainAndMostlyAWholeOne) {
  Random random{1};
  const detail::Budget budget;
  std::size_t whole = 0;
  for (int round = 0; round < 200; ++round) {
    const Generators generators = random_group(random, 24);
    const std::vector<detail::Perm> perms = detail::to_perms(generators);
    detail::chain::ProductReplacement source{perms, random};
    detail::chain::Chain chain{perms.front().size()};
    for (int pass = 0; pass < 3; ++pass) {
      detail::chain::schreier_generator_pass(
          chain, [&] { return source.next(); }, random, budget);
    }
    const Integer order = plain_order(generators);
    Generators with_strong = generators;
    for (std::size_t i = 0; i < chain.length(); ++i) {
      for (const detail::Perm& generator : chain.strong_generators(i)) {
        if (i == 0) {
          with_strong.push_back(detail::to_permutation(generator));
        } else {
          ASSERT_EQ(generator[chain.level(i - 1).base()], chain.level(i - 1).base());
        }
      }
    }
    ASSERT_EQ(plain_order(with_strong), order) << to_source(generators);
    ASSERT_LE(chain.order(), order) << to_source(generators);
    whole += chain.order() == order ? 1U : 0U;
  }
  EXPECT_GT(whole, 180U);
}

TEST(SchreierGeneratorPass, LongChainsHaveTheOrdersOfTheirWreathProducts) {
  const auto symmetric = [](int n) -> Integer { return factorial(Integer{n}); };
  const std::map<std::string, Integer> orders{
      {"burnt-pancake:200", detail::raise(2, 200) * symmetric(200)},
      {"wreath:cyclic:3+alt:100", detail::raise(3, 100) * symmetric(100) / 2},
      {"wreath:sym:100+cyclic:3", detail::raise(symmetric(100), 3) * 3},
      {"wreath:sym:3+cyclic:60", detail::raise(6, 60) * 60},
      {"wreath:psl:2,7+mathieu:24", detail::raise(168, 24) * 244823040},
      {"wreath:{wreath:sym:2+sym:5}+sym:20", detail::raise(32 * 120, 20) * symmetric(20)}};
  Random random{1};
  for (const auto& [source, order] : orders) {
    const Generators generators = relabelled(load(source).generators(), random);
    const Group group{generators};
    EXPECT_EQ(group.order(), order) << source;
    EXPECT_EQ(probable_order(generators).lower_bound, order) << source;
    for (const Permutation& member : mixed(generators, random))
      EXPECT_EQ(group.unrank(group.rank(member).value()), member) << source;
  }
}

TEST(SchreierGeneratorPass, OnlyAChainThatCannotFitIsRefusedAhead) {
  constexpr std::uint64_t memory = 10 << 20;
  const Group group{load("wreath:cyclic:2+sym:2000").generators(), {.memory = memory}};
  EXPECT_THAT(error_of<LimitError>([&] { return centre(group); }),
              HasSubstr("a stabiliser chain of at least"));
  // As many points, but a short base: Sym(50) on pairs.
  const Group pairs{action_on(load("sym:50").generators(), subsets(50, 2)), {.memory = memory}};
  EXPECT_EQ(pairs.order(), factorial(Integer{50}));
}

}  // namespace
}  // namespace test
