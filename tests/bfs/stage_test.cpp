#include "support/small_puzzles.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

TEST(Stage, CountsJustThePositionsWithThosePointsSolved) {
  Random random{1};
  for (const auto& [name, puzzle, metric] : small_puzzles()) {
    const Position root = scrambled(puzzle, random, 7);
    const Depths depths = plain_bfs(puzzle, metric, root);
    for (std::size_t count = 1; count <= 4; ++count) {
      std::vector<Point> points;
      while (points.size() < count)
        points.push_back(static_cast<Point>(between(random, 1, root.labels().size())));
      Depths stage = depths;
      std::erase_if(stage, [&](const auto& entry) {
        return std::ranges::any_of(
            points, [&](Point p) { return entry.first[p - 1] != root.labels()[p - 1]; });
      });
      const Growth growth = bfs(puzzle, {.metric = metric, .root = root, .solved = points});
      EXPECT_EQ(growth.counts, count_depths(stage)) << name;
      EXPECT_TRUE(growth.complete);
    }
  }
}

TEST(Stage, NamesAPointThatDoesNotExist) {
  EXPECT_THAT(error_of<InputError>([] { return bfs(load("lrx:5"), {.solved = {6}}); }),
              HasSubstr("no point 6"));
}

}  // namespace
}  // namespace test
