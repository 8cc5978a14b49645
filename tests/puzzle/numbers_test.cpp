#include "support/small_puzzles.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

TEST(Numbers, AreWhatLiesOnEachPlace) {
  const Puzzle cyclic = load("(1,2,3,4)");
  EXPECT_THAT(cyclic.to_numbers(cyclic.apply(cyclic.solved(), "g1")), ElementsAre(4, 1, 2, 3));
  const Puzzle named = cyclic.with_colours("red red blue green");
  EXPECT_THAT(named.to_numbers(named.apply(named.solved(), "g1")), ElementsAre(3, 1, 1, 2));
  EXPECT_EQ(named.colour_names(),
            (std::map<std::uint32_t, std::string>{{1, "red"}, {2, "blue"}, {3, "green"}}));
  const Puzzle numbered = cyclic.with_colour_numbers({7, 7, 0, 4000000000});
  EXPECT_THAT(numbered.to_numbers(numbered.solved()), ElementsAre(7, 7, 0, 4000000000));
  EXPECT_EQ(numbered.from_numbers({0, 7, 7, 4000000000}),
            numbered.parse_position("0 7 7 4000000000"));
  const Puzzle padded = cyclic.with_colours("1 01 1 2");
  EXPECT_THAT(padded.to_numbers(padded.solved()), ElementsAre(1, 2, 1, 3));
  const Puzzle board = load("sliding:2x2");
  EXPECT_THAT(board.to_numbers(board.apply(board.solved(), "U")), ElementsAre(1, 0, 3, 2));
  const Puzzle towers = load("hanoi:3x3");
  EXPECT_THAT(towers.to_numbers(towers.apply(towers.solved(), "3>1")), ElementsAre(1, 3, 3));
}

TEST(Numbers, MakeTheSamePositionsSinglyAndInRows) {
  Random random{31};
  for (const auto& [name, puzzle, metric] : small_puzzles()) {
    std::vector<Position> positions;
    for (int i = 0; i < 5; ++i) {
      const Position& position = positions.emplace_back(scrambled(puzzle, random, 20));
      EXPECT_EQ(puzzle.from_numbers(puzzle.to_numbers(position)), position) << name;
      if (puzzle.has_colours() || !puzzle.points_are_pieces()) {
        EXPECT_THROW(static_cast<void>(puzzle.permutation(position)), InputError) << name;
        continue;
      }
      EXPECT_EQ(puzzle.position(puzzle.permutation(position)), position) << name;
    }
    const std::vector<std::uint32_t> rows = puzzle.to_rows(positions);
    EXPECT_EQ(rows.size(), 5 * puzzle.places()) << name;
    EXPECT_EQ(puzzle.from_rows(rows), positions) << name;
  }
}

TEST(Numbers, ThatAreNoPositionAreRefusedWithTheCause) {
  const auto error = [](const Puzzle& puzzle, const Points& rows) {
    return error_of<InputError>([&] { return puzzle.from_rows(rows); });
  };
  const Puzzle plain = load("sym:3");
  EXPECT_EQ(error(plain, {1, 2, 3, 1}), "4 numbers do not make rows of 3");
  EXPECT_EQ(error(plain, {1, 2, 3, 0, 1, 2}), "row 2: there is no piece 0: they are 1 to 3");
  EXPECT_EQ(error(plain, {1, 2, 2}), "row 1: piece 2 appears twice");
  EXPECT_EQ(error(plain.with_colour_numbers({5, 5, 6}), {5, 6, 7}),
            "row 1: the puzzle has no colour 7");
  EXPECT_THAT(error(plain.with_colour_numbers({5, 5, 6}), {5, 6, 6}), HasSubstr("too many points"));
  EXPECT_EQ(error(load("sliding:2x2"), {1, 2, 3, 4}), "row 1: there is no tile 4: they are 0 to 3");
  EXPECT_THAT(error(load("hanoi:3x2"), {1, 4}), HasSubstr("no peg 4"));
  EXPECT_THROW(static_cast<void>(plain.from_numbers({1, 2})), InputError);
  EXPECT_THROW(static_cast<void>(plain.with_colour_numbers({1, 2})), InputError);
  EXPECT_THROW(static_cast<void>(plain.to_numbers(plain.position(perm("(1,4)")))), InputError);
}

TEST(Numbers, WordsAreSyllablesAndElements) {
  const Puzzle cube = load("cube:3");
  const Word word = cube.parse_word("[R,U] F2", Notation::cubing);
  EXPECT_EQ(cube.format(word), "R U R' U' F2");
  EXPECT_EQ(cube.element(word), cube.element("R U R' U' F2"));
  EXPECT_EQ(cube.element(word), cube.permutation(cube.apply(cube.solved(), word)));
  EXPECT_EQ(cube.element("M U").order(), 8);
  EXPECT_TRUE(cube.element("").is_identity());
  EXPECT_THROW(static_cast<void>(cube.element(Word{{6, 1}})), InputError);
  EXPECT_THROW(static_cast<void>(load("sliding:2x2").element("U")), InputError);
}

TEST(Numbers, BoardsAreEdges) {
  EXPECT_EQ(load("sliding:2x2").board_edges(), (Edges{{1, 2}, {1, 3}, {2, 4}, {3, 4}}));
  const Puzzle theta = load(data_file("theta-board.txt"));
  EXPECT_EQ(Group{make_board(theta.board_edges()).generators()}.order(), 120);
  EXPECT_EQ(make_board({{2, 1}, {1, 2}, {3, 2}}).board_edges(), (Edges{{1, 2}, {2, 3}}));
  for (const Edges& bad : {Edges{}, Edges{{0, 1}}, Edges{{1, 1}}, Edges{{1, 4000000000}},
                           Edges{{1, 2}, {2, 3}, {1, 3}, {4, 5}}})
    EXPECT_THROW(make_board(bad), InputError);
}

}  // namespace
}  // namespace test
