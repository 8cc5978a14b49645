// A stop token belongs to one call: whatever was cancelled answers the next.
#include <thread>

#include "support/testing.hpp"

namespace test {
namespace {

std::stop_token stopped() {
  const std::stop_source source;
  source.request_stop();
  return source.get_token();
}

TEST(Stop, AGroupAnswersTheCallAfterOneThatWasCancelled) {
  const Group cube = load_group("cube:3");
  const Group hurried = cube.with_stop(stopped());
  EXPECT_THROW(derived_subgroup(hurried), Cancelled);
  EXPECT_THROW(derived_series(hurried), Cancelled);
  EXPECT_THROW(normal_closure(hurried, {cube.generators().front()}), Cancelled);
  EXPECT_THROW(setwise_stabiliser(hurried, {1, 2, 3}), Cancelled);
  EXPECT_THROW(static_cast<void>(hurried.chain({5})), Cancelled);
  EXPECT_EQ(derived_subgroup(cube).order() * 2, cube.order());
  EXPECT_EQ(derived_subgroup(hurried.with_stop({})).order() * 2, cube.order());
}

TEST(Stop, SubgroupsDoNotKeepTheTokenOfTheCallThatMadeThem) {
  const std::stop_source source;
  const Group group = load_group("sym:4").with_stop(source.get_token());
  const std::vector<Group> series = derived_series(group);
  const Group stabiliser = pointwise_stabiliser(group, {1});
  source.request_stop();
  EXPECT_EQ(derived_subgroup(series[0]).order(), 12);
  EXPECT_EQ(derived_subgroup(series[1]).order(), 4);
  EXPECT_EQ(derived_subgroup(stabiliser).order(), 3);
}

TEST(Stop, TheConstructorsTokenEndsTheCallUnderWayAndNoLaterOne) {
  const std::stop_source source;
  const Group group = load_group("cube:3", {.stop = source.get_token()});
  const Graph graph{load("pancake:4"), {.stop = source.get_token()}};
  std::jthread interrupter{[&] { source.request_stop(); }};
  try {
    while (!source.stop_requested()) derived_series(group);
  } catch (const Cancelled&) {  // Unless the request fell between two calls.
  }
  interrupter.join();
  EXPECT_EQ(derived_series(group).size(), 2);
  EXPECT_THROW(static_cast<void>(graph.with_stop(stopped()).facts()), Cancelled);
  EXPECT_EQ(graph.facts().depth, 4);
}

TEST(Stop, ASolverAnswersTheCallAfterOneThatWasCancelled) {
  Random random{41};
  for (const auto& [source, optimal] : {std::pair{"cube:3", false},
                                        {"equator", false},
                                        {"sliding:5x5", false},
                                        {"cube:2", true},
                                        {"sliding:3x3", true},
                                        {"hanoi:4x7", true}}) {
    const Puzzle puzzle = load(source);
    const Position position = scrambled(puzzle, random, 400);
    const std::stop_source first;
    const Solver solver{puzzle, {.optimal = optimal}};
    EXPECT_THROW(static_cast<void>(solver.with_stop(stopped()).solve(position)), Cancelled)
        << source;
    // The tables are built under a token that is stopped afterwards.
    EXPECT_TRUE(solver.with_stop(first.get_token()).solve(position).has_value()) << source;
    first.request_stop();
    const Solution solution = solver.solve(position).value();
    EXPECT_EQ(puzzle.apply(position, solution.word()), puzzle.solved()) << source;
  }
}

}  // namespace
}  // namespace test
