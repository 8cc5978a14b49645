#include <algorithm>

#include "support/testing.hpp"

namespace test {
namespace {

std::vector<Group> small_groups(std::size_t count) {
  Random random{7};
  std::vector<Group> groups;
  while (groups.size() < count) {
    const Group group{random_group(random, 12)};
    if (group.order() <= 800 && group.order() > 1) groups.push_back(group);
  }
  return groups;
}

bool keeps(const Permutation& element, const Points& set) {
  return std::ranges::all_of(set,
                             [&](Point p) { return std::ranges::count(set, element(p)) == 1; });
}

bool fixes(const Permutation& element, std::span<const Point> points) {
  return std::ranges::all_of(points, [&](Point p) { return element(p) == p; });
}

Points some_points(Random& random, std::size_t degree) {
  const Permutation order = random_permutation(random, degree + 1);
  Points points(between(random, 0, degree / 2 + 1));
  for (Point i = 0; i < points.size(); ++i) points[i] = order(i + 1);
  return points;
}

TEST(Toolkit, StabilisersHoldExactlyTheElementsThatQualify) {
  Random random{8};
  std::vector<Group> groups = small_groups(120);
  groups.insert(groups.end(), 4, group_of("(1,2,3,4,5,6,7,8)(9,10),(1,2)(9,10)"));
  groups.insert(groups.end(), 4, group_of("alt:8"));
  for (const Group& group : groups) {
    const Points points = some_points(random, group.degree());
    const std::set<Permutation> elements = all_elements(group.generators());
    const Group setwise = setwise_stabiliser(group, points);
    const Group pointwise = pointwise_stabiliser(group, points);
    for (const Permutation& element : elements) {
      ASSERT_EQ(setwise.contains(element), keeps(element, points));
      ASSERT_EQ(pointwise.contains(element), fixes(element, points));
    }
    ASSERT_TRUE(is_subgroup(setwise, group) && is_normal(pointwise, setwise));
    ASSERT_EQ(pointwise_stabiliser(group, base(group)).order(), 1);
  }
  EXPECT_EQ(setwise_stabiliser(group_of("sym:1000"), {1, 5, 9}).order(), 6 * factorial_of(997));
  EXPECT_EQ(pointwise_stabiliser(group_of("mathieu:24"), {1, 2, 3}).order(), 20160);
}

TEST(Toolkit, StrongGeneratorsGenerateEachStabiliserOfAPrescribedBase) {
  Random random{9};
  for (int i = 0; i < 60; ++i) {
    const Group group{random_group(random, 16)};
    const Points prefix = some_points(random, group.degree());
    const StrongGeneratingSet chain = strong_generators(group, prefix);
    ASSERT_TRUE(std::equal(prefix.begin(), prefix.end(), chain.base.begin()));
    Integer order = 1;
    for (std::size_t level = chain.base.size(); level-- > 0;) {
      Generators below = chain.generators;
      std::erase_if(below,
                    [&](const auto& g) { return !fixes(g, std::span{chain.base}.first(level)); });
      order *= chain.orbit_sizes[level];
      ASSERT_EQ(plain_order(below), order);
    }
    ASSERT_EQ(order, group.order());
  }
  EXPECT_THROW(strong_generators(group_of("sym:4"), {1, 1}), InputError);
}

TEST(Toolkit, NormalStructureAgreesWithTheListOfAllElements) {
  Random random{10};
  for (const Group& group : small_groups(60)) {
    const Permutation chosen = group.random_element(random);
    std::set<Permutation> conjugates;
    std::set<Permutation> commutators;
    for (const Permutation& a : all_elements(group.generators())) {
      conjugates.insert(a.inverse() * chosen * a);
      for (const Permutation& b : group.generators()) commutators.insert((b * a).inverse() * a * b);
    }
    const Group closure = normal_closure(group, {chosen});
    ASSERT_EQ(closure.order(), plain_order({conjugates.begin(), conjugates.end()}));
    ASSERT_EQ(is_normal(Group{{chosen}}, group), closure.order() == chosen.order());
    ASSERT_EQ(derived_subgroup(group).order(),
              plain_order({commutators.begin(), commutators.end()}));
    ASSERT_EQ(is_abelian(group), commutators.size() == 1);
    ASSERT_EQ(is_solvable(group), derived_series(group).back().order() == 1);
  }
  std::vector<Integer> orders;
  for (const Group& term : derived_series(group_of("sym:4"))) orders.push_back(term.order());
  EXPECT_THAT(orders, ElementsAre(24, 12, 4, 1));
  EXPECT_FALSE(is_subgroup(group_of("(1,2)"), group_of("alt:4")));
}

TEST(Toolkit, FindsAllMinimalBlocks) {
  EXPECT_THAT(block_systems(group_of("cyclic:6"), 2),
              ElementsAre(Cells{{1, 3, 5}, {2, 4, 6}}, Cells{{1, 4}, {2, 5}, {3, 6}}));
  EXPECT_EQ(block_systems(group_of("(1,2)(3,4),(1,3)(2,4)"), 1).size(), 3U);
  EXPECT_THAT(block_systems(group_of("cyclic:8"), 1),
              ElementsAre(Cells{{1, 5}, {2, 6}, {3, 7}, {4, 8}}));
  EXPECT_EQ(block_systems(group_of("cyclic:30030"), 1).size(), 6U);  // one for each prime
  EXPECT_EQ(orbits(group_of("(5,2),(7,9,8)")), (Cells{{2, 5}, {7, 8, 9}}));
  EXPECT_TRUE(is_primitive(group_of("dihedral:7")));
  EXPECT_TRUE(is_primitive(Group{action_on(load("sym:5").generators(), subsets(5, 2))}));
  EXPECT_FALSE(is_primitive(Group{action_on(load("sym:4").generators(), subsets(4, 2))}));
}

TEST(Toolkit, KnowsTheDegreeOfTransitivity) {
  const std::map<std::string, std::size_t> known{
      {"cube:3", 0}, {"cyclic:9", 1}, {"psl:3,3", 2}, {"pgl:2,7", 3}, {"mathieu:24", 5},
      {"alt:5", 3},  {"alt:30", 28},  {"sym:2", 2},   {"sym:6", 6},   {"sym:30", 30}};
  for (const auto& [source, k] : known) EXPECT_EQ(transitivity(group_of(source)), k) << source;
}

TEST(Toolkit, ActsOnOrbitsBlocksAndSets) {
  const Group cube = group_of("cube:3");
  EXPECT_EQ(Group{action_on(cube.generators(), block_systems(cube, 1).at(0))}.order(), 40320);
  EXPECT_THAT(action_on({perm("(1,2)(5,7)")}, {{7}, {5}}), ElementsAre(perm("(1,2)")));
  EXPECT_EQ(subsets(4, 2), (Cells{{1, 2}, {1, 3}, {1, 4}, {2, 3}, {2, 4}, {3, 4}}));
  EXPECT_THROW(action_on({perm("(1,2)")}, {{1}}), InputError);
  EXPECT_THROW(subsets(100, 50), LimitError);
}

TEST(Laws, HoldForMembersAndWhenCompleteForNothingElse) {
  Random random{11};
  for (int i = 0; i < 300; ++i) {
    const Group group{random_group(random, 20)};
    const Laws laws{group};
    for (int j = 0; j < 20; ++j) {
      const Permutation member = group.random_element(random);
      ASSERT_EQ(laws.broken_by(member), std::nullopt);
      const Permutation other = member * random_permutation(random, between(random, 2, 4));
      ASSERT_TRUE(!laws.are_complete() ||
                  laws.broken_by(other).has_value() != group.contains(other));
    }
  }
}

TEST(Laws, NameWhatIsWrongWithACube) {
  const Laws laws{group_of("cube:3")};
  EXPECT_TRUE(laws.are_complete());
  const auto broken = [&](const char* cycles) {
    return laws.broken_by(perm(cycles)).value_or("none");
  };
  EXPECT_THAT(broken("(1,9,35)"), HasSubstr("twists of the 8 pieces"));
  EXPECT_THAT(broken("(2,34)"), HasSubstr("twists of the 12 pieces"));
  EXPECT_THAT(broken("(2,4)(34,10)"), HasSubstr("same parity"));
  EXPECT_THAT(broken("(1,9)"), HasSubstr("rigid pieces"));
  EXPECT_THAT(broken("(1,2)"), HasSubstr("only to each other"));
  EXPECT_THAT(broken("(49,50)"), HasSubstr("point 49 never moves"));
  EXPECT_FALSE(Laws{group_of("mathieu:12")}.are_complete());
}

TEST(DerivedSubgroup, IsFoundFromManyGenerators) {
  const Group signed_permutations = group_of("burnt-pancake:40");
  EXPECT_EQ(derived_subgroup(signed_permutations).order() * 4, signed_permutations.order());
  // No few elements generate this one.
  std::string triangles = "product:sym:3";
  for (int i = 1; i < 15; ++i) triangles += "+sym:3";
  EXPECT_EQ(derived_subgroup(group_of(triangles)).order(), 14348907);  // 3^15
}

}  // namespace
}  // namespace test
