#include "perm/perm.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

TEST(Permutation, ComposesLeftToRight) {
  EXPECT_EQ(perm("(1,2)") * perm("(2,3)"), perm("(1,3,2)"));
  EXPECT_EQ(perm("(1,2,3)")(3), 1U);
  EXPECT_EQ(perm("(1,2,3)")(9), 9U);
}

TEST(Permutation, IgnoresFixedPointsPastItsDegree) {
  EXPECT_EQ(perm("(1,2)(9)"), perm("(1 2)"));
  EXPECT_EQ((perm("(1,2)(8,9)") * perm("(8,9)")).degree(), 2U);
  EXPECT_TRUE(perm("()").is_identity());
  EXPECT_EQ(to_string(Permutation{}), "()");
}

TEST(Permutation, KnowsItsOrderSignAndCycleType) {
  const Permutation p = perm("(1,2)(3,4,5)(6,7)");
  EXPECT_EQ(p.order(), 6);
  EXPECT_TRUE(p.is_even());
  EXPECT_FALSE(perm("(1,2,3,4)").is_even());
  EXPECT_THAT(p.cycle_type(), ElementsAre(std::pair{2, 2}, std::pair{3, 1}));
}

TEST(Permutation, ObeysTheGroupLawsAtEveryBoundaryOfDegree) {
  Random random{1};
  for (const std::size_t degree : {0U, 1U, 2U, 64U, 65U, 256U, 257U, 65536U, 65537U}) {
    const Permutation p = random_permutation(random, degree);
    const Permutation q = random_permutation(random, degree / 2);
    EXPECT_EQ((p * q).inverse(), q.inverse() * p.inverse());
    EXPECT_EQ(p.power(3), p * p * p);
    EXPECT_EQ(p.power(INT64_MIN) * p.power(INT64_MAX), p.inverse());
    EXPECT_EQ(perm(to_string(p)), p);
    EXPECT_EQ(Permutation::from_cycles(p.cycles()), p);
    EXPECT_EQ(p.images().size(), p.degree());
    EXPECT_EQ(p.images(degree + 3).back(), degree + 3);
    EXPECT_EQ(Permutation::from_images(p.images(degree + 3)), p);
    EXPECT_EQ(std::hash<Permutation>{}(p * q * q.inverse()), std::hash<Permutation>{}(p));
  }
}

TEST(Permutation, MultipliesAndConjugatesAcrossDegrees) {
  Random random{1};
  for (std::size_t round = 0; round < 100; ++round) {
    const Permutation p = random_permutation(random, round % 10);
    const Permutation q = random_permutation(random, round / 10);
    for (Point point = 1; point <= 11; ++point) EXPECT_EQ((p * q)(point), q(p(point)));
    EXPECT_EQ(conjugate(p, q), q.inverse() * p * q);
    EXPECT_EQ(commutator(p, q), p.inverse() * q.inverse() * p * q);
  }
}

TEST(Permutation, AcceptsExactlyTheBijectionsAmongAllMaps) {
  for (Point code = 0; code < 6 * 6 * 6 * 6; ++code) {
    const Points images{code % 6, code / 6 % 6, code / 36 % 6, code / 216};
    if (std::ranges::is_permutation(images, Points{1, 2, 3, 4})) {
      const Permutation p = Permutation::from_images(images);
      EXPECT_EQ((Points{p(1), p(2), p(3), p(4)}), images);
    } else {
      EXPECT_THROW(Permutation::from_images(images), InputError) << code;
    }
  }
}

TEST(Permutation, RejectsWhatIsNoBijection) {
  EXPECT_THROW(Permutation::from_images(Points{1, 1}), NotAPermutation);
  EXPECT_THROW(Permutation::from_images(Points{0, 1}), InputError);
  EXPECT_THROW(Permutation::from_images(Points{1, 3}), InputError);
  EXPECT_THROW(Permutation::from_cycles({{1, 2}, {2, 3}}), NotAPermutation);
  EXPECT_THROW(Permutation::from_cycles({{0, 2}}), InputError);
  EXPECT_THROW(Permutation::from_cycles({{1, max_degree + 1}}), LimitError);
}

}  // namespace
}  // namespace test
