// A solution follows its scramble directly, however that left the puzzle.
#include "support/process.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

using Names = std::vector<std::string>;

// The solver never sees the rotation by which `apply` turns the puzzle back.
void expect_solved_as_held(const Puzzle& puzzle, const Solver& solver, const std::string& word) {
  const Scramble scramble = puzzle.scramble(word);
  const Puzzle& held = scramble.puzzle ? *scramble.puzzle : puzzle;
  const auto solution = scramble.puzzle ? Solver{*scramble.puzzle}.solve(scramble.position)
                                        : solver.solve(scramble.position);
  ASSERT_TRUE(solution) << word;
  EXPECT_EQ(puzzle.apply(puzzle.solved(), word + ' ' + held.format(solution->word())),
            puzzle.solved())
      << word;
}

void expect_words_solved(const Puzzle& puzzle, const Names& names, Random& random) {
  const Solver solver{puzzle};
  for (const std::size_t length : {1U, 2U, 3U, 12U}) {
    std::string word;
    for (std::size_t i = 0; i < length; ++i) {
      word += names[between(random, 0, names.size() - 1)];
      word += between(random, 0, 1) == 0 ? " " : "' ";
    }
    expect_solved_as_held(puzzle, solver, word);
  }
}

TEST(Held, ScramblesOfEveryBuiltInAreSolved) {
  Random random{1};
  for (const Family& family : families()) {
    SCOPED_TRACE(family.example);
    const Puzzle puzzle = load(family.example);
    if (puzzle.places() > 60) continue;  // Those with grips have tests of their own.
    const Solver solver{puzzle};
    const Position position = scrambled(puzzle, random, 20);
    expect_solved_as_held(puzzle, solver,
                          puzzle.format(puzzle.inverse(solver.solve(position).value().word())));
  }
}

TEST(Held, CubesAreSolvedAfterWideMovesSlicesAndRotations) {
  Random random{2};
  for (const int size : {2, 3, 4, 5}) {
    Names names{"U", "D", "L", "R", "F", "B", "x", "y", "z"};
    if (size > 2) names.insert(names.end(), {"Rw", "d", "2B", "m", "e", "s", "2-3Lw"});
    if (size % 2 == 1) names.insert(names.end(), {"M", "E", "S"});
    for (const std::string pieces : {"", ",corners", ",edges"}) {
      const std::string source = "cube:" + std::to_string(size) + pieces;
      SCOPED_TRACE(source);
      if (source != "cube:2,edges") expect_words_solved(load(source), names, random);
    }
  }
}

TEST(Held, TheOtherWcaPuzzlesAreSolvedAfterTheirScrambles) {
  Random random{3};
  expect_words_solved(load("megaminx"), {"R++", "R--", "D++", "D--", "U", "y"}, random);
  expect_words_solved(load("skewb"), {"R", "U", "L", "B", "F", "D", "x", "y"}, random);
  expect_words_solved(load("pyraminx"), {"R", "U", "L", "B", "r", "u", "l", "b"}, random);
  EXPECT_EQ(load_group("megaminx").order(), load_group(data_file("megaminx.txt")).order());
  EXPECT_EQ(bfs(load("skewb")).counts, bfs(load(data_file("skewb.txt"))).counts);
  EXPECT_EQ(bfs(load("pyraminx:no-tips")).counts, bfs(load(data_file("pyraminx.txt"))).counts);
  // Each turns all but one face, which is that face's turn with a rotation.
  const Puzzle megaminx = load("megaminx");
  EXPECT_EQ(megaminx.apply(megaminx.solved(), "R++"), megaminx.apply(megaminx.solved(), "L2"));
  EXPECT_EQ(megaminx.apply(megaminx.solved(), "D--"), megaminx.apply(megaminx.solved(), "U2'"));
}

TEST(Held, ColoursStayOnTheirPieces) {
  Random random{4};
  std::vector<std::uint32_t> colours(48);
  for (const std::size_t point : {1U, 3U, 4U, 6U, 20U}) colours[point] = point < 4 ? 1 : 2;
  expect_words_solved(load("cube:3").with_colour_numbers(colours), {"R", "U", "Fw", "x", "M"},
                      random);
  colours.resize(21);
  expect_words_solved(load("cube:2").with_colour_numbers(colours), {"R", "D", "L", "B", "x"},
                      random);
}

// It has no corners, though a corner is its frame.
TEST(Held, AnEvenCubeOfEdgesIsSolvedWhereverItsFrameHasGone) {
  const Puzzle edges = load("cube:4,edges");
  expect_solved_as_held(edges, Solver{edges}, "2B D' 2B x' L' D' D B 2-3Lw d m' 2B");
  const Scramble scramble = edges.scramble("D R");
  const Puzzle& held = scramble.puzzle.value();
  EXPECT_EQ(held.format(Solver(held, {.optimal = true}).solve(scramble.position).value().word()),
            "R' 3Uw'");
  EXPECT_THAT(error_of<InputError>([&] { return edges.with_moves("R,U").scramble("D"); }),
              HasSubstr("holds still"));
}

TEST(Held, MovesLimitTheSolutionAndNotTheScramble) {
  const Puzzle cube = load("cube:3").with_moves("R,U");
  const Solver solver{cube, {.optimal = true}};
  for (const char* const word : {"F F' R U", "y F y' U", "x U R", "Lw U"})
    expect_solved_as_held(cube, solver, word);
  EXPECT_FALSE(solver.check(cube.scramble("F").position).solvable);
  const Puzzle slices = load("cube:3").with_moves("M,U");
  EXPECT_EQ(slices.scramble("R Rw' U").position, slices.scramble("M U").position);
}

TEST(Held, KsolveScramblesIgnoreTheSlotsThatTheyMark) {
  const TemporaryFolder folder;
  const std::string trio = folder.write("def",
                                        "Set P 3 2\nSolved\nEnd\nMove A\nP\n2 1 3\nEnd\nMove "
                                        "B\nP\n1 3 2\n0 1 0\nEnd\nIgnore\nP\n1 1 0\n1 1 1\nEnd");
  const auto lengths = [&](const std::string& text) {
    const Outcome outcome = grp(
        {"solve", trio, "--positions", folder.write("scr", text), "--optimal", "--format", "csv"});
    const CsvTable table = load_csv(folder.write("csv", outcome.out));
    std::string all;
    for (const CsvRow& row : table.rows) all += row[2] + row[4] + ' ';
    return all + outcome.err.substr(outcome.err.find('\n') + 1);
  };
  EXPECT_EQ(lengths("Scramble a\nP\n2 1 3\nEnd\nScramble b\nP\n? ? 3\nEnd\nScramble c\nP\n?3 ?2 "
                    "1\n? ? ?\nEnd"),
            "1htm 0htm 2htm ");
  EXPECT_EQ(lengths("ScrambleAlg a\nB2\nEnd\nQTM\nScrambleAlg b\nB2 "
                    "End\nHTM\nMoveLimits\nEnd\nScrambleAlg c\nB2\nEnd"),
            "1htm 2qtm 1htm ");
  EXPECT_THAT(lengths("Slack 2\nRandomScramble a\nEnd"), HasSubstr("Slack is not used"));
  EXPECT_THAT(lengths("MoveLimits\nA 1\nEnd\nScrambleAlg a\nA\nEnd"),
              HasSubstr("scr:1:1: MoveLimits"));
  EXPECT_EQ(load_scrambles(load(trio), folder.write("scr", "MaxDepth 4\nScrambleAlg a\nA\nEnd"))
                .front()
                .max_depth,
            4);
}

TEST(Sliding, TimeBuysAShorterWord) {
  Random random{5};
  const Puzzle board = load("sliding:5x5");
  const Position position = scrambled(board, random, 4000);
  const Solution better = Solver{board, {.seconds = 1}}.solve(position).value();
  EXPECT_EQ(board.apply(position, better.word()), board.solved());
  EXPECT_LT(better.length(), Solver{board}.solve(position).value().length());
}

}  // namespace
}  // namespace test
