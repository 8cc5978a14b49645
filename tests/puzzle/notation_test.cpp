// Positions as people write them.
#include "support/testing.hpp"

namespace test {
namespace {

TEST(PositionNotation, EveryStyleReadsBackForEveryBuiltIn) {
  Random random{1};
  std::vector<std::string> sources{"cube:2", "cube:3",       "cube:4",
                                   "cube:5", "cube:4,edges", "cube:6,corners"};
  for (const Family& family : families()) sources.push_back(family.example);
  for (const std::string& source : sources) {
    const Puzzle puzzle = load(source);
    const Position position = scrambled(puzzle, random, 30);
    for (const PositionStyle style :
         {PositionStyle::standard, PositionStyle::cycles, PositionStyle::list, PositionStyle::own})
      EXPECT_EQ(puzzle.parse_position(puzzle.format_as(style, position)), position) << source;
    if (source.starts_with("cube")) {
      const auto size = static_cast<std::size_t>(source[5] - '0');
      EXPECT_EQ(puzzle.format_as(PositionStyle::own, position).size(), 6 * size * size) << source;
    }
  }
}

TEST(PositionNotation, FamiliesHaveTheirOwn) {
  const auto own = [](const char* source, const char* word) {
    const Puzzle puzzle = load(source);
    return puzzle.format_as(PositionStyle::own, puzzle.apply(puzzle.solved(), word));
  };
  EXPECT_EQ(own("lrx:4", "L X"), "3,2,4,1");
  EXPECT_EQ(own("burnt-pancake:3", "r2 r3"), "-3 +1 +2");
  EXPECT_EQ(own("sl:2,5", "e1^2 f1"), "[[3,2],[1,1]]");
  EXPECT_EQ(own("cube:3", "R"), "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB");
  EXPECT_EQ(own("sym:3", "g1"), "(1,2,3)");
}

TEST(PositionNotation, ListsCountFromZeroIfTheyHoldItAndTakeRanges) {
  const Puzzle puzzle = load("sym:6");
  for (const char* const text :
       {"3,1,2,6,5,4", "[2, 0, 1, 5, 4, 3]", "3 1..2 6..4", "312654", "(1..3)(4,6)"})
    EXPECT_EQ(puzzle.permutation(puzzle.parse_position(text)), perm("(1,2,3)(4,6)")) << text;
  EXPECT_THAT(error_of<InputError>([&] { return puzzle.parse_position("3,1,2"); }),
              HasSubstr("each of 6 places, found 3"));
  EXPECT_THAT(error_of<InputError>(
                  [] { return load("sliding:3x3").parse_position("1 1 2 3 4 5 6 0 7 8"); }),
              HasSubstr("10 numbers for 9 cells"));
}

TEST(PositionNotation, FaceletsMayHaveAnyColoursAndAnyGrip) {
  Random random{2};
  for (const char* const source : {"cube:2", "cube:3", "cube:4"}) {
    const Puzzle cube = load(source);
    const Position position = scrambled(cube, random, 30);
    std::string text = cube.format_as(PositionStyle::own, position);
    for (char& c : text) c = "grywob"[std::string_view{"URFDLB"}.find(c)];
    EXPECT_EQ(cube.parse_position(text), position) << text;
  }
}

TEST(PositionNotation, FaceletsThatAreNoCubeNameTheirFault) {
  const Puzzle cube = load("cube:3");
  const auto swapped = [&](std::size_t a, std::size_t b) {
    std::string text = cube.format_as(PositionStyle::own, cube.solved());
    std::swap(text[a], text[b]);
    return cube.parse_position(text);
  };
  EXPECT_THAT(Solver{cube}.check(swapped(7, 19)).reason, HasSubstr("twists of the 12 pieces"));
  EXPECT_THAT(error_of<InputError>([&] { return swapped(8, 9); }),
              HasSubstr("is no piece of this cube"));
  EXPECT_THAT(error_of<InputError>([&] { return swapped(10, 28); }),
              HasSubstr("the edge 'UD' at UR"));
  EXPECT_THAT(error_of<InputError>([&] { return cube.parse_position("UUUR"); }),
              HasSubstr("expected 54 facelets, found 4"));
  EXPECT_THAT(error_of<InputError>([&] { return cube.parse_position(std::string(54, 'U')); }),
              HasSubstr("'U' has 54"));
}

TEST(PositionNotation, AMatrixOutsideTheGroupIsNoMember) {
  const Puzzle group = load("heisenberg:3,3");
  const Solver solver{group};
  EXPECT_TRUE(solver.check(group.parse_position("[[1,2,1],[0,1,-1],[0,0,1]]")).solvable);
  EXPECT_FALSE(solver.check(group.parse_position("[[1,0,0],[1,1,0],[0,0,1]]")).solvable);
  EXPECT_THAT(
      error_of<InputError>([&] { return group.parse_position("[[1,0,0],[1,0,0],[0,0,1]]"); }),
      HasSubstr("no inverse"));
}

}  // namespace
}  // namespace test
