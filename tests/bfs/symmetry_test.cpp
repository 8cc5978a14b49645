#include "backtrack/automorphisms.hpp"

#include "bfs/emulated_avx512.hpp"
#include "bfs/sparse_search.hpp"
#include "puzzle/puzzle_kind.hpp"
#include "support/small_puzzles.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

using namespace libgroup::detail::backtrack;
using namespace libgroup::detail::bfs;
using namespace libgroup::detail::perm;
using namespace libgroup::detail::space;
using namespace libgroup::detail::support;

// Closed under conjugation by an element of the group.
Generators symmetric_generators(Random& random, std::size_t degree, const Integer& most) {
  for (;;) {
    const Group group{random_group(random, degree)};
    const Permutation by = group.random_element(random);
    if (group.order() > most || group.order() < 6 || by.order() > 6) continue;
    std::set<Permutation> closed;
    for (Permutation generator : group.generators()) {
      while (closed.insert(generator).second) generator = by.inverse() * generator * by;
    }
    if (closed.size() <= 12) return {closed.begin(), closed.end()};
  }
}

Counts plain_classes(const Depths& depths, const StateGraph& graph, bool inversion) {
  const std::vector<Symmetry> symmetries = graph.symmetries();
  std::set<StateVector> seen;
  Counts classes(count_depths(depths).size());
  for (const auto& [position, depth] : depths) {
    if (seen.contains(position)) continue;
    ++classes[depth];
    std::vector<StateVector> sides(inversion ? 2 : 1, position);
    if (inversion) graph.invert(position, sides.back());
    for (const StateVector& side : sides) {
      for (const Symmetry& symmetry : symmetries) {
        EXPECT_EQ(
            depths.at(
                *seen.insert(product(product(symmetry.source, side), symmetry.relabel)).first),
            depth);
      }
    }
  }
  return classes;
}

TEST(Symmetries, AreThoseThatTryingEveryPermutationFinds) {
  Random random{1};
  for (int i = 0; i < 60; ++i) {
    const Steps steps = make_steps(to_perms(symmetric_generators(random, 6, 720), 6),
                                   i % 2 == 0 ? Metric::qtm : Metric::given);
    const std::set<Perm> all(steps.perms.begin(), steps.perms.end());
    std::set<std::vector<Perm>> expected;
    Perm candidate = identity(6);
    do {
      const std::vector<Perm> images = conjugates(candidate, steps.perms);
      if (std::set<Perm>(images.begin(), images.end()) == all) expected.insert(images);
    } while (std::next_permutation(candidate.begin(), candidate.end()));
    std::set<std::vector<Perm>> found;
    for (const Automorphism& symmetry : find_automorphisms(steps, 6, {})) {
      EXPECT_TRUE(found.insert(conjugates(symmetry.points, steps.perms)).second);
    }
    EXPECT_EQ(found, expected);
  }
}

TEST(Symmetries, FoldBitmapsWithoutChangingTheirCounts) {
  Random random{2};
  int folded = 0;
  for (std::size_t i = 0; i < 150 && !HasFailure(); ++i) {
    const Generators generators = symmetric_generators(random, 16, i % 25 == 0 ? 20000 : 2000);
    SCOPED_TRACE(to_source(generators));
    const Puzzle puzzle{generators};
    const Metric metric = std::array{Metric::qtm, Metric::htm, Metric::given}.at(i % 3);
    const Position root = scrambled(puzzle, random, 2);
    const Depths depths = plain_bfs(puzzle, metric, root);
    Growth growth;
    for (const Kernel kernel : available_kernels()) {
      growth = bfs(puzzle, {.metric = metric, .root = root, .kernel = kernel, .symmetry = true});
      ASSERT_EQ(growth.counts, count_depths(depths));
    }
    const auto graph = puzzle.model().graph(metric, root.labels());
    if (growth.symmetries == 1 || growth.symmetries != graph->symmetries().size()) continue;
    ++folded;
    EXPECT_EQ(growth.classes, plain_classes(depths, *graph, false));
  }
  EXPECT_GT(folded, 40);
}

TEST(Symmetries, FoldLargerGraphsAlike) {
  for (const char* const source : {"lrx:10", "stars:10", "coxeter:9", "cyclic-coxeter:9",
                                   "transpositions:9", "cube:2", "burnt-pancake:6"}) {
    EXPECT_EQ(bfs(load(source), {.symmetry = true}).counts,
              bfs(load(source), {.symmetry = false}).counts)
        << source;
  }
}

TEST(Symmetries, AreAllFoundAmongManyMovesThatLookAlike) {
  Generators gates;  // CNOT on the 63 nonzero states of six qubits
  for (unsigned control = 0; control < 6; ++control) {
    for (unsigned target = 0; target < 6; ++target) {
      Perm images;
      for (unsigned state = 1; state < 64 && control != target; ++state)
        images.push_back((state ^ (state >> control & 1U) << target) - 1);
      if (!images.empty()) gates.push_back(to_permutation(images));
    }
  }
  EXPECT_EQ(find_automorphisms(make_steps(to_perms(gates, 63), Metric::qtm), 63, {}).size(), 720U);
}

TEST(Symmetries, OfTheCubeNumber48) {
  const Growth corners = bfs(load("cube:3,corners"));
  EXPECT_EQ(corners.symmetries, 48);
  EXPECT_EQ(corners.counts, bfs(load("cube:3,corners"), {.symmetry = false}).counts);
  const Growth cube = bfs(load("cube:3"), {.max_depth = 6});
  EXPECT_TRUE(cube.inversion);
  EXPECT_EQ(cube.symmetries, 96);
  EXPECT_THAT(cube.counts, ElementsAre(1, 18, 243, 3240, 43239, 574908, 7618438));  // OEIS A080601
}

TEST(Balls, AreNotRefusedForGrowthThatLevelsOff) {
  const Puzzle towers = load("hanoi:5x10");
  const Growth ball = bfs(towers, {.max_depth = 31, .memory = 1 << 30});
  const Budget budget{0, 1 << 30};
  const auto graph = towers.model().graph(Metric::qtm, towers.model().solved());
  SparseSearch search{
      *graph, {*graph, graph->key_points(budget), graph->symmetries(), false}, 1000, {}, budget};
  for (std::size_t depth = 1; depth <= 24; ++depth)
    EXPECT_EQ(search.advance({}).states, ball.counts[depth]);
}

// Small spaces would get bitmaps, so the engine is forced.
void expect_sparse_as_plain(const Puzzle& puzzle, Metric metric, const Position& root) {
  const Depths depths = plain_bfs(puzzle, metric, root);
  const auto graph = puzzle.model().graph(metric, root.labels());
  const Budget budget{3};
  CanonicalForm plain{*graph, graph->key_points(budget), graph->symmetries(), true};
  CanonicalForm form = plain;
  form.use(detail::simd::emulated_avx512_ops());
  std::vector<std::uint64_t> key(form.limbs());
  std::vector<std::uint64_t> plain_key(form.limbs());
  for (auto entry = depths.begin();
       entry != depths.end() && std::distance(depths.begin(), entry) < 20; ++entry) {
    EXPECT_EQ(form.pack(entry->first, key.data()), plain.pack(entry->first, plain_key.data()));
    EXPECT_EQ(key, plain_key);
  }
  form.use(detail::simd::select_simd(Kernel::automatic));
  SparseSearch search{*graph, form, SIZE_MAX, {.farthest = 5}, budget};
  Counts counts{1};
  Counts classes{1};
  while (!search.is_complete()) {
    const Tally tally = search.advance({});
    counts.push_back(tally.states);
    classes.push_back(tally.fixed / search.symmetries());
  }
  ASSERT_EQ(counts, count_depths(depths));
  EXPECT_EQ(classes, plain_classes(depths, *graph, search.inverts()));
  for (FarthestState& path : search.farthest(*graph)) {
    EXPECT_EQ(path.steps.size(), counts.size() - 1);
    for (const std::size_t step : path.steps) graph->advance(path.start, step);
    EXPECT_EQ(path.start, root.labels());
  }
  std::set<StateVector> last;
  search.visit_layer([&](const StateVector& position) {
    EXPECT_EQ(depths.at(position), counts.size() - 1);
    EXPECT_TRUE(last.insert(position).second);
  });
  EXPECT_EQ(last.size(), counts.back());
}

TEST(Symmetries, FoldBallsOfEveryKindOfPuzzle) {
  Random random{3};
  for (const auto& [name, puzzle, metric] : small_puzzles()) {
    SCOPED_TRACE(name);
    expect_sparse_as_plain(puzzle, metric, puzzle.solved());
  }
  const Puzzle square = load("sliding:2x2");
  expect_sparse_as_plain(square, Metric::qtm, scrambled(square, random, 9));
  for (std::size_t i = 0; i < 90 && !HasFailure(); ++i) {
    const Generators generators = symmetric_generators(random, 14, 1500);
    SCOPED_TRACE(to_source(generators));
    Puzzle puzzle{generators};
    std::string colours = "0";
    for (std::size_t p = 0; p < Group{generators}.degree(); ++p)
      colours += between(random, 0, 3) == 0 ? ",1" : ",0";
    if (i % 2 == 1) puzzle = puzzle.with_colours(colours);
    expect_sparse_as_plain(puzzle, std::array{Metric::qtm, Metric::htm, Metric::given}.at(i % 3),
                           scrambled(puzzle, random, 2));
  }
}

}  // namespace
}  // namespace test
