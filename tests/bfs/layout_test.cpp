// Each way to number states, made to serve on spaces that the plain search can enumerate.
#include "bfs/bitmap_search.hpp"
#include "puzzle/puzzle_kind.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

using libgroup::detail::space::Scheme;
using libgroup::detail::space::SpaceContext;

constexpr std::array all_metrics{Metric::qtm, Metric::htm, Metric::given};

// By the least images under all the symmetries, if the space uses them all.
void expect_classes(const detail::space::StateGraph& graph, const Depths& depths, std::size_t used,
                    const Counts& classes) {
  const auto symmetries = graph.symmetries();
  if (used == 1 || used != symmetries.size()) return;
  Counts expected(classes.size());
  for (const auto& [position, depth] : depths) {
    bool least = true;
    for (const auto& [source, relabel] : symmetries)
      least = least && detail::product(detail::product(source, position), relabel) >= position;
    expected[depth] += least ? 1 : 0;
  }
  EXPECT_EQ(classes, expected);
}

void expect_search(const detail::space::Space& space, const detail::space::StateGraph& graph,
                   const SpaceContext& context, const Depths& depths) {
  const Counts expected = count_depths(depths);
  const std::size_t middle = expected.size() / 2;
  detail::bfs::BitmapSearch search{
      space, {.farthest = 3, .layer = middle}, {}, context.simd, context.budget};
  Counts counts{1};
  Counts classes{1};
  std::multiset<std::vector<Point>> layer;
  while (!search.is_complete()) {
    const detail::space::Tally tally = search.advance({});
    counts.push_back(tally.states);
    classes.push_back(tally.fixed / search.symmetries());
  }
  ASSERT_EQ(counts, expected);
  expect_classes(graph, depths, search.symmetries(), classes);
  search.visit_layer([&](const std::vector<Point>& position) { layer.insert(position); });
  EXPECT_EQ(layer.size(), counts[middle]);
  for (const auto& position : layer)
    ASSERT_TRUE(depths.at(position) == middle && layer.count(position) == 1);
  for (auto& [position, steps] : search.farthest(graph)) {
    EXPECT_EQ(depths.at(position), steps.size());
    for (const std::size_t step : steps) graph.advance(position, step);
    EXPECT_EQ(position, graph.root());
  }
}

// Returns the number of symmetries used, or 0 if the puzzle has no such layout. Every kernel but
// the first gets its space from the stored numbering.
std::size_t expect_layout(const Puzzle& puzzle, Metric metric, Scheme scheme, Random& random,
                          bool folded = false) {
  const detail::Budget budget{2};
  const Position root = folded ? puzzle.solved() : scrambled(puzzle, random, 3);
  const auto graph = puzzle.model().graph(metric, root.labels());
  std::unique_ptr<detail::space::Space> first;
  detail::Record numbering;
  Depths depths;
  for (const Kernel kernel : available_kernels()) {
    const SpaceContext context{.budget = budget,
                               .simd = detail::simd::select_simd(kernel),
                               .random = random,
                               .search_bytes = [](const auto&) { return Integer{0}; },
                               .numbering = numbering,
                               .reduction = folded ? SpaceContext::SymmetryReduction::always
                                                   : SpaceContext::SymmetryReduction::never,
                               .look_ups = false,
                               .only = scheme};
    auto found = graph->candidates(context);
    if (found.plans.empty()) return 0;
    auto space = std::move(found).take_fastest().build();
    if (!first) depths = plain_bfs(puzzle, metric, root);
    expect_search(*space, *graph, context, depths);
    std::size_t count = 0;
    for (const auto& [position, depth] : depths) {
      if (count++ % 37 != 0) continue;
      const std::vector<Point> stored = space->position(space->locate(position));
      EXPECT_EQ(depths.at(stored), depth);
      EXPECT_TRUE(stored == position || space->shape().symmetries > 1);
      EXPECT_EQ(space->locate(position), (first ? first : space)->locate(position));
    }
    if (first) continue;
    numbering = space->numbering();
    first = std::move(space);
  }
  return first->shape().symmetries;
}

TEST(Layout, LinesOfBytesEqualThePlainSearch) {
  Random random{1};
  for (std::size_t tested = 0; tested < 24 && !HasFailure();) {
    const Generators generators = random_group(random, 16);
    const Integer order = Group{generators}.order();
    if (order < 256 || order > 12000) continue;
    SCOPED_TRACE(to_source(generators));
    tested +=
        expect_layout(Puzzle{generators}, all_metrics[tested % 3], Scheme::wide_cover, random);
  }
  // Here A is larger than a byte, so a coset of it has several buckets.
  for (const char* const source : {"product:alt:5+sym:4+cyclic:9", "product:pancake:5+lrx:5"})
    EXPECT_EQ(expect_layout(load(source), Metric::qtm, Scheme::wide_cover, random), 1U) << source;
}

TEST(Layout, RotatedLinesEqualThePlainSearch) {
  Random random{2};
  for (const char* const source :
       {"cyclic:65", "affine:1,67", "product:cyclic:67+sym:4",
        "product:cyclic:9+cyclic:11+dihedral:12", "wreath:cyclic:71+cyclic:2"}) {
    for (const Metric metric : {Metric::qtm, Metric::given}) {
      const Puzzle puzzle{relabelled(load(source).generators(), random)};

      EXPECT_EQ(expect_layout(puzzle, metric, Scheme::cyclic_cover, random), 1U) << source;
    }
  }
  EXPECT_EQ(expect_layout(load("cyclic:131"), Metric::htm, Scheme::cyclic_cover, random), 1U);
}

TEST(Layout, RotatesByAPowerOfAnElementWhoseOrderIsTooLarge) {
  // The one move has the order 256 * 257.
  const Generators cycles = load("product:cyclic:256+cyclic:257").generators();
  Random random{9};
  EXPECT_EQ(expect_layout(Puzzle{Generators{cycles[0] * cycles[1]}}, Metric::given,
                          Scheme::cyclic_cover, random),
            1U);
}

TEST(Layout, CascadesEqualThePlainSearch) {
  Random random{3};

  for (std::size_t tested = 0; tested < 60 && !HasFailure();) {
    const Generators generators = random_group(random, 18);
    std::vector<Point> colours(Group{generators}.degree());
    const std::size_t kinds = between(random, 1, 4);
    for (Point& colour : colours) colour = static_cast<Point>(between(random, 0, kinds));
    if (colours.empty()) continue;
    const Puzzle puzzle = Puzzle{generators}.with_colour_numbers(colours);
    const Integer positions = puzzle.positions(Group{generators});
    if (positions < 30 || positions > 5000) continue;
    SCOPED_TRACE(to_source(generators) + testing::PrintToString(colours));
    tested +=
        expect_layout(puzzle, all_metrics[tested % 3], Scheme::cascade, random, true) > 0 ? 1U : 0U;
  }
}

TEST(Layout, CascadesKeepOneBucketOfEachClass) {
  Random random{4};
  EXPECT_EQ(expect_layout(load("coxeter:9").with_colours("123222321"), Metric::qtm, Scheme::cascade,
                          random, true),
            2U);
  EXPECT_EQ(expect_layout(load("lrx:8").with_colours("00122221"), Metric::given, Scheme::cascade,
                          random, true),
            2U);
  for (const char* const colours : {"ababcdcdabab", "abcdcdcdcdcd", "aabbccbbccbb"}) {
    const Puzzle flips = load("wreath:cyclic:2+cyclic-coxeter:6").with_colours(colours);
    EXPECT_GT(expect_layout(flips, Metric::qtm, Scheme::cascade, random, true), 0U) << colours;
  }
}

TEST(Layout, ShiftedStringsEqualThePlainSearch) {
  Random random{10};
  for (std::size_t i = 0; i < 30 && !HasFailure(); ++i) {
    const std::string source =
        std::array{"lrx:11", "topspin:10,4", "larx:9", "lsl:10", "topspin:12,5"}[i % 5];
    const Puzzle plain{relabelled(load(source).generators(), random)};
    std::vector<Point> colours(plain.places());
    for (std::size_t p = 1; p < colours.size(); ++p)
      colours[p] = static_cast<Point>(p <= 1 + i % 4 ? 1 + p % (1 + i % 3) : 0);
    std::ranges::shuffle(colours, random);
    SCOPED_TRACE(source + testing::PrintToString(colours));
    EXPECT_EQ(expect_layout(plain.with_colour_numbers(colours),
                            i % 2 == 0 ? Metric::qtm : Metric::given, Scheme::shifts, random),
              1U);
  }
}

// These fill several buckets, so their runs are cut.
TEST(Layout, ShiftedStringsEqualTheRankedArrangements) {
  const auto growth = [](const Puzzle& puzzle, Scheme scheme) {
    const detail::Budget budget{2};
    Random random{11};
    const auto graph = puzzle.model().graph(puzzle.metric(), puzzle.model().solved());
    const detail::simd::SimdOps& simd = detail::simd::select_simd(Kernel::automatic);
    const auto space = graph->number({.budget = budget,
                                      .simd = simd,
                                      .random = random,
                                      .search_bytes = [](const auto&) { return Integer{0}; },
                                      .look_ups = false,
                                      .only = scheme});
    detail::bfs::BitmapSearch search{*space, {}, {}, simd, budget};
    Counts counts;
    while (!search.is_complete()) counts.push_back(search.advance({}).states);
    return counts;
  };
  for (const Puzzle& puzzle : {load("lrx:21").with_colours("001011000101110101101"),
                               load("topspin:15,4").with_colours("000001111222222"),
                               load("larx:19").with_colours("0000000111111111112"),
                               load("lrx:90").with_colours("111" + std::string(87, '0'))})
    EXPECT_EQ(growth(puzzle, Scheme::shifts), growth(puzzle, Scheme::arrangement));
}

TEST(Layout, AFewMarksAmongManyPointsEqualThePlainSearch) {
  Random random{5};
  const auto marked = [](const char* source,
                         const std::vector<std::pair<std::size_t, Point>>& marks) {
    const Puzzle puzzle = load(source);
    std::vector<Point> colours(puzzle.places());
    for (const auto& [point, colour] : marks) colours.at(point) = colour;
    return puzzle.with_colour_numbers(colours);
  };
  for (const auto& [puzzle, metric] :
       {std::pair{marked("lrx:130", {{3, 1}, {77, 1}}), Metric::qtm},
        std::pair{marked("lrx:70", {{0, 2}, {9, 1}}), Metric::given},
        std::pair{marked("wreath:cyclic:2+lrx:66", {{0, 1}, {40, 1}}), Metric::qtm}})
    EXPECT_EQ(expect_layout(puzzle, metric, Scheme::arrangement, random), 1U);
}

TEST(Layout, HanoiUpToItsSparePegsEqualsThePlainSearch) {
  Random random{6};
  EXPECT_EQ(expect_layout(load("hanoi:4x7"), Metric::qtm, Scheme::folded_hanoi, random, true), 6U);
  EXPECT_EQ(expect_layout(load("hanoi:5x6"), Metric::qtm, Scheme::folded_hanoi, random, true), 24U);
  // Its largest discs leave the spare pegs in every order.
  const Growth ball = bfs(load("hanoi:6x8"), {.max_depth = 9, .symmetry = true});
  const Growth whole = bfs(load("hanoi:6x8"), {.symmetry = true});
  EXPECT_EQ(whole.counts, bfs(load("hanoi:6x8"), {.symmetry = false}).counts);
  EXPECT_EQ(whole.symmetries, 120U);
  EXPECT_TRUE(std::equal(ball.classes.begin(), ball.classes.end(), whole.classes.begin()));
  const Puzzle hanoi = load("hanoi:5x9");
  for (const char* const root : {"111111111", "333333331", "252525252"}) {
    const BfsOptions options{.root = hanoi.parse_position(root), .symmetry = false};
    EXPECT_EQ(bfs(hanoi, {.root = options.root, .symmetry = true}).counts,
              bfs(hanoi, options).counts);
  }
}

TEST(Layout, FoldedCoversOfEveryKindEqualThePlainSearch) {
  Random random{7};
  const auto symmetries = [&](const Puzzle& puzzle, Metric metric = Metric::qtm,
                              Scheme scheme = Scheme::cover) {
    return expect_layout(puzzle, metric, scheme, random, true);
  };
  EXPECT_EQ(symmetries(load("coxeter:7")), 2U);
  EXPECT_GT(symmetries(load("cube:3,edges").with_moves("U2,D2,R2,L2,F2,B2"), Metric::htm), 1U);
  EXPECT_EQ(symmetries(load("sliding:3x3")), 2U);
  EXPECT_EQ(symmetries(load("coxeter:9").with_colours("120000034")), 2U);
  EXPECT_GT(symmetries(load("cyclic-coxeter:8").with_colours("10203040"), Metric::given), 2U);
  for (const char* const source : {"product:lrx:5+coxeter:4", "product:reversals:5+reversals:5"})
    EXPECT_GT(symmetries(load(source), Metric::qtm, Scheme::wide_cover), 1U) << source;
}

// A search pulls only the dependants of the buckets that grew, so none may be missing. The first
// buckets are those that symmetries keep. Returns the number of symmetries.
std::size_t expect_dependants(const Puzzle& puzzle, Scheme scheme, std::size_t buckets) {
  using namespace detail::space;
  const detail::Budget budget{2};
  Random random{8};
  const auto graph = puzzle.model().graph(puzzle.metric(), puzzle.model().solved());
  const auto built = graph->number({.budget = budget,
                                    .simd = detail::simd::select_simd(Kernel::automatic),
                                    .random = random,
                                    .search_bytes = [](const auto&) { return Integer{0}; },
                                    .reduction = SpaceContext::SymmetryReduction::always,
                                    .look_ups = false,
                                    .only = scheme});
  const auto& space = dynamic_cast<const BucketSpace&>(*built);
  std::vector<std::uint32_t> slots;
  detail::bfs::for_each_state(0, space.full_bucket(),
                              [&](State state) { slots.push_back(slot_of(state)); });
  for (std::size_t bucket = 0; bucket < std::min(buckets, space.shape().buckets); ++bucket) {
    // In Hanoi the first and the last have all small discs on one peg, which frees the large ones.
    for (const std::uint32_t slot : {slots.front(), slots.back(), slots[slots.size() / 3]}) {
      for (std::size_t step = 0; step < space.shape().steps; ++step) {
        const std::optional<State> next = space.step(make_state(bucket, slot), step);
        if (!next) continue;
        std::vector<std::size_t> dependants;
        space.dependants(bucket_of(*next), dependants);
        if (std::ranges::count(dependants, bucket) == 0) ADD_FAILURE() << "bucket " << bucket;
        if (testing::Test::HasFailure()) return 0;
      }
    }
  }
  return space.shape().symmetries;
}

TEST(Layout, BucketsThatSymmetriesRelateAllDependOnTheirNeighbour) {
  EXPECT_EQ(expect_dependants(load("lrx:12"), Scheme::wide_cover, 1000), 2U);
  EXPECT_EQ(expect_dependants(load("cube:3,corners"), Scheme::cover, 100), 48U);
  EXPECT_EQ(expect_dependants(load("coxeter:9").with_colours("123222321"), Scheme::cascade, 100),
            2U);
}

TEST(Layout, HanoisBucketsThatSymmetriesRelateAllDependOnTheirNeighbour) {
  EXPECT_EQ(expect_dependants(load("hanoi:5x15"), Scheme::folded_hanoi, 1000), 24U);
}

// Its layers are small enough to list, but fill the buckets that they meet.
TEST(Layout, ALongThinGraphChangesBetweenPushesAndPulls) {
  const Counts group = count_depths(
      plain_bfs(load("transpositions:6"), Metric::qtm, load("transpositions:6").solved()));
  Counts expected(group.size() + 1000);
  for (std::size_t depth = 0; depth < group.size(); ++depth) {
    for (std::size_t far = 0; far <= 1000; ++far)
      expected[depth + far] += group[depth] * (far == 0 ? 1 : 2);
  }
  EXPECT_EQ(bfs(load("product:transpositions:6+cyclic:2001"), {.symmetry = false}).counts,
            expected);
}

TEST(Plan, ForOtherMachinesNeedsLittleMoreThanTheBitmaps) {
  const BfsPlan plan =
      plan_bfs(load("pancake:16"), {.threads = 32, .memory = std::uint64_t{1} << 38U}, 64);
  EXPECT_EQ(plan.engine, "bitmap");
  EXPECT_GE(plan.memory, plan.states / 4 / 64);
  EXPECT_LE(plan.memory, plan.states / 4 / 64 * 11 / 10);
  EXPECT_THROW(plan_bfs(load("pancake:9"), {}, 0), InputError);
}

}  // namespace
}  // namespace test
