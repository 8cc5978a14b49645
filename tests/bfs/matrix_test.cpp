// Balls that are counted on matrices, or on the images of a base.
#include "puzzle/matrix/integer_matrix.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"
#include "puzzle/puzzle_kind.hpp"
#include "support/process.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

using detail::puzzle::matrix::IntegerMatrix;

std::string matrix_file(const std::vector<IntegerMatrix>& matrices, const std::string& ring) {
  std::string text = ring + '\n';
  for (const IntegerMatrix& matrix : matrices) {
    for (const auto& row : matrix) {
      text += &row == matrix.data() ? "[[" : ",[";
      for (const Integer& entry : row) text += (&entry == row.data() ? "" : ",") + entry.get_str();
      text += ']';
    }
    text += "]\n";
  }
  return text;
}

Counts plain_ball(const std::vector<IntegerMatrix>& steps, const Integer& modulus,
                  std::size_t depth) {
  using namespace detail::puzzle::matrix;
  std::set<IntegerMatrix> ball{identity_matrix(steps.front().size())};
  Counts counts{1};
  for (std::set<IntegerMatrix> layer = ball; counts.size() <= depth;) {
    std::set<IntegerMatrix> next;
    for (const IntegerMatrix& element : layer) {
      for (const IntegerMatrix& step : steps) {
        const IntegerMatrix moved = reduced(exact_product(element, step), modulus);
        if (ball.insert(moved).second) next.insert(moved);
      }
    }
    if (next.empty()) break;
    counts.push_back(next.size());
    layer = std::move(next);
  }
  return counts;
}

TEST(MatrixBall, EqualsThePlainSearchOverAnyModulusAndTheIntegers) {
  using namespace detail::puzzle::matrix;
  Random random{1};
  for (const char* const modulus : {"0", "0", "0", "60", "4099", "65537", "4294967296",
                                    "4294967311", "1000000000000000000000000000057"}) {
    for (std::size_t size = 2; size <= 4; ++size) {
      std::vector<IntegerMatrix> moves(2, identity_matrix(size));
      for (std::size_t i = 0; i < 6; ++i) {
        IntegerMatrix shear = identity_matrix(size);
        const std::size_t row = between(random, 0, size - 1);
        shear[row][(row + between(random, 1, size - 1)) % size] =
            Integer{between(random, 0, size == 3 ? 2000 : 2)} - 1;
        moves[i % 2] = exact_product(moves[i % 2], shear);
      }
      const std::string text = matrix_file(moves, std::string{"modulus: "} + modulus);
      SCOPED_TRACE(text);
      EXPECT_EQ(bfs(read_puzzle(text), {.metric = Metric::given, .max_depth = 7}).counts,
                plain_ball(moves, Integer{modulus}, 7));
      for (std::size_t i = 0; i < 2; ++i) {
        moves.push_back(inverse_matrix(moves[i], 0).value());
        ASSERT_EQ(exact_product(moves[i], moves.back()), identity_matrix(size));
      }
      EXPECT_EQ(bfs(read_puzzle(text), {.max_depth = 4}).counts,
                plain_ball(moves, Integer{modulus}, 4));
    }
  }
}

TEST(MatrixBall, EqualsTheBallOfTheActionOnVectorsAndOfItsBase) {
  for (const Puzzle& puzzle :
       {load("heisenberg:3,47"), load("sl:3,13"),
        read_puzzle("field: 49\n[[1,1],[0,1]]\n[[0,7],[-1,3]]"),
        read_puzzle("field: 16\n[[0,1,0],[0,0,1],[2,0,1]]\n[[1,5,0],[0,1,0],[0,0,1]]")}) {
    Random random{2};
    const Counts counts = bfs(puzzle, {.max_depth = 5}).counts;
    EXPECT_EQ(counts, bfs(puzzle, {.max_depth = 5, .antipodes = 1}).counts);
    EXPECT_EQ(counts,
              bfs(Puzzle{relabelled(puzzle.generators(), random)}, {.max_depth = 5}).counts);
  }
  EXPECT_EQ(bfs(load("heisenberg:3,47"), {.max_depth = 1000}).counts,
            bfs(load("heisenberg:3,47")).counts);
}

TEST(MatrixBall, OfTheHeisenbergGroupHasItsPublishedGrowth) {
  // OEIS A063810.
  const Counts growth{1, 4, 12, 36, 82, 164, 294, 476, 724, 1052, 1464};
  for (const char* const source :
       {"heisenberg:3,Z", "heisenberg:3,1000", "heisenberg:3,1000000000000"})
    EXPECT_EQ(bfs(load(source), {.max_depth = 10}).counts, growth);
}

TEST(MatrixBall, OfAFiniteGroupOverTheIntegersEnds) {
  const Growth growth =
      bfs(read_puzzle("modulus: Z\n[[-1,0],[1,1]]\n[[1,1],[0,-1]]"), {.max_depth = 50});
  EXPECT_THAT(growth.counts, ElementsAre(1, 2, 2, 1));
  EXPECT_TRUE(growth.complete);
}

TEST(MatrixBall, SaysWhatCannotBeDone) {
  EXPECT_THAT(error_of<LimitError>([] { return bfs(load("sl:3,Z")); }),
              HasSubstr("to a given depth"));
  EXPECT_THAT(error_of<LimitError>([] { return load("sl:9,100").generators(); }),
              HasSubstr("to a given depth"));
  EXPECT_THAT(
      error_of<InputError>([] { return read_puzzle("modulus: Z\n[[1,1],[0,1]]\n[[2,0],[0,1]]"); }),
      HasSubstr("matrix 2 has no inverse over the integers"));
  EXPECT_THAT(error_of<InputError>([] {
                return read_puzzle("modulus: 1000\n[[1,1],[0,1]]\n[[1,0],[1,1]]\n[[5,0],[0,1]]");
              }),
              HasSubstr("matrix 3 has no inverse modulo 1000"));
  EXPECT_THAT(error_of<LimitError>([] { return bfs(load("sl:2,Z"), {.max_depth = 1000000}); }),
              HasSubstr("bits"));
}

TEST(Matrices, BoundTheOrderOfTheirGroup) {
  const TemporaryFolder folder;
  const auto expect_bound = [&](const std::string& text, unsigned bound, unsigned order) {
    const Puzzle puzzle = load(folder.write("matrices.txt", text));
    EXPECT_EQ(puzzle.model().definition()->most_elements, bound) << text;
    EXPECT_EQ(bfs(puzzle).states(), order) << text;
  };
  expect_bound("modulus: 7\n[[1,1],[0,1]]\n[[1,0],[1,1]]", 336, 336);
  expect_bound("modulus: 7\n[[1,1],[0,1]]\n[[0,1],[1,0]]", 672, 672);
  expect_bound("modulus: 7\n[[1,1],[0,1]]\n[[0,1],[5,0]]", 1008, 1008);
  expect_bound("modulus: 7\n[[1,1],[0,1]]\n[[3,0],[0,1]]", 2016, 42);
  expect_bound("modulus: 6\n[[1,1,0],[0,1,0],[0,0,1]]\n[[1,0,0],[0,1,2],[0,0,1]]", 216, 54);
  expect_bound("modulus: 4\n[[1,1],[0,1]]\n[[1,0],[1,1]]", 48, 48);
  expect_bound("modulus: 12\n[[1,1],[0,1]]\n[[0,-1],[1,0]]", 1152, 1152);
  expect_bound("modulus: 4\n[[1,1,0],[0,1,0],[0,0,1]]\n[[0,1,0],[0,0,1],[1,0,0]]", 43008, 43008);
  expect_bound("modulus: 4\n[[1,1],[0,1]]\n[[0,1],[1,0]]", 0, 96);
}

}  // namespace
}  // namespace test
