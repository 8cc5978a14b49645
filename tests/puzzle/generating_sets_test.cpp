// The families of generating sets against closed forms, and the puzzles that data/ defines.
#include "support/testing.hpp"

namespace test {
namespace {

// Multiplies the polynomial with these coefficients by another.
Counts times_polynomial(const Counts& first, const Counts& second) {
  Counts product(first.size() + second.size() - 1);
  for (std::size_t i = 0; i < first.size(); ++i) {
    for (std::size_t j = 0; j < second.size(); ++j) product[i + j] += first[i] * second[j];
  }
  return product;
}

TEST(GeneratingSets, HaveTheirClosedForms) {
  Counts by_inversions{1};
  Counts by_cycles{1};
  for (std::size_t n = 2; n <= 8; ++n) {
    const auto growth = [&](const char* family, const char* rest = "") {
      return bfs(load(family + (':' + std::to_string(n)) + rest));
    };
    by_inversions = times_polynomial(by_inversions, Counts(n, 1));
    by_cycles = times_polynomial(by_cycles, {1, n - 1});
    EXPECT_EQ(growth("coxeter").counts, by_inversions);
    EXPECT_EQ(growth("consecutive-cycles", ",2").counts, by_inversions);
    EXPECT_EQ(growth("transpositions").counts, by_cycles);
    EXPECT_EQ(growth("increasing-cycles", ",2").counts, by_cycles);
    EXPECT_EQ(growth("wrapped-cycles", ",2").counts, growth("cyclic-coxeter").counts);
    EXPECT_EQ(growth("cyclic-coxeter").depth(), n * n / 4);
    EXPECT_EQ(growth("stars").depth(), 3 * (n - 1) / 2);
    EXPECT_EQ(growth("reversals").depth(), n - 1);
    EXPECT_EQ(growth("prefix-cycles").depth(), n - 1);
    EXPECT_EQ(growth("block-interchanges").depth(), n / 2);
  }
}

TEST(GeneratingSets, HaveDistinctMoves) {
  const std::map<std::string, std::size_t> moves{
      {"all-cycles:5", 84},       {"derangements:6", 265},        {"matchings:8", 105},
      {"down-cycles:6", 15},      {"block-transpositions:6", 35}, {"block-interchanges:6", 70},
      {"signed-reversals:4", 10}, {"increasing-cycles:7,3", 35},  {"rapaport-m1:7", 6}};
  for (const auto& [source, count] : moves) {
    const std::vector<Permutation> generators = load(source).generators();
    EXPECT_EQ(generators.size(), count) << source;
    EXPECT_EQ(std::set(generators.begin(), generators.end()).size(), count) << source;
  }
  EXPECT_THAT(load("larx:4").generators(), ElementsAre(perm("(2,3,4)"), perm("(1,2)")));
  EXPECT_THAT(load("rapaport-m1:5").generators(),
              ElementsAre(perm("(1,2)"), perm("(2,3)"), perm("(1,2)(3,4)"), perm("(2,3)(4,5)")));
  EXPECT_EQ(load("larx:4").metric(), Metric::given);
}

TEST(GeneratingSets, RefuseWhatCannotBeMade) {
  for (const char* source :
       {"stars:1", "matchings:7", "wrapped-cycles:4,5", "increasing-cycles:4,1"})
    EXPECT_THROW(load(source), InputError) << source;
  EXPECT_THAT(error_of<LimitError>([] { return load("derangements:12"); }),
              HasSubstr("176214841 permutations"));
  EXPECT_THAT(error_of<LimitError>([] { return load("matchings:18"); }),
              HasSubstr("34459425 permutations"));
  for (const char* source : {"all-cycles:16000000", "increasing-cycles:9000,4500",
                             "block-interchanges:500", "stars:99999"})
    EXPECT_THROW(load(source), LimitError) << source;
}

TEST(DataFiles, TheMegaminxObeysItsLaws) {
  const Puzzle megaminx = load(data_file("megaminx.txt"));
  EXPECT_EQ(megaminx.move_names().size(), 12U);
  // Corners and edges are each permuted evenly, and the last of each has its twist decided.
  Integer twists;
  mpz_ui_pow_ui(twists.get_mpz_t(), 3, 19);
  EXPECT_EQ(Group{megaminx.generators()}.order(),
            Integer{factorial_of(20) / 2 * twists * factorial_of(30) / 2} << 29);
  // Each face commutes with the six that it does not touch.
  EXPECT_THAT(bfs(megaminx, {.max_depth = 2}).counts, ElementsAre(1, 48, 48 * 44 - 36 * 16));
}

}  // namespace
}  // namespace test
