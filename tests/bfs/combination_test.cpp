// The options of a search in random combinations, against the plain search.
#include "support/process.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

bool toss(Random& random) { return between(random, 0, 1) == 0; }

Puzzle varied_puzzle(Random& random) {
  constexpr std::array sources{"pancake:6",
                               "lrx:6",
                               "topspin:6,4",
                               "burnt-pancake:4",
                               "larx:6",
                               "psl:2,7",
                               "rings:4,1,4,1",
                               "wreath:cyclic:3+sym:3",
                               "sliding:2x3",
                               "hanoi:4x4",
                               "product:sym:3+dihedral:5"};
  const std::string source = sources.at(between(random, 0, sources.size() - 1));
  Puzzle puzzle = load(source);
  if (source.starts_with("sliding") || source.starts_with("hanoi")) return puzzle;
  if (toss(random)) {
    const auto move = [&] {
      return puzzle.move_names()[between(random, 0, puzzle.move_names().size() - 1)];
    };
    puzzle = puzzle.with_moves(puzzle.move_names().front() + ",(" + move() + ")^2 " + move() +
                               ",(" + move() + ' ' + move() + ")^-1");
  }
  if (toss(random)) return puzzle;
  std::vector<std::uint32_t> colours(puzzle.places());
  for (std::uint32_t& colour : colours) colour = static_cast<std::uint32_t>(between(random, 1, 4));
  return puzzle.with_colour_numbers(colours);
}

TEST(Combinations, OfOptionsEqualThePlainSearch) {
  Random random{13};
  for (int round = 0; round < 150; ++round) {
    SCOPED_TRACE(round);
    const TemporaryFolder folder;
    const Puzzle puzzle = varied_puzzle(random);
    const Metric metric =
        std::array{Metric::qtm, Metric::htm, Metric::given}.at(between(random, 0, 2));
    const Position root = toss(random) ? puzzle.solved() : scrambled(puzzle, random, 9);
    BfsOptions options{.metric = metric, .root = root, .threads = 1};
    if (toss(random)) options.symmetry = toss(random);
    if (toss(random)) options.max_depth = between(random, 0, 7);
    if (between(random, 0, 2) == 0) {
      options.solved = {static_cast<Point>(between(random, 1, puzzle.places())),
                        static_cast<Point>(between(random, 1, puzzle.places()))};
    } else if (toss(random)) {
      options.checkpoint = folder.path("saved");
      BfsOptions first = options;
      first.max_depth = between(random, 0, 9);
      if (toss(random)) first.symmetry = toss(random);
      bfs(puzzle, first);
    }

    Depths depths = plain_bfs(puzzle, metric, root);
    const Points goal = puzzle.to_numbers(root);
    std::erase_if(depths, [&](const auto& entry) {
      const Points here = puzzle.to_numbers(Position{entry.first});
      return std::ranges::any_of(options.solved,
                                 [&](Point p) { return here[p - 1] != goal[p - 1]; });
    });
    Counts expected = count_depths(depths);
    const bool cut = expected.size() - 1 > options.max_depth.value_or(SIZE_MAX);
    if (cut) expected.resize(options.max_depth.value_or(0) + 1);
    const Growth growth = bfs(puzzle, options);
    EXPECT_EQ(growth.counts, expected);
    if (cut || !options.max_depth) {
      EXPECT_EQ(growth.complete, !cut);
    }
  }
}

}  // namespace
}  // namespace test
