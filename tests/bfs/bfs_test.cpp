#include <algorithm>

#include "support/testing.hpp"

namespace test {
namespace {

constexpr std::array metrics{Metric::qtm, Metric::htm, Metric::given};

void expect_shortest_solutions(const Puzzle& puzzle, const Growth& growth, const Depths& depths,
                               const Position& root, std::size_t wanted) {
  std::set<std::vector<Point>> distinct;
  for (const Antipode& antipode : growth.antipodes) {
    distinct.insert(antipode.position.labels());
    EXPECT_EQ(depths.at(antipode.position.labels()), growth.depth());
    EXPECT_EQ(antipode.solution.size(), growth.depth());
    EXPECT_EQ(puzzle.apply(antipode.position, puzzle.format(antipode.solution)), root);
    EXPECT_EQ(puzzle.apply(root, puzzle.inverse(antipode.solution)), antipode.position);
  }
  EXPECT_EQ(distinct.size(), std::min(wanted, growth.counts.back()));
}

// In every kernel and thread count, with words, and cut off at a layer.
void expect_as_plain(const Puzzle& puzzle, Metric metric, const Position& root, Random& random) {
  const Depths depths = plain_bfs(puzzle, metric, root);
  const Counts counts = count_depths(depths);
  BfsOptions options{.metric = metric, .root = root, .seed = random()};
  for (const Kernel kernel : available_kernels()) {
    for (const unsigned threads : {1U, 2U, 3U}) {
      options.kernel = kernel;
      options.threads = threads;
      const Growth growth = bfs(puzzle, options);
      ASSERT_EQ(growth.counts, counts);
      ASSERT_TRUE(growth.complete);
    }
  }
  options = {.metric = metric, .antipodes = between(random, 1, 40), .root = root};
  expect_shortest_solutions(puzzle, bfs(puzzle, options), depths, root, options.antipodes);

  const std::size_t depth = between(random, 0, counts.size() - 1);
  std::set<std::vector<Point>> layer;
  const auto visit = [&](const Position& position) {
    EXPECT_EQ(depths.at(position.labels()), depth);
    layer.insert(position.labels());
  };
  const Growth ball = visit_layer(puzzle, depth, visit, options);
  EXPECT_EQ(layer.size(), counts[depth]);
  EXPECT_EQ(ball.complete, depth + 1 == counts.size());
  EXPECT_TRUE(std::equal(ball.counts.begin(), ball.counts.end(), counts.begin()));
  expect_shortest_solutions(puzzle, ball, depths, root, options.antipodes);
}

class BfsInMetric : public testing::TestWithParam<Metric> {};
INSTANTIATE_TEST_SUITE_P(All, BfsInMetric, testing::ValuesIn(metrics),
                         [](const auto& named) { return std::string{to_string(named.param)}; });

TEST_P(BfsInMetric, EqualsThePlainSearchOnRandomGroups) {
  Random random{1};
  for (int tested = 0; tested < 300 && !HasFailure();) {
    const Generators generators = random_group(random, 16);
    const Integer order = Group{generators}.order();
    if (order > (tested % 30 == 0 ? 50000 : 3000) || (tested % 30 == 0 && order < 10000)) continue;
    ++tested;
    SCOPED_TRACE(to_source(generators));
    const Puzzle puzzle{generators};
    expect_as_plain(puzzle, GetParam(), scrambled(puzzle, random, 3), random);
  }
}

TEST_P(BfsInMetric, EqualsThePlainSearchOnRandomColourings) {
  Random random{2};
  for (int tested = 0; tested < 80 && !HasFailure();) {
    const Generators generators = random_group(random, 18);
    const Group group{generators};
    std::string colours = "0";
    const std::size_t kinds = between(random, 1, 5);
    for (std::size_t i = 0; i < group.degree(); ++i)
      colours += ',' + std::to_string(std::min(between(random, 0, 6), kinds));
    const Puzzle puzzle = Puzzle{generators}.with_colours(colours);
    const Integer positions = puzzle.positions(group);
    if (positions > 4000 || (tested % 4 == 0 && positions < 500)) continue;
    ++tested;
    SCOPED_TRACE(to_source(generators) + " --colours " + colours);
    expect_as_plain(puzzle, GetParam(), puzzle.solved(), random);
    EXPECT_EQ(bfs(puzzle).states(), positions);
  }
}

TEST_P(BfsInMetric, EqualsThePlainSearchOnBoards) {
  Random random{3};
  for (const std::string& source :
       std::vector<std::string>{"sliding:1x1", "sliding:1x4", "sliding:2x2", "sliding:3x2",
                                "sliding:2x3", data_file("theta-board.txt")}) {
    SCOPED_TRACE(source);
    expect_as_plain(load(source), GetParam(), scrambled(load(source), random, 30), random);
  }
  for (const char* const edges :
       {"1-2-3-1", "1-2-3-1-4-5-1", "1-2-3-4-1-3, 4-5-6", "1-2-3-4-5-6-1-4"}) {
    SCOPED_TRACE(edges);
    expect_as_plain(read_puzzle(edges), GetParam(), scrambled(read_puzzle(edges), random, 60),
                    random);
  }
}

TEST(Bfs, EqualsThePlainSearchOnHanoi) {
  Random random{4};
  for (const char* const source :
       {"hanoi:3x1", "hanoi:3x8", "hanoi:4x3", "hanoi:4x7", "hanoi:5x5", "hanoi:9x3"}) {
    SCOPED_TRACE(source);
    expect_as_plain(load(source), Metric::qtm, scrambled(load(source), random, 500), random);
  }
}

TEST(Bfs, LargeSearchesAgreeAcrossKernelsThreadsAndLabels) {
  Random random{5};
  for (const char* const source : {"pancake:10", "lrx:10", "burnt-pancake:7", "mathieu:23"}) {
    for (const Metric metric : metrics) {
      const Growth expected = bfs(load(source), {.metric = metric, .antipodes = 3, .threads = 1});
      for (const Kernel kernel : available_kernels()) {
        const Growth growth =
            bfs(load(source), {.metric = metric, .antipodes = 3, .kernel = kernel, .threads = 3});
        EXPECT_EQ(growth.counts, expected.counts) << source;
        EXPECT_EQ(growth.antipodes.back().position, expected.antipodes.back().position) << source;
      }
      EXPECT_EQ(bfs(Puzzle{relabelled(load(source).generators(), random), metric}).counts,
                expected.counts);
    }
  }
}

TEST(Bfs, HandlesGroupsWithNoGoodSubgroups) {
  EXPECT_THAT(bfs(load("")).counts, ElementsAre(1));
  EXPECT_THAT(bfs(load("()"), {.antipodes = 2}).antipodes, testing::SizeIs(1));
  EXPECT_THAT(bfs(load("(1,100000)")).counts, ElementsAre(1, 1));
  const Growth cycle = bfs(load("cyclic:65537"), {.antipodes = 5});
  EXPECT_EQ(cycle.depth(), 32768U);
  EXPECT_EQ(cycle.antipodes.size(), 2U);
  EXPECT_EQ(bfs(load("cyclic:65537"), {.metric = Metric::given}).depth(), 65536U);
  EXPECT_EQ(bfs(load("product:cyclic:101+cyclic:101+cyclic:67")).depth(), 133U);
}

TEST(Bfs, SearchesABallInAGroupOfAnySize) {
  const Growth growth = bfs(load("cube:3"), {.max_depth = 4});
  EXPECT_THAT(growth.counts, ElementsAre(1, 18, 243, 3240, 43239));
  EXPECT_FALSE(growth.complete);
  EXPECT_THAT(bfs(load("sliding:5x5"), {.max_depth = 5}).counts, ElementsAre(1, 2, 4, 10, 26, 64));
  EXPECT_TRUE(bfs(load("sym:3"), {.max_depth = 99}).complete);
}

TEST(Bfs, RefusesWhatCannotFitAndSaysWhatItNeeds) {
  const auto refusal = [](const char* source, const BfsOptions& options) {
    return error_of<LimitError>([&] { return bfs(load(source), options); });
  };
  EXPECT_THAT(refusal("pancake:13", {.memory = 1 << 30}),
              HasSubstr("6227020800 states needs 1.5 GiB"));
  EXPECT_THAT(refusal("cube:3", {}), HasSubstr("43252003274489856000 states needs 4.7 EiB"));
  EXPECT_THAT(refusal("cube:3", {.max_depth = 12}), HasSubstr("an estimated"));
  EXPECT_THAT(refusal("cyclic:100003", {.metric = Metric::htm}), HasSubstr("100002 steps"));
  for (const char* const source :
       {"sym:5000", "sliding:5x5", "sliding:200x200", "hanoi:4x30", "cube:4"}) {
    EXPECT_THAT(refusal(source, {}), HasSubstr("of memory")) << source;
  }
}

TEST(Bfs, StopsWhenAsked) {
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(bfs(load("hanoi:4x10"), {.stop = source.get_token()}), Cancelled);
  EXPECT_THROW(bfs(load("cube:3"), {.max_depth = 2, .stop = source.get_token()}), Cancelled);
}

}  // namespace
}  // namespace test
