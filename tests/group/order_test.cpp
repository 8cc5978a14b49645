#include <filesystem>

#include "support/reference.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

Integer power_of(unsigned base, unsigned exponent) {
  Integer result = 1;
  for (unsigned i = 0; i < exponent; ++i) result *= base;
  return result;
}

TEST(Order, EqualsThePlainAlgorithmOnRandomSubgroupsOfProducts) {
  Random random{1};
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const Generators generators = random_group(random, seed % 10 == 0 ? 48 : 28);
    const Integer order = plain_order(generators);
    ASSERT_EQ((Group{generators, {.seed = seed}}.order()), order) << to_source(generators);
    ASSERT_EQ(probable_order(generators, {.seed = seed}).lower_bound, order)
        << to_source(generators);
  }
}

TEST(Order, OfTheBuiltInFamilies) {
  const std::vector<std::pair<const char*, Integer>> known{
      {"cube:1", 1},
      {"cube:2", 3674160},
      {"cube:3", big("43252003274489856000")},
      {"cube:3,corners", 88179840},
      {"cube:3,edges", big("980995276800")},
      {"cube:4,edges", factorial_of(24)},
      {"sym:1", 1},
      {"sym:100", factorial_of(100)},
      {"alt:2", 1},
      {"alt:9", 181440},
      {"alt:10", 1814400},
      {"cyclic:1", 1},
      {"cyclic:65537", 65537},
      {"dihedral:1", 2},
      {"dihedral:2", 4},
      {"dihedral:65536", 131072},
      {"mathieu:11", 7920},
      {"mathieu:12", 95040},
      {"mathieu:22", 443520},
      {"mathieu:23", 10200960},
      {"mathieu:24", 244823040},
      {"burnt-pancake:10", factorial_of(10) * 1024},
      {"topspin:20,4", factorial_of(20)},
      {"psl:2,2", 6},
      {"psl:2,9", 360},
      {"psl:2,256", 16776960},
      {"psl:3,4", 20160},
      {"psl:4,3", 6065280},
      {"pgl:3,4", 60480},
      {"pgl:2,25", 15600},
      {"affine:1,2", 2},
      {"affine:1,27", 702},
      {"affine:4,2", 322560},
      {"sl:2,10", 720},
      {"sl:3,4", 43008},
      {"heisenberg:4,6", 7776},
      {"product:mathieu:11+cyclic:4+sym:3", 190080},
      {"wreath:sym:3+{product:cyclic:2+cyclic:3}", 46656},
      {"wreath:cyclic:2+cyclic:2+cyclic:2+cyclic:2", 32768},
      {"equator", factorial_of(15) * power_of(2, 43)},
      {"equator:positions", factorial_of(15) * power_of(2, 14)},
      {"sliding:4x4", factorial_of(15) / 2},
      {"sliding:1x5", 1},
      {"rings:6,2,6,2", 3628800},
      {"rings:20,5,20,5", factorial_of(38)},
      {"hanoi:4x1", 24},
      {"hanoi:4x2", power_of(2, 14) * power_of(3, 5)},
      {"hanoi:4x3", power_of(2, 58) * power_of(3, 21)},
      {"hanoi:4x4", power_of(2, 234) * power_of(3, 85)}};
  for (const auto& [source, order] : known) EXPECT_EQ(group_of(source).order(), order) << source;
  for (unsigned discs = 1, states = 3; discs <= 5; ++discs, states *= 3) {
    EXPECT_EQ(group_of("hanoi:3x" + std::to_string(discs)).order(),
              power_of(2, states / 3) * power_of(3, states / 2));
  }
}

TEST(Order, NamesItsProof) {
  EXPECT_THAT(group_of("sym:50").proofs(), ElementsAre(Proof::jordan));
  EXPECT_THAT(group_of("cube:3").proofs(), ElementsAre(Proof::upper_bound));
  EXPECT_THAT(group_of("dihedral:1000").proofs(), ElementsAre(Proof::solvable));
  EXPECT_THAT(group_of("mathieu:24").proofs(), ElementsAre(Proof::verification));
}

TEST(Order, SeesOrbitsThatAreTiedButNotEquivalent) {
  // Sym(6) through its outer automorphism, and Sym(5) on 5 and 6 points.
  EXPECT_EQ(group_of("(1,2,3,4,5,6)(7,8,9)(10,11),(1,2)(7,10)(8,12)(9,11)").order(),
            plain_order(load("(1,2,3,4,5,6)(7,8,9)(10,11),(1,2)(7,10)(8,12)(9,11)").generators()));
  EXPECT_EQ(group_of("(1,2,3,4,5)(6,7,8,9,10),(1,2)(6,11)(7,8)(9,10)").order(), 120);
}

TEST(Order, CountsThePositionsOfCubesWithEqualCentres) {
  const auto positions = [](const char* source) {
    return load(source).positions(group_of(source));
  };
  EXPECT_EQ(positions("cube:4"), big("7401196841564901869874093974498574336000000000"));
  EXPECT_EQ(positions("cube:5"),
            big("282870942277741856536180333107150328293127731985672134721536000000000000000"));
}

TEST(Order, EqualsTheReferenceSuiteAlsoWhenDisguised) {
  if (!has_reference_files()) GTEST_SKIP();
  Random random{1};
  for (const auto& row : read_reference("public/groups/orders.csv")) {
    if (row[0] == "file") continue;
    const Generators generators = load(reference_path("public/" + row[0])).generators();
    EXPECT_EQ(Group{generators}.order().get_str(), row[4]) << row[0];
    EXPECT_EQ(Group{mixed(relabelled(generators, random), random)}.order().get_str(), row[4])
        << row[0];
  }
}

TEST(Order, OfEveryReferencePuzzleEqualsItsUnprovenOrder) {
  if (!has_reference_files()) GTEST_SKIP();
  for (const auto& file :
       std::filesystem::directory_iterator{reference_path("public/puzzles-gap")}) {
    if (file.path().extension() != ".gap") continue;
    const Generators generators = load(file.path().string()).generators();
    EXPECT_EQ(Group{generators}.order(), probable_order(generators, {.seed = 2}).lower_bound)
        << file;
  }
}

TEST(Order, StopsWhenAskedAndRefusesWhatDoesNotFit) {
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW((Group{load("cube:3").generators(), {.stop = source.get_token()}}), Cancelled);
  EXPECT_THAT(error_of<LimitError>([] {
                return Group{load("psl:3,31").generators(), {.memory = 10000}};
              }),
              HasSubstr("the limit is 9.8 KiB"));
}

// Random pairs lie in subgroups with every law of twist and parity.
TEST(Order, OfAGiantOnBlocksEqualsThatOfItsChain) {
  Random random{21};
  for (const char* const local : {"cyclic:2", "cyclic:4", "sym:3"}) {
    const Group wreath = group_of(std::string{"wreath:"} + local + "+sym:201");
    for (const std::int64_t exponent : {1, 2}) {
      const Generators generators{wreath.random_element(random).power(exponent),
                                  wreath.random_element(random).power(2),
                                  wreath.random_element(random).power(2)};
      const Group group{generators};
      ASSERT_TRUE(group.proofs().contains(Proof::jordan)) << local;
      // A second direct factor rules the formula out.
      Generators more = generators;
      more.push_back(perm("(1001,1002)"));
      const Group plain{more};
      EXPECT_EQ(2 * group.order(), plain.order()) << local;
      for (const Permutation& g : {wreath.random_element(random), wreath.random_element(random),
                                   plain.random_element(random).power(2), perm("(2,5)")})
        EXPECT_EQ(group.contains(g), plain.contains(g));
    }
  }
  EXPECT_EQ(group_of("wreath:cyclic:2+sym:5000").order(), factorial_of(5000) << 5000U);
}

TEST(Order, OfLongOrbitsWithSmallStabilisers) {
  Random random{22};
  const auto order_of = [&](const Generators& generators) {
    return Group{mixed(relabelled(generators, random), random)}.order();
  };
  EXPECT_EQ(order_of(action_on_cosets(group_of("sym:6"), Group{{}})), 720);
  EXPECT_EQ(order_of(action_on_cosets(group_of("sym:6"), group_of("(1,2,3)"))), 720);
  EXPECT_EQ(order_of(load("sl:2,23").generators()), 23 * (23 * 23 - 1));
  EXPECT_EQ(order_of(load("affine:2,13").generators()), 169 * 168 * (169 - 13));
}

}  // namespace
}  // namespace test
