#include "support/testing.hpp"

namespace test {
namespace {

TEST(Sliding, LoydsPositionIsUnsolvableByParity) {
  const Puzzle puzzle = load("sliding:4x4");
  const Position loyd = puzzle.parse_position("1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 15 14 _");
  EXPECT_EQ(loyd, puzzle.parse_position("(14,15)"));
  EXPECT_EQ(loyd, puzzle.parse_position("1,2,3,4,5,6,7,8,9,10,11,12,13,15,14,16"));
  EXPECT_THAT(Solver{puzzle}.check(loyd).reason, HasSubstr("odd permutation"));
  EXPECT_EQ(Solver{puzzle}.solve(loyd).has_value(), false);
  EXPECT_TRUE((Solver{puzzle, {.goal = puzzle.parse_position("(1,2)")}}.check(loyd).solvable));
}

TEST(Sliding, SolvabilityAgreesWithThePlainSearch) {
  Random random{1};
  for (const Puzzle& puzzle : {load("sliding:2x2"), load("sliding:2x3"), load("sliding:1x4"),
                               load(data_file("theta-board.txt")), read_puzzle("1-2-3-1-4-5-1")}) {
    const Depths reachable = plain_bfs(puzzle, Metric::qtm, puzzle.solved());
    const Solver solver{puzzle};
    for (int i = 0; i < 300; ++i) {
      const Position position = puzzle.parse_position(
          to_string(random_permutation(random, puzzle.solved().labels().size())));
      ASSERT_EQ(solver.check(position).solvable, reachable.contains(position.labels()));
    }
  }
}

TEST(Sliding, SolvesUniformPositionsOfEveryShape) {
  Random random{2};
  for (int i = 0; i < 300; ++i) {
    const std::size_t rows = i == 0 ? 30 : between(random, 2, 7);
    const std::size_t columns = i == 0 ? 40 : between(random, 2, 7);
    const Puzzle puzzle = load("sliding:" + std::to_string(rows) + "x" + std::to_string(columns));
    const Solver solver{puzzle};
    Permutation tiles = random_permutation(random, rows * columns);
    if (!solver.check(puzzle.parse_position(to_string(tiles))).solvable)
      tiles = perm("(1,2)") * tiles;
    const Position position = puzzle.parse_position(to_string(tiles));
    ASSERT_EQ(puzzle.apply(position, solver.solve(position).value().word()), puzzle.solved());
  }
}

TEST(Sliding, WilsonsExceptionalBoardHasAGroupOfOrder120) {
  const Puzzle theta = load(data_file("theta-board.txt"));
  EXPECT_EQ(Group{theta.generators()}.order(), 120);
  EXPECT_EQ(theta.positions(Group{theta.generators()}), 840);
}

TEST(Sliding, NamesIllegalMovesAndImpossiblePositions) {
  const Puzzle puzzle = load("sliding:2x2");
  const auto reading = [&](const char* text) {
    return error_of<InputError>([&] { return puzzle.parse_position(text); });
  };
  EXPECT_THAT(reading("1 2 2 0"), HasSubstr("position:1:5: tile 2 appears twice"));
  EXPECT_THAT(reading("1 2 0"), HasSubstr("tile 3 is missing"));
  EXPECT_THAT(reading("1 2 7 0"), HasSubstr("there is no tile '7'"));
  EXPECT_THAT(reading("1 2 4 0"), HasSubstr("the blank appears twice"));
  EXPECT_THAT(error_of<InputError>([&] { return puzzle.apply(puzzle.solved(), "L U U"); }),
              HasSubstr("move 3 of the word, U, is illegal"));
  EXPECT_THAT(error_of<InputError>([] { return read_puzzle("1-2-3-1\n4-5"); }),
              HasSubstr("not connected"));
}

TEST(Sliding, MovesTheBlankAndDrawsTheBoard) {
  const Puzzle puzzle = load("sliding:2x2");
  EXPECT_EQ(puzzle.draw(puzzle.apply(puzzle.solved(), "L U")),
            "+---+---+\n|   | 2 |\n+---+---+\n| 1 | 3 |\n+---+---+\n");
  EXPECT_FALSE(puzzle.properties().front().holds);
}

}  // namespace
}  // namespace test
