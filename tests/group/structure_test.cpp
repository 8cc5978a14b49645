// Composition factors, names and Sylow subgroups.
#include <algorithm>

#include "classify/simple_groups.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

std::string name_of(const Generators& generators) {
  Random random{generators.size()};
  return describe(Group{mixed(relabelled(generators, random), random)}).name.value_or("none");
}

std::string name_of(const char* source) { return name_of(load(source).generators()); }

std::string factors_of(const Group& group) {
  std::string text;
  for (const auto& [name, order, count] : composition_factors(group))
    text += name + '^' + std::to_string(count) + ' ';
  return text;
}

TEST(Structure, NamesGroups) {
  EXPECT_EQ(describe(Group{{}}).name, "1");
  for (const auto& [source, name] : std::vector<std::pair<const char*, const char*>>{
           {"cyclic:12", "C12"},
           {"product:cyclic:4+cyclic:6+cyclic:9", "C36 x C6"},
           {"sym:3", "S3"},
           {"alt:4", "A4"},
           {"sym:4", "S4"},
           {"sl:2,3", "SL(2,3)"},
           {"dihedral:4", "D8"},
           {"dihedral:50", "D100"},
           {"(1,2,3,4)(5,6,7,8),(1,5,3,7)(2,8,4,6)", "Q8"},
           {"wreath:cyclic:2+cyclic:3", "C2 x A4"},
           {"wreath:cyclic:2+sym:3", "C2 x S4"},
           {"sym:5", "Sym(5)"},
           {"sym:6", "Sym(6)"},
           {"alt:17", "Alt(17)"},
           {"sym:300", "Sym(300)"},
           {"sl:2,7", "SL(2,7)"},
           {"psl:2,8", "PSL(2,8)"},
           {"psl:2,9", "Alt(6)"},
           {"psl:2,31", "PSL(2,31)"},
           {"psl:4,2", "Alt(8)"},
           {"psl:3,4", "PSL(3,4)"},
           {"mathieu:24", "M24"},
           {"cube:3", "none"}})
    EXPECT_EQ(name_of(source), name) << source;
  EXPECT_EQ(name_of(action_on(load("sym:9").generators(), subsets(9, 3))), "Sym(9)");
  EXPECT_EQ(describe(group_of("product:mathieu:11+sym:3+cyclic:2")).name, "C2 x S3 x M11");
  EXPECT_EQ(describe(group_of("affine:1,5")).name, "C5 : C4");
  EXPECT_EQ(describe(group_of("product:affine:1,7+cyclic:5")).name, "C5 x (C7 : C6)");
}

TEST(Structure, FindsFactorsThroughOrbitsBlocksAndSocles) {
  EXPECT_EQ(factors_of(group_of("cube:3")), "C2^12 C3^7 Alt(8)^1 Alt(12)^1 ");
  EXPECT_EQ(factors_of(group_of("wreath:mathieu:11+sym:5")), "C2^1 Alt(5)^1 M11^5 ");
  EXPECT_EQ(factors_of(group_of("wreath:sym:5+sym:300")), "C2^301 Alt(5)^300 Alt(300)^1 ");
  EXPECT_EQ(factors_of(group_of("wreath:cyclic:3+alt:250")), "C3^250 Alt(250)^1 ");
  EXPECT_EQ(factors_of(group_of("affine:4,2")), "C2^4 Alt(8)^1 ");
  EXPECT_EQ(factors_of(group_of("affine:2,11")), "C2^2 C5^1 C11^2 PSL(2,11)^1 ");
  // Hardly any of its elements has a power that is a translation.
  EXPECT_EQ(factors_of(group_of("affine:2,47")), "C2^2 C23^1 C47^2 PSL(2,47)^1 ");
  // Alt(5) x Alt(5) on the cosets of its diagonal is primitive.
  const Group square{{perm("(1,2,3,4,5)"), perm("(1,2,3)"), perm("(6,7,8,9,10)"), perm("(6,7,8)")}};
  const Group diagonal{{perm("(1,2,3,4,5)(6,7,8,9,10)"), perm("(1,2,3)(6,7,8)")}};
  EXPECT_EQ(factors_of(Group{action_on_cosets(square, diagonal)}), "Alt(5)^2 ");
  // So is Alt(5) wr Alt(5) on the 3125 ways to pick a point of each block.
  const Group wreath = group_of("wreath:alt:5+alt:5");
  EXPECT_EQ(
      factors_of(Group{action_on_cosets(wreath, setwise_stabiliser(wreath, {1, 6, 11, 16, 21}))}),
      "Alt(5)^6 ");
}

// The orders are those of the ATLAS.
TEST(Structure, KnowsEachFamilyOfSimpleGroupsByItsOrder) {
  const auto name = [](const char* digits) {
    Factorisation order;
    Integer rest{digits};
    for (std::uint64_t prime = 2; rest > 1; ++prime) {
      for (; rest % prime == 0; rest /= prime) ++order[prime];
    }
    const auto found = detail::classify::simple_name(order);
    return found ? found->name + found->twin : "none";
  };
  for (const auto& [order, expected] : std::vector<std::pair<const char*, const char*>>{
           {"168", "PSL(2,7)"},
           {"720", "none"},
           {"6048", "PSU(3,3)"},
           {"25920", "PSU(4,2)"},
           {"29120", "Sz(8)"},
           {"1451520", "PSp(6,2)"},
           {"4245696", "G2(3)"},
           {"4680000", "PSp(4,5)"},
           {"174182400", "O+(8,2)"},
           {"197406720", "O-(8,2)"},
           {"211341312", "3D4(2)"},
           {"4585351680", "PSp(6,3)O(7,3)"},
           {"10073444472", "Ree(27)"},
           {"4952179814400", "O+(8,3)"},
           {"10151968619520", "O-(8,3)"},
           {"3311126603366400", "F4(2)"},
           {"76532479683774853939200", "2E6(2)"},
           {"214841575522005575270400", "E6(2)"},
           {"264905352699586176614400", "2F4(8)"},
           {"7997476042075799759100487262680802918400", "E7(2)"}})
    EXPECT_EQ(name(order), expected);
}

TEST(Structure, FactorsSylowSubgroupsAndNilpotencyFitRandomGroups) {
  Random random{1};
  for (int i = 0; i < 60 && !HasFailure(); ++i) {
    const Group group{random_group(random, between(random, 4, 40)), {.seed = random()}};
    SCOPED_TRACE(to_source(group.generators()));
    Integer product = 1;
    bool all_cyclic = true;
    for (const auto& [name, order, count] : composition_factors(group)) {
      for (std::uint64_t j = 0; j < count; ++j) product *= order;
      all_cyclic = all_cyclic && name == "C" + order.get_str();
    }
    EXPECT_EQ(product, group.order());
    EXPECT_EQ(all_cyclic, is_solvable(group));
    bool all_normal = true;
    for (const auto& [prime, exponent] : group.factorisation()) {
      const Group sylow = sylow_subgroup(group, prime);
      EXPECT_TRUE(is_subgroup(sylow, group));
      EXPECT_EQ(Group{sylow.generators()}.factorisation(), (Factorisation{{prime, exponent}}));
      all_normal = all_normal && is_normal(sylow, group);
    }
    EXPECT_EQ(is_nilpotent(group), all_normal);
  }
  EXPECT_EQ(sylow_subgroup(group_of("mathieu:24"), 2).order(), 1024);
  EXPECT_EQ(sylow_subgroup(group_of("mathieu:24"), 13).order(), 1);
  EXPECT_THAT(error_of<InputError>([] { return sylow_subgroup(group_of("sym:4"), 4); }),
              HasSubstr("prime"));
}

TEST(Classes, OfLargeGroupsAreCountedOrRefused) {
  EXPECT_EQ(conjugacy_classes(group_of("mathieu:24")).size(), 26U);
  EXPECT_EQ(conjugacy_classes(group_of("sym:20")).size(), 627U);
  EXPECT_EQ(conjugacy_classes(group_of("alt:20")).size(), 324U);
  EXPECT_THAT(error_of<LimitError>([] { return conjugacy_classes(group_of("sym:1000")); }),
              HasSubstr("classes"));
  // The graphs on 10 vertices: OEIS A000088.
  EXPECT_EQ(count_labellings(Group{action_on(load("sym:10").generators(), subsets(10, 2))}, 2),
            12005168);
}

}  // namespace
}  // namespace test
