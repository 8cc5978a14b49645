#include "support/testing.hpp"

namespace test {
namespace {

Solution transfer(const std::string& size) {
  const Puzzle puzzle = load("hanoi:" + size);
  return Solver{puzzle}.solve(puzzle.start().value()).value();
}

TEST(Hanoi, SixtyFourDiscsNeedNoStorage) {
  const Solution solution = transfer("3x64");
  EXPECT_EQ(solution.length(), big("18446744073709551615"));
  EXPECT_EQ(load("hanoi:3x64").format(Word{solution.at(Integer{1} << 63)}), "1>3");
  EXPECT_THROW(static_cast<void>(solution.word()), LimitError);
  EXPECT_THROW(static_cast<void>(solution.at(0)), InputError);
  EXPECT_EQ(transfer("3x5").length(), 31);
}

TEST(Hanoi, TheKthMoveIsTheKthOfTheStream) {
  for (const char* const size : {"3x7", "4x12", "6x20"}) {
    const Solution solution = transfer(size);
    const Word word = solution.word();
    for (std::size_t k = 1; k <= word.size(); ++k) ASSERT_EQ(solution.at(k), word[k - 1]);
  }
}

// OEIS A007664 and A007665.
TEST(Hanoi, FrameStewartIsCalledOptimalOnlyWhereThatIsProven) {
  const std::vector<int> four{1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81, 97, 113, 129};
  for (std::size_t discs = 1; discs <= four.size(); ++discs) {
    EXPECT_EQ(transfer("4x" + std::to_string(discs)).length(), four[discs - 1]);
  }
  EXPECT_EQ(transfer("4x48").length(), 5633);
  EXPECT_EQ(transfer("5x49").length(), 799);
  EXPECT_TRUE(transfer("4x48").is_optimal());
  EXPECT_FALSE(transfer("5x49").is_optimal());
}

TEST(Hanoi, WithThreePegsEverySolutionIsAShortestOne) {
  Random random{1};
  const Puzzle puzzle = load("hanoi:3x5");
  for (int i = 0; i < 25; ++i) {
    const Position goal = scrambled(puzzle, random, 3000);
    const Solver solver{puzzle, {.goal = goal}};
    for (const auto& [labels, depth] : plain_bfs(puzzle, Metric::qtm, goal)) {
      const Solution solution = solver.solve(Position{labels}).value();
      ASSERT_EQ(solution.length(), depth);
      ASSERT_EQ(puzzle.apply(Position{labels}, solution.word()), goal);
    }
  }
}

TEST(Hanoi, NamesIllegalMovesAndImpossiblePositions) {
  const Puzzle puzzle = load("hanoi:3x3");
  const auto applying = [&](const char* word) {
    return error_of<InputError>([&] { return puzzle.apply(puzzle.solved(), word); });
  };
  const auto reading = [&](const char* text) {
    return error_of<InputError>([&] { return puzzle.parse_position(text); });
  };
  EXPECT_THAT(
      applying("3>1 3>1"),
      HasSubstr("move 2 of the word, 3>1, is illegal: disc 2 cannot go onto the smaller disc 1"));
  EXPECT_THAT(applying("1>2"), HasSubstr("peg 1 is empty"));
  EXPECT_THAT(applying("3>4"), HasSubstr("unknown move '3>4'"));
  EXPECT_THAT(reading("1,4,1"), HasSubstr("position:1:3: there is no peg '4'"));
  EXPECT_THAT(reading("1,2"), HasSubstr("disc 3 is missing"));
  EXPECT_THAT(reading("1,2,1,1"), HasSubstr("there is no disc 4"));
  EXPECT_EQ(puzzle.parse_position("Peg 2"), puzzle.parse_position("222"));
}

TEST(Hanoi, DrawsItsPegs) {
  const Puzzle puzzle = load("hanoi:3x2");
  EXPECT_EQ(puzzle.draw(puzzle.parse_position("3,1")),
            "  |     |     |\n==|==   |    =|=\n  1     2     3\n");
}

}  // namespace
}  // namespace test
