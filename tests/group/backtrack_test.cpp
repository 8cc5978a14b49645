// Each search against a pass over all the elements of seeded random groups.
#include <algorithm>
#include <functional>
#include <stop_token>

#include "backtrack/normalised.hpp"
#include "group/prove_order.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

using ElementSet = std::set<Permutation>;

struct ListedGroup {
  Group group;
  ElementSet elements;
};

// Some are giants, or hold one.
void for_listed_groups(std::uint64_t seed,
                       const std::function<void(const ListedGroup&, Random&)>& check) {
  Random random{seed};
  std::vector<Generators> groups{{}, load("alt:8").generators(), load("mathieu:11").generators()};
  while (groups.size() < 50) {
    const Generators generators = random_group(random, between(random, 4, 18));
    if (Group{generators}.order() <= 3000) groups.push_back(generators);
  }
  for (const Generators& generators : groups) {
    SCOPED_TRACE(to_source(generators));
    const Group group{generators, {.seed = random()}};
    check({group, {group.elements().begin(), group.elements().end()}}, random);
    if (testing::Test::HasFailure()) return;
  }
}

void expect_subgroup(const Group& found, const ListedGroup& listed,
                     const std::function<bool(const Permutation&)>& wanted) {
  EXPECT_EQ(found.order(), std::ranges::count_if(listed.elements, wanted));
  EXPECT_EQ(found.order(), plain_order(found.generators()));
  for (const Permutation& generator : found.generators())
    EXPECT_TRUE(listed.elements.contains(generator) && wanted(generator));
}

Points random_set(Random& random, std::size_t degree) {
  Points points = random_permutation(random, degree + 1).images(degree + 1);
  points.resize(between(random, 0, degree));
  return points;
}

Points image_of(Points set, const Permutation& by) {
  for (Point& point : set) point = by(point);
  std::ranges::sort(set);
  return set;
}

// A member, one of small order, or a stranger of another degree.
Permutation any_permutation(const Group& group, Random& random) {
  const std::size_t kind = between(random, 0, 3);
  const Permutation element =
      kind == 3 ? random_permutation(random, between(random, 2, group.degree() + 2))
                : group.random_element(random);
  return element.power(static_cast<std::int64_t>(between(random, 1, kind == 0 ? 1 : 6)));
}

TEST(Backtrack, StabilisersOfSetsAndFamiliesEqualThePlainOnes) {
  for_listed_groups(1, [](const ListedGroup& listed, Random& random) {
    const Group& group = listed.group;
    const std::vector<Points> sets{image_of(random_set(random, group.degree()), {}),
                                   image_of(random_set(random, group.degree()), {})};
    expect_subgroup(stabiliser_of_each(group, sets), listed, [&](const Permutation& g) {
      return image_of(sets[0], g) == sets[0] && image_of(sets[1], g) == sets[1];
    });
    std::set<Points> family{sets[0]};
    for (int i = 0; i < 3; ++i) family.insert(image_of(sets[0], group.random_element(random)));
    expect_subgroup(stabiliser_of_family(group, {family.begin(), family.end()}), listed,
                    [&](const Permutation& g) {
                      return std::ranges::all_of(family, [&](const Points& set) {
                        return family.contains(image_of(set, g));
                      });
                    });
  });
}

TEST(Backtrack, LeastImagesAndTransportersEqualThePlainOnes) {
  for_listed_groups(2, [](const ListedGroup& listed, Random& random) {
    const Group& group = listed.group;
    const Points set = random_set(random, group.degree());
    std::set<Points> orbit;
    for (const Permutation& g : listed.elements) orbit.insert(image_of(set, g));
    EXPECT_EQ(least_image(group, set), *orbit.begin());
    for (const Points& other :
         {*orbit.rbegin(), image_of(set, random_permutation(random, group.degree() + 1))}) {
      const auto by = transporter(group, set, other);
      EXPECT_EQ(by.has_value(), orbit.contains(other));
      EXPECT_TRUE(!by || (group.contains(*by) && image_of(set, *by) == other));
    }
  });
}

TEST(Backtrack, CentralisersAndConjugatorsEqualThePlainOnes) {
  for_listed_groups(3, [](const ListedGroup& listed, Random& random) {
    const Group& group = listed.group;
    const Permutation a = any_permutation(group, random);
    SCOPED_TRACE(to_string(a));
    expect_subgroup(centraliser(group, a), listed,
                    [&](const Permutation& g) { return a * g == g * a; });
    expect_subgroup(centre(group), listed, [&](const Permutation& g) {
      return std::ranges::all_of(group.generators(),
                                 [&](const Permutation& h) { return h * g == g * h; });
    });
    for (const Permutation& b : {conjugate(a, group.random_element(random)), a.inverse(),
                                 conjugate(a, random_permutation(random, group.degree() + 1))}) {
      const auto by = conjugator(group, a, b);
      EXPECT_EQ(by.has_value(), std::ranges::any_of(listed.elements, [&](const Permutation& g) {
                  return conjugate(a, g) == b;
                }));
      EXPECT_TRUE(!by || (group.contains(*by) && conjugate(a, *by) == b));
    }
  });
}

TEST(Backtrack, IntersectionsAndNormalisersEqualThePlainOnes) {
  for_listed_groups(4, [](const ListedGroup& listed, Random& random) {
    const Group& group = listed.group;
    Generators shifted = group.generators();
    const Permutation by = random_permutation(random, between(random, 2, 4));
    for (Permutation& generator : shifted) generator = conjugate(generator, by);
    const Permutation a = any_permutation(group, random);
    for (const Group& other :
         {Group{shifted}, Group{{a}}, Group{{a, any_permutation(group, random)}}}) {
      SCOPED_TRACE(to_source(other.generators()));
      expect_subgroup(intersection(group, other), listed,
                      [&](const Permutation& g) { return other.contains(g); });
      expect_subgroup(normaliser(group, other), listed, [&](const Permutation& g) {
        return std::ranges::all_of(other.generators(), [&](const Permutation& h) {
          return other.contains(conjugate(h, g));
        });
      });
    }
  });
}

// A refiner may cut no solution, so it must treat colours and their image under one alike.
TEST(Backtrack, PairedOrbitsCommuteWithTheNormaliser) {
  namespace backtrack = detail::backtrack;
  const detail::Budget budget;
  Random random{9};
  std::size_t pairings = 0;
  for (int i = 0; i < 60; ++i) {
    const Group whole{random_group(random, 20)};
    const Group normal = normal_closure(whole, {whole.random_element(random)});
    if (normal.order() == 1) continue;
    const std::size_t degree = whole.degree();
    const std::vector<detail::Perm> generators = detail::to_perms(normal.generators(), degree);
    backtrack::Normalised refiner{
        std::make_shared<detail::chain::Chain>(
            *detail::group::proven_chain(generators, degree, random, budget)),
        random, budget};
    refiner.restart(1);
    backtrack::Colours colours(degree, 1);
    for (int marks = 0; marks < 4; ++marks) colours[between(random, 0, degree - 1)] = random();
    const auto probes = refiner.plan(colours, backtrack::ColourCells{colours}, random);
    for (const auto& probe : probes) pairings += !probe.image.empty() && !probe.is_base ? 1U : 0U;
    const detail::Perm solution = detail::to_perm(whole.random_element(random), degree);
    backtrack::Colours moved(degree);
    for (Point v = 0; v < degree; ++v) moved[solution[v]] = colours[v];
    ASSERT_TRUE(refiner.apply(probes, colours) && refiner.apply(probes, moved));
    for (Point v = 0; v < degree; ++v)
      ASSERT_EQ(moved[solution[v]], colours[v]) << to_source(whole.generators());
  }
  EXPECT_GT(pairings, 10U);
}

TEST(Backtrack, KnowsLargeGroups) {
  EXPECT_EQ(centre(group_of("cube:3")).order(), 2);
  EXPECT_EQ(centraliser(group_of("sym:1000"), perm("(1,2,3)(4,5,6)")).order(),
            18 * factorial_of(994));
  EXPECT_FALSE(
      conjugator(group_of("alt:9"), perm("(1,2,3,4,5)(6,7,8)"), perm("(2,1,3,4,5)(6,7,8)")));
  EXPECT_EQ(normaliser(group_of("sym:24"), group_of("mathieu:24")).order(), 244823040);
  EXPECT_EQ(normaliser(group_of("sym:31"), group_of("cyclic:31")).order(), 31 * 30);
  // These need orbits to be paired. The second has the automorphisms of both cyclic groups.
  EXPECT_EQ(normaliser(group_of("sym:32"), group_of("affine:5,2")).order(),
            group_of("affine:5,2").order());
  EXPECT_EQ(normaliser(group_of("sym:40"), group_of("wreath:cyclic:5+cyclic:8")).order(),
            4 * 4 * group_of("wreath:cyclic:5+cyclic:8").order());
  EXPECT_EQ(intersection(group_of("wreath:sym:3+sym:10"), group_of("alt:30")).order(),
            group_of("wreath:sym:3+sym:10").order() / 2);
  // These differ in few arcs. What they share keeps the two pairs that are swapped.
  const Generators pairs = action_on(load("sym:30").generators(), subsets(30, 2));
  Generators swapped = pairs;
  for (Permutation& generator : swapped) generator = conjugate(generator, perm("(1,2)"));
  EXPECT_EQ(intersection(Group{pairs}, Group{swapped}).order(), 2 * factorial_of(27));
  // The Petersen graph.
  EXPECT_EQ(stabiliser_of_family(group_of("sym:10"), {{1, 2},
                                                      {2, 3},
                                                      {3, 4},
                                                      {4, 5},
                                                      {5, 1},
                                                      {1, 6},
                                                      {2, 7},
                                                      {3, 8},
                                                      {4, 9},
                                                      {5, 10},
                                                      {6, 8},
                                                      {8, 10},
                                                      {10, 7},
                                                      {7, 9},
                                                      {9, 6}})
                .order(),
            120);
}

// These sets have so many images that start alike that their stabilisers are needed.
TEST(Backtrack, LeastImagesAreTheSameAlongAnOrbit) {
  Random random{5};
  for (const char* const source : {"cube:3,edges", "wreath:sym:4+sym:6", "mathieu:24"}) {
    const Group group = group_of(source);
    const Points set = random_permutation(random, 24).images(24);
    std::vector<Points> sets(40);
    for (Points& each : sets)
      each = image_of({set.begin(), set.begin() + 12}, group.random_element(random));
    const std::vector<Points> least = least_images(group, sets);
    EXPECT_THAT(least, testing::Each(least.front())) << source;
    EXPECT_LE(least.front(), std::ranges::min(sets));
    EXPECT_TRUE(transporter(group, sets.front(), least.front()));
  }
}

TEST(Backtrack, StopsWhenAsked) {
  std::stop_source stop;
  stop.request_stop();
  const Group group = group_of("mathieu:24");
  EXPECT_THROW(centre(group.with_stop(stop.get_token())), Cancelled);
  EXPECT_EQ(centre(group).order(), 1);
}

TEST(Homomorphism, ImagesPreimagesAndKernelsEqualThePlainOnes) {
  for_listed_groups(6, [](const ListedGroup& listed, Random& random) {
    const Group& group = listed.group;
    const Group subgroup{{group.random_element(random), group.random_element(random).power(2)}};
    if (group.order() > 300 * subgroup.order()) return;
    const Homomorphism action{group, action_on_cosets(group, subgroup)};
    expect_subgroup(action.kernel(), listed, [&](const Permutation& g) {
      return subgroup.contains(g) && is_subgroup(normal_closure(group, {g}), subgroup);
    });
    const Permutation a = group.random_element(random);
    const Permutation b = group.random_element(random);
    EXPECT_EQ(action(a * b), action(a) * action(b));
    EXPECT_EQ(action(a)(1) == 1, subgroup.contains(a));
    EXPECT_EQ(action(action.preimage(action(a)).value_or(Permutation{})), action(a));
    EXPECT_EQ(action.preimage(action.image(subgroup)).order(), subgroup.order());
  });
}

TEST(Homomorphism, IsChecked) {
  const Group group{{perm("(1,2,3,4)"), perm("(1,2)")}};
  const Homomorphism sign{group, {perm("(1,2)"), perm("(1,2)")}};
  EXPECT_EQ(sign.kernel().order(), 12);
  EXPECT_FALSE(sign.preimage(perm("(1,3)")));
  EXPECT_THAT(error_of<InputError>([&] { return sign(perm("(1,5)")); }),
              HasSubstr("not in the source"));
  EXPECT_THAT(error_of<InputError>([&] {
                return Homomorphism{group, {perm("(1,2)"), perm("()")}};
              }),
              HasSubstr("no homomorphism"));
  EXPECT_THAT(error_of<InputError>([&] {
                return Homomorphism{group, {perm("(1,2)")}};
              }),
              HasSubstr("2 generators"));
  EXPECT_THAT(error_of<InputError>([&] { return action_on_cosets(group, group_of("sym:5")); }),
              HasSubstr("need a subgroup"));
}

TEST(Classes, AndCountsOfLabellingsEqualThePlainOnes) {
  for_listed_groups(7, [](const ListedGroup& listed, Random& /*random*/) {
    const Group& group = listed.group;
    ElementSet left = listed.elements;
    for (const auto& [representative, size] : conjugacy_classes(group)) {
      Generators orbit{representative};
      ASSERT_EQ(left.erase(representative), 1U);
      for (std::size_t i = 0; i < orbit.size(); ++i) {
        for (const Permutation& g : group.generators()) {
          if (left.erase(conjugate(orbit[i], g)) == 1) orbit.push_back(conjugate(orbit[i], g));
        }
      }
      EXPECT_EQ(size, orbit.size());
    }
    EXPECT_TRUE(left.empty());
    CycleIndex index;
    Integer fixed = 0;
    for (const Permutation& g : listed.elements) {
      ++index[g.cycle_type()];
      std::size_t cycles = group.degree() + 1;
      for (const Points& cycle : g.cycles()) cycles -= cycle.size() - 1;
      fixed += Integer{1} << 3 * cycles;
    }
    EXPECT_EQ(cycle_index(group), index);
    EXPECT_EQ(count_labellings(group, 8, group.degree() + 1) * group.order(), fixed);
  });
}

}  // namespace
}  // namespace test
