#include "bfs/forecast.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

// The cube's stickers, with those of the pieces at these points told apart and the rest alike.
std::string tracking(const Points& points) {
  const Group cube = group_of("cube:3");
  Points colours(48);
  for (const Point point : points) {
    const std::vector<Cells> systems = block_systems(cube, point);
    for (const Points& piece : systems.at(0)) {
      if (std::ranges::count(piece, point) == 0) continue;
      for (const Point sticker : piece) colours[sticker - 1] = sticker;
    }
  }
  std::string text;
  for (const Point colour : colours) text += std::to_string(colour) + ' ';
  return text;
}

TEST(Cosets, TheMemoryOfTrackedPiecesFollowsTheirTrueNumber) {
  // Five edges have 3041280 positions, but their ten stickers could lie in 7 * 10^12 ways.
  const Growth growth =
      bfs(load("cube:3").with_colours(tracking({2, 4, 5, 7, 42})), {.memory = 8 << 20});
  EXPECT_EQ(growth.states(), 12 * 11 * 10 * 9 * 8 * 32);
  EXPECT_THAT(bfs(load("cube:3").with_colours(tracking({2, 4, 5, 7}))).counts,
              ElementsAre(1, 15, 158, 1394, 9809, 46381, 97254, 34966, 102));  // the cubers' cross
}

TEST(Cosets, TheMemoryOfIdenticalPiecesFollowsTheirTrueNumber) {
  // One face's centres on the 4x4x4 cube.
  std::string colours(93, '0');
  for (const std::size_t sticker : {5U, 6U, 9U, 10U}) colours[sticker] = '1';
  EXPECT_EQ(bfs(load("cube:4").with_colours(colours), {.memory = 4 << 20}).states(), 10626);
}

TEST(Cosets, TheSmallCubeWithEqualStickersHasTheSameGraph) {
  const Puzzle coloured = load("cube:2").with_colours("UUUULLLFFFFRRRRBBBDDD");
  EXPECT_EQ(bfs(coloured).counts, bfs(load("cube:2")).counts);
}

TEST(Cosets, WideAndTwistedArrangementsEqualThePlainSearch) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"lrx:70", "11" + std::string(68, '0')},
      {"lrx:14", "11122000000000"},
      {"burnt-pancake:7", "11100002220000"},
      {"wreath:cyclic:3+sym:6", "123123123000000000"},
      {"mathieu:24", "111122000000000000000000"}};
  for (const auto& [source, colours] : cases) {
    const Puzzle puzzle = load(source).with_colours(colours);
    if (puzzle.positions(group_of(source)) > 100000) {
      EXPECT_EQ(bfs(puzzle).states(), puzzle.positions(group_of(source))) << source;
    } else {
      EXPECT_EQ(bfs(puzzle).counts, count_depths(plain_bfs(puzzle, Metric::qtm, puzzle.solved())))
          << source;
    }
  }
}

TEST(Forecast, IsWithinAFactorOfTwoInTheMiddleOfASearch) {
  const Counts pancake{1,     11,     110,     1099,     9883,
                       77937, 533397, 3064788, 14141929, 49337252};  // 5 more follow
  EXPECT_THAT(detail::bfs::seconds_left(pancake, 479001600, 1).value(),
              testing::AllOf(testing::Ge(2.5), testing::Le(10)));
  EXPECT_EQ(detail::bfs::seconds_left(std::span{pancake}.first(4), 479001600, 1), std::nullopt);
}

}  // namespace
}  // namespace test
