#include "support/testing.hpp"

namespace test {
namespace {

constexpr std::array every_format{FileFormat::gap, FileFormat::tws, FileFormat::kpuzzle,
                                  FileFormat::cayleypy};

void expect_round_trips(const Puzzle& puzzle, Metric metric) {
  const Integer order = Group{puzzle.generators()}.order();
  const Counts growth = bfs(puzzle, {.metric = metric, .max_depth = 6, .threads = 1}).counts;
  for (const FileFormat format : every_format) {
    const std::string text = convert(puzzle, format, metric).text;
    const Puzzle back = read_puzzle(text);
    EXPECT_EQ(Group{back.generators()}.order(), order) << text;
    EXPECT_EQ(back.metric(), metric) << text;
    EXPECT_EQ(bfs(back, {.max_depth = 6, .threads = 1}).counts, growth) << text;
    if (format == FileFormat::tws) continue;
    Generators moves = back.generators();
    std::vector<std::string> names = back.move_names();
    if (format == FileFormat::cayleypy) {
      // CayleyPy takes just the generators as steps, and they start with the moves.
      EXPECT_EQ(bfs(back, {.metric = Metric::given, .max_depth = 6, .threads = 1}).counts, growth)
          << text;
      moves.resize(puzzle.move_names().size());
      names.resize(moves.size());
    }
    EXPECT_EQ(moves, puzzle.generators()) << text;
    if (format != FileFormat::kpuzzle) {
      EXPECT_EQ(names, puzzle.move_names()) << text;
    }
  }
}

TEST(Convert, RoundTripsKeepOrderAndGrowth) {
  expect_round_trips(load("cube:2"), Metric::qtm);
  expect_round_trips(load("cube:3").with_moves("R2 U2,F2"), Metric::htm);
  expect_round_trips(load("lrx:7").with_colours("a,a,b,b,b,c,c"), Metric::given);
  expect_round_trips(load("x=(1,2,3),y=(3,4),E=()"), Metric::htm);
  expect_round_trips(
      read_puzzle("Set C 4 3\nSet E 2 1\nSolved\nC\n1 1 2 3\n0 1 ? 2\nEnd\n"
                  "Move A\nC\n2 3 4 1\n1 0 2 1\nEnd\nMove B\nC\n2 1 3 4\nE\n2 1\nEnd"),
      Metric::htm);
  expect_round_trips(read_puzzle(R"({"orbits":{"C":{"numPieces":2,"numOrientations":4}},
      "defaultPattern":{"C":{"pieces":[0,1],"orientationMod":[2,0]}},
      "moves":{"M":{"C":{"permutation":[1,0],"orientationDelta":[1,0]}}}})"),
                     Metric::qtm);
  Random random{6};
  for (int i = 0; i < 8; ++i) expect_round_trips(Puzzle{random_group(random, 12)}, Metric::given);
}

TEST(Convert, KeepsOddNamesOrSaysWhatTheyBecame) {
  const Puzzle puzzle{std::vector<Move>{{"=1+1", perm("(1,2)")},
                                        {"a\"b", perm("(2,3)")},
                                        {"<x>", perm("(3,4)")},
                                        {"x", perm("(1,2,3,4)")},
                                        {"x2", perm("(4,5)")},
                                        {"a b", perm("(5,6)")}}};
  expect_round_trips(puzzle, Metric::qtm);
  const Conversion tws = convert(puzzle, FileFormat::tws, Metric::htm);
  EXPECT_THAT(read_puzzle(tws.text).move_names(),
              ElementsAre("=1+1", "a\"b", "<x>", "x_", "x2_", "a_b"));
  EXPECT_THAT(tws.notes, testing::Contains("move 'x' is 'x_' for twsearch"));
}

TEST(Convert, SaysWhatItsReaderCouldNotUse) {
  const Conversion json =
      convert(load("g1=(1,2),gA=(2,3),3Rw=(3,4),R'=(4,5)"), FileFormat::kpuzzle);
  EXPECT_THAT(read_puzzle(json.text).move_names(), ElementsAre("gA_", "gA", "3Rw", "R_"));
  EXPECT_THAT(json.notes, ElementsAre(HasSubstr("'g1' is 'gA_'")));
  EXPECT_THAT(convert(load("transpositions:12"), FileFormat::tws, Metric::htm).notes,
              ElementsAre(HasSubstr("at most 63 moves")));
  EXPECT_THAT(convert(load("lx:4").with_colours("1123"), FileFormat::cayleypy).notes,
              ElementsAre(HasSubstr("may differ")));
}

TEST(Convert, GapGetsNoNameThatIsNotAscii) {
  const Conversion gap = convert(load("\u03C3=(1,2),t=(2,3)"), FileFormat::gap);
  EXPECT_THAT(read_puzzle(gap.text).move_names(), ElementsAre("g1", "t"));
  EXPECT_THAT(gap.notes, ElementsAre(HasSubstr("without its name")));
}

TEST(Convert, RefusesWhatAFormatCannotHold) {
  EXPECT_THROW(convert(load("sliding:2x3"), FileFormat::gap), InputError);
  EXPECT_THAT(error_of<LimitError>([] { return convert(load("sym:300"), FileFormat::tws); }),
              HasSubstr("twsearch's limit of 254"));
}

TEST(Plot, PlacesEachLayerByItsScale) {
  const auto heights = [](bool logarithmic) {
    Growth growth;
    growth.counts = {1, 10, 100};
    const std::string svg = growth_svg(growth, {.logarithmic = logarithmic});
    std::vector<double> result;
    for (std::size_t at = svg.find("cy="); at != std::string::npos; at = svg.find("cy=", at + 1)) {
      result.push_back(std::stod(svg.substr(at + 4)));
    }
    return result;
  };
  for (const bool logarithmic : {false, true}) {
    const std::vector<double> y = heights(logarithmic);
    ASSERT_EQ(y.size(), 3U);
    EXPECT_GT(y[0], y[1]);
    EXPECT_NEAR((y[1] - y[2]) / (y[0] - y[1]), logarithmic ? 1 : 10, 0.02);
  }
}

TEST(Plot, TakesAnyTitleAndAnyNumberOfLayers) {
  Growth growth;
  EXPECT_THROW(growth_svg(growth), InputError);
  growth.counts = {1};
  EXPECT_THAT(growth_svg(growth, {"=1+1 a\"b <x> &\x01\xFF", true}),
              HasSubstr(">=1+1 a\"b &lt;x&gt; &amp; \uFFFD</text>"));
  growth.counts.resize(1000000, UINT64_MAX);
  const std::string svg = growth_svg(growth);
  EXPECT_LT(svg.size(), 50000U);
  EXPECT_THAT(svg, testing::Not(testing::AnyOf(HasSubstr("nan"), HasSubstr("inf"))));
}

}  // namespace
}  // namespace test
