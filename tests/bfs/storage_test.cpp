#include <filesystem>
#include <fstream>

#include "bfs/driver/checkpoint.hpp"
#include "bfs/driver/planner.hpp"
#include "puzzle/puzzle_kind.hpp"
#include "support/process.hpp"
#include "support/small_puzzles.hpp"
#include "support/testing.hpp"
#include "support/thread_cluster.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;

void expect_antipodes(const Puzzle& puzzle, const Growth& growth, std::size_t wanted) {
  EXPECT_EQ(growth.antipodes.size(), std::min(wanted, growth.counts.back()));
  for (const Antipode& antipode : growth.antipodes) {
    EXPECT_EQ(antipode.solution.size(), growth.depth());
    EXPECT_EQ(puzzle.apply(antipode.position, antipode.solution), puzzle.solved());
  }
}

// Just too little for the bitmaps, with a folder for them.
BfsOptions on_disk(const Puzzle& puzzle, BfsOptions options, const TemporaryFolder& folder) {
  options.scratch = folder.path("scratch");
  for (BfsPlan plan; (plan = plan_bfs(puzzle, options)).engine != "disk";)
    options.memory = plan.memory.get_ui() * 3 / 4;
  return options;
}

TEST(Disk, GivesTheSameCountsWordsAndLayers) {
  const TemporaryFolder folder;
  for (const char* const source :
       {"pancake:10", "coxeter:10", "larx:10", "sliding:2x5", "hanoi:4x10"}) {
    SCOPED_TRACE(source);
    const Puzzle puzzle = load(source);
    const Counts counts = bfs(puzzle).counts;
    const Growth growth = bfs(puzzle, on_disk(puzzle, {.antipodes = 3, .threads = 3}, folder));
    EXPECT_EQ(growth.counts, counts);
    expect_antipodes(puzzle, growth, 3);
    EXPECT_TRUE(fs::is_empty(folder.path("scratch")));
  }
  const Puzzle corners = load("cube:3,corners");
  const Growth folded = bfs(corners, on_disk(corners, {.symmetry = true}, folder));
  EXPECT_EQ(folded.counts, bfs(corners).counts);
}

TEST(Cluster, GivesTheSameCountsWordsAndLayersOnAnyNumberOfRanks) {
  for (const char* const source :
       {"pancake:8", "lrx:8", "larx:7", "sliding:3x3", "hanoi:4x8", "cyclic:7", "cube:2"}) {
    const Puzzle puzzle = load(source);
    const Counts counts = bfs(puzzle).counts;
    for (std::size_t ranks = 1; ranks <= 4; ++ranks) {
      on_ranks(ranks, [&](Cluster* cluster) {
        SCOPED_TRACE(source);
        const Growth growth = bfs(puzzle, {.antipodes = 2, .threads = 1, .cluster = cluster});
        EXPECT_EQ(growth.counts, counts);
        expect_antipodes(puzzle, growth, 2);
        EXPECT_EQ(bfs(puzzle, {.threads = 1, .symmetry = true, .cluster = cluster}).counts, counts);
        std::uint64_t visited = 0;
        visit_layer(puzzle, counts.size() - 1, [&](const Position&) { ++visited; },
                    {.threads = 1, .cluster = cluster});
        EXPECT_EQ(visited, counts.back());
      });
    }
  }
}

TEST(Cluster, AndDiskServeStatesThatMoveOneAtATime) {
  const TemporaryFolder folder;
  for (const char* const source : {"lrx:21", "lx:21"}) {
    const Puzzle puzzle = load(source).with_colours("111111111122222222222");
    const Counts counts = bfs(puzzle).counts;
    for (std::size_t ranks = 2; ranks <= 4; ++ranks) {
      on_ranks(ranks, [&](Cluster* cluster) {
        const Growth growth = bfs(puzzle, {.antipodes = 2, .threads = 2, .cluster = cluster});
        EXPECT_EQ(growth.counts, counts);
        expect_antipodes(puzzle, growth, 2);
      });
    }
    const Growth growth = bfs(puzzle, on_disk(puzzle, {.antipodes = 2}, folder));
    EXPECT_EQ(growth.counts, counts);
    expect_antipodes(puzzle, growth, 2);
  }
}

// Stops after every few layers, and resumes with other settings.
Growth in_fits_and_starts(const Puzzle& puzzle, BfsOptions options, const TemporaryFolder& folder) {
  options.checkpoint = folder.path("checkpoint");
  const std::vector<Kernel> kernels = available_kernels();
  for (std::size_t run = 0;; ++run) {
    std::stop_source stop;
    std::size_t calls = 0;
    options.stop = stop.get_token();
    options.on_layer = [&](const Growth&) { calls++ == 3 && stop.request_stop(); };
    options.kernel = kernels[run % kernels.size()];
    options.threads = static_cast<unsigned>(1 + run % 3);
    options.seed = run;
    try {
      return bfs(puzzle, options);
    } catch (const Cancelled&) {
    }
  }
}

TEST(Checkpoint, ResumesEveryKindOfSearchWithAnyKernelThreadsAndSeed) {
  for (const auto& [name, puzzle, metric] : small_puzzles()) {
    SCOPED_TRACE(name);
    const Counts counts = count_depths(plain_bfs(puzzle, metric, puzzle.solved()));
    const Growth growth = in_fits_and_starts(puzzle, {.metric = metric, .antipodes = 4}, {});
    EXPECT_EQ(growth.counts, counts);
    expect_antipodes(puzzle, growth, 4);
    const Growth folded = in_fits_and_starts(puzzle, {.metric = metric, .symmetry = true}, {});
    EXPECT_EQ(folded.counts, counts);
    EXPECT_EQ(folded.classes, bfs(puzzle, {.metric = metric, .seed = 0, .symmetry = true}).classes);
  }
  const Puzzle board = load("sliding:5x5");
  EXPECT_EQ(in_fits_and_starts(board, {.max_depth = 11}, {}).counts,
            bfs(board, {.max_depth = 11}).counts);
}

// Each run gets through a few windows of a layer, and the next has other windows or other ranks.
TEST(Checkpoint, ResumesWithinALayerOnOtherRanksOrOnDisk) {
  using namespace libgroup::detail::bfs;
  using namespace libgroup::detail::bfs::driver;
  using namespace libgroup::detail::perm;
  using namespace libgroup::detail::simd;
  using namespace libgroup::detail::space;
  using namespace libgroup::detail::support;
  Random random{1};
  for (const Puzzle& puzzle : {load("pancake:9"), load("coxeter:9"), load("cube:2"),
                               load("pancake:21").with_colours("111111111122222222222")}) {
    const TemporaryFolder folder;
    const auto graph = puzzle.model().graph(puzzle.metric(), puzzle.model().solved());
    const Budget budget{1};
    const SimdOps& kernel = select_simd(Kernel::automatic);
    const SpaceContext context{budget, kernel, random, [](const Shape&) { return Integer{0}; }};
    const auto space = graph->number(context);
    History result;
    while (!result.complete) {
      const bool disk = between(random, 0, 1) == 0;
      const std::uint64_t window = space->shape().total_limbs() * between(random, 1, 2);
      const std::size_t pauses = between(random, 1, 40);
      on_ranks(between(random, 1, 3), [&](Cluster* cluster) {
        Checkpoint checkpoint{folder.path(""), graph->content(), {}, {cluster}};
        BitmapSearch search{
            *space, {}, {cluster, disk ? folder.path("") : "", window}, kernel, budget};
        History history = checkpoint.history().value_or(History{});
        if (checkpoint.history()) checkpoint.restore(search);
        std::size_t left = pauses;
        const Control control{.pause = [&](bool advanced) {
          if (advanced && --left == 0) throw Cancelled();
        }};
        try {
          while (!(history.complete = search.is_complete()))
            history.counts.push_back(search.advance(control).states);
        } catch (const Cancelled&) {
          checkpoint.save(history, &search);
        }
        if (cluster->rank() == 0) result = history;
      });
    }
    EXPECT_EQ(result.counts, bfs(puzzle).counts);
  }
}

TEST(Checkpoint, GoesDeeperOrAnswersFromItsCounts) {
  const TemporaryFolder folder;
  for (const char* const source : {"pancake:9", "cube:3"}) {
    const Puzzle puzzle = load(source);
    for (const std::size_t depth : {4U, 5U, 2U}) {
      const Growth growth = bfs(puzzle, {.max_depth = depth, .checkpoint = folder.path(source)});
      EXPECT_EQ(growth.counts, bfs(puzzle, {.max_depth = depth}).counts);
      EXPECT_FALSE(growth.complete);
    }
  }
}

TEST(Checkpoint, ThatIsDamagedOrForeignIsRefusedByNameAndLeftAlone) {
  const TemporaryFolder folder;
  const Puzzle puzzle = load("pancake:8");
  const BfsOptions options{.checkpoint = folder.path("")};
  bfs(puzzle, {.max_depth = 6, .checkpoint = options.checkpoint});
  const auto refusal = [&](const Puzzle& other, const BfsOptions& with) {
    return error_of<InputError>([&] { return bfs(other, with); });
  };
  EXPECT_THAT(refusal(load("pancake:9"), options),
              HasSubstr("checkpoint is a checkpoint of another puzzle"));
  EXPECT_THAT(refusal(puzzle, {.antipodes = 1, .checkpoint = options.checkpoint}),
              HasSubstr("other antipodes"));
  Random random{1};
  for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator{folder.path("")}, {})) {
    const std::string whole = read_file(file);
    for (int i = 0; i < 40; ++i) {
      std::string damaged = whole;
      const std::size_t at = between(random, 0, whole.size() - 1);
      if (i % 4 == 0) damaged.resize(at);
      if (i % 4 != 0) damaged[at] ^= 4;
      std::ofstream{file, std::ios::binary} << damaged;
      EXPECT_THAT(refusal(puzzle, options), HasSubstr(file.filename()));
      EXPECT_EQ(read_file(file), damaged);
    }
    std::ofstream{file, std::ios::binary} << whole;
  }
  EXPECT_EQ(bfs(puzzle, options).counts, bfs(puzzle).counts);
}

// tests/stored holds what each version of the formats wrote, part of the way through a search.
void expect_resumed(const std::string& version, const std::vector<SmallPuzzle>& puzzles) {
  for (const auto& [name, puzzle, metric] : puzzles) {
    const TemporaryFolder folder;
    fs::copy(fs::path{LIBGROUP_SOURCE_DIR "/tests/stored"} / version / name, folder.path(""));
    std::size_t first_depth = 0;
    const auto note = [&](const Growth& growth) {
      first_depth = first_depth == 0 ? growth.depth() + 1 : first_depth;
    };
    EXPECT_EQ(
        bfs(puzzle, {.metric = metric, .on_layer = note, .checkpoint = folder.path("")}).counts,
        bfs(puzzle, {.metric = metric}).counts)
        << name;
    EXPECT_GT(first_depth, 3) << name;
  }
}

TEST(Checkpoint, OfVersion1StillResumes) {
  std::vector<SmallPuzzle> puzzles = small_puzzles();
  puzzles.push_back(
      {"folded", load("cube:3,corners").with_moves("U2,D2,R2,L2,F2,B2,U"), Metric::htm});
  puzzles.push_back({"ball", load("cube:3").with_moves("U2,D2,R2"), Metric::htm});
  expect_resumed("checkpoint-1", puzzles);
}

// Each holds the layout that it is named for, which a fresh search of that size might not choose.
TEST(Checkpoint, OfVersion2StillResumes) {
  expect_resumed("checkpoint-2",
                 {{"bytes", load("product:pancake:5+lrx:5"), Metric::qtm},
                  {"rotations", load("product:cyclic:67+sym:4"), Metric::qtm},
                  {"cascade", load("pancake:9").with_colours("111222333"), Metric::qtm},
                  {"shifts", load("topspin:14,4").with_colours("00000001111111"), Metric::qtm},
                  {"marks", load("lrx:70").with_colours("11" + std::string(68, '0')), Metric::qtm},
                  {"folded-limbs", load("cyclic-coxeter:8").with_colours("10203040"), Metric::qtm},
                  {"folded-board", load("sliding:3x3"), Metric::qtm},
                  {"folded-bytes", load("product:reversals:5+reversals:5"), Metric::qtm},
                  {"folded-cascade", load("coxeter:9").with_colours("123222321"), Metric::qtm},
                  {"folded-hanoi", load("hanoi:5x7"), Metric::qtm}});
}

}  // namespace
}  // namespace test
