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
      const Points goal = puzzle.to_numbers(root);
      std::erase_if(stage, [&, &own = puzzle](const auto& entry) {
        const Points here = own.to_numbers(Position{entry.first});
        return std::ranges::any_of(points, [&](Point p) { return here[p - 1] != goal[p - 1]; });
      });
      const Growth growth = bfs(puzzle, {.metric = metric, .root = root, .solved = points});
      EXPECT_EQ(growth.counts, count_depths(stage)) << name;
      EXPECT_TRUE(growth.complete);
    }
  }
}

TEST(Stage, IsAboutPlacesWhateverTheRoot) {
  const Puzzle puzzle = load("a=(1,2,3),b=(3,4),c=(4,5)");
  EXPECT_THAT(bfs(puzzle, {.root = puzzle.parse_position("(1,5)"), .solved = {1}}).counts,
              ElementsAre(1, 2, 2, 2, 4, 8, 5));
}

TEST(Stage, NamesAPointThatDoesNotExist) {
  EXPECT_THAT(error_of<InputError>([] { return bfs(load("lrx:5"), {.solved = {6}}); }),
              HasSubstr("no point 6"));
}

}  // namespace
}  // namespace test
