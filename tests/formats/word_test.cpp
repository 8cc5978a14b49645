#include "support/testing.hpp"

namespace test {
namespace {

Permutation value(const Puzzle& puzzle, std::string_view word,
                  Notation notation = Notation::group) {
  return perm(puzzle.format(puzzle.apply(puzzle.solved(), word, notation)));
}

TEST(Words, FollowTheContract) {
  const Puzzle cube = load("cube:3");
  const Permutation r = value(cube, "R");
  const Permutation u = value(cube, "U");
  EXPECT_EQ(value(cube, "R U' R2 U2'"), r * u.inverse() * r * r * u * u);
  EXPECT_EQ(value(cube, "RU\u2019R^-3*U^(2)"), r * u.inverse() * r * u * u);
  EXPECT_EQ(value(cube, "(R U)^5 (R U)2'"), (r * u).power(3));
  EXPECT_EQ(value(cube, "(R U)^1050000000000000001"), r * u);
  EXPECT_EQ(value(cube, " // nothing"), Permutation{});
  EXPECT_EQ(cube.expand("[R,U]"), "R' U' R U");
  EXPECT_EQ(cube.expand("[R,U,F]"), "R' U' F' R U F");
  EXPECT_EQ(cube.expand("[F:[R,U]]", Notation::cubing), "F R U R' U' F'");
}

TEST(Words, TheLongestNameWinsAndPrintedWordsReadBack) {
  Random random{1};
  std::vector<Move> moves;
  for (const char* const name :
       {"g1", "g12", "R", "R2", "R'", "Rw", "=1+1", "<x>", "3Rw", "a\"b"}) {
    moves.push_back({name, random_permutation(random, 12)});
  }
  const Puzzle puzzle{moves};
  EXPECT_EQ(value(puzzle, "g12"), moves[1].permutation);
  for (int i = 0; i < 300; ++i) {
    Word word(between(random, 0, 5));
    for (Syllable& syllable : word) {
      syllable = {between(random, 0, moves.size() - 1),
                  static_cast<std::int64_t>(between(random, 0, 50)) - 25};
    }
    ASSERT_EQ(puzzle.apply(puzzle.solved(), puzzle.format(word)),
              puzzle.apply(puzzle.solved(), word))
        << puzzle.format(word);
  }
}

TEST(Words, InReplacedMovesReadBackInTheOriginalOnes) {
  const Puzzle cube = load("cube:3");
  const Puzzle replaced = cube.with_moves("U', R2, [R,U], F B");
  const Word word{{0, -1}, {0, 2}, {1, -1}, {2, 2}, {3, -2}, {3, 1}};
  EXPECT_EQ(cube.apply(cube.solved(), replaced.format(word)),
            replaced.apply(replaced.solved(), word));
  EXPECT_EQ(replaced.apply(replaced.solved(), replaced.format(word)),
            replaced.apply(replaced.solved(), word));
}

TEST(Words, ErrorsNameThePlaceAndTheCause) {
  const std::map<std::string, std::string> errors{
      {"g1 Q2", "word:1:4: unknown move 'Q2': the moves are g1 g2"},
      {"g13", "word:1:1: unknown move 'g13'"},
      {"g1 (g2", "word:1:4: this bracket is not closed"},
      {"g1)", "word:1:3: expected a move, found ')'"},
      {"g1^", "expected an exponent"},
      {"g1 *", "expected a move after '*'"},
      {"[g1]", "two or more parts"},
      {"[g1:g2]", "pass `notation=cubing`"}};
  for (const auto& error : errors) {
    EXPECT_THAT(error_of<InputError>([&] { return value(load("sym:4"), error.first); }),
                HasSubstr(error.second));
  }
  EXPECT_THROW(value(load("sym:4"), std::string(100000, '(')), LimitError);
  EXPECT_THROW(value(load("sym:4"), "g1^99999999999999999999"), LimitError);
  EXPECT_THROW(static_cast<void>(load("sym:4").expand("(g1 g2)^999999999999")), LimitError);
  EXPECT_THROW(static_cast<void>(load("sym:4").format(Word{{2, 1}})), InputError);
}

}  // namespace
}  // namespace test
