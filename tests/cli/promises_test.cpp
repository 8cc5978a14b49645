// What grp promises of its files, its memory and its exit codes, under limits that the system sets.
#include "support/process.hpp"
#include "support/testing.hpp"
#include "support/thread_cluster.hpp"

namespace test {
namespace {

Outcome in_shell(const std::string& script) {
  return run({"bash", "-c", "PATH=" LIBGROUP_BIN_DIR ":$PATH; " + script});
}

TEST(Promises, AShallowCheckpointGoesOnInBitmaps) {
  const TemporaryFolder folder;
  BfsOptions options{.max_depth = 2, .memory = 8 << 20, .checkpoint = folder.path("saved")};
  EXPECT_FALSE(bfs(load("pancake:10"), options).kernel);
  options.max_depth.reset();
  EXPECT_EQ(bfs(load("pancake:10"), options).counts, bfs(load("pancake:10")).counts);
}

TEST(Promises, ACheckpointFolderServesOneSearchAtATime) {
  const TemporaryFolder folder;
  const BfsOptions second{.checkpoint = folder.path("saved")};
  BfsOptions first = second;
  std::string refusal;
  first.on_layer = [&](const Growth&) {
    refusal = error_of<InputError>([&] { return bfs(load("lrx:4"), second); });
  };
  bfs(load("lrx:4"), first);
  EXPECT_THAT(refusal, HasSubstr("another search is using"));
  EXPECT_TRUE(bfs(load("lrx:4"), second).complete);
}

TEST(Promises, RanksWithDifferentSearchesAreRefused) {
  const Puzzle board = load("sliding:3x3");
  std::array<std::string, 2> errors;
  on_ranks(2, [&](Cluster* cluster) {
    const Position root = board.apply(board.solved(), cluster->rank() == 0 ? "U" : "L");
    errors.at(cluster->rank()) =
        error_of<InputError>([&] { return bfs(board, {.root = root, .cluster = cluster}); });
  });
  for (const std::string& error : errors)
    EXPECT_THAT(error, HasSubstr("rank 1 was given another search"));
}

TEST(Promises, ALauncherThatMpiDoesNotSeeIsRefused) {
  const Outcome outcome = in_shell("PMI_SIZE=4 grp bfs lrx:5");
  EXPECT_EQ(outcome.exit_code, 2) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("4 ranks"));
}

TEST(Promises, OutputToADescriptorIsAppended) {
  const TemporaryFolder folder;
  const std::string log = folder.write("log", "before\n");
  in_shell(
      "(grp convert sym:3 --to gap --output /dev/stdout; grp bfs cube:3 --moves R,U --max-depth 1 "
      "--plot /dev/fd/3 3>&1; echo after) >>" +
      log);
  EXPECT_THAT(read_file(log),
              testing::AllOf(testing::StartsWith("before\n# metric"),
                             HasSubstr("cube:3, moves R,U"), testing::EndsWith("after\n")));
}

TEST(Promises, AListOfSetsIsNotTakenForOne) {
  EXPECT_THAT(grp({"subgroup", "sym:4", "--keep", "[[1,2],[3,4]]"}).err,
              HasSubstr("--keep for each set that is to be kept, or --keep-sets"));
  EXPECT_EQ(grp({"action", "dihedral:4", "--blocks", "{1,3},{2,4}"}).exit_code, 2);
  EXPECT_THAT(grp({"subgroup", "sym:6", "--keep", "[[1..3]]"}).out, HasSubstr(" 36\n"));
}

TEST(SystemLimits, AWriteThatIsTooLargeExitsWith4) {
  const TemporaryFolder folder;
  for (const char* const command :
       {"convert sym:5000 --to gap --output ", "convert sym:5000 --to gap >",
        "bfs pancake:10 --max-depth 8 --checkpoint "})
    EXPECT_EQ(in_shell("ulimit -f 4; grp " +
                       (command + folder.path(std::to_string(std::string_view{command}.size()))))
                  .exit_code,
              4)
        << command;
}

TEST(SystemLimits, ThreadsThatCannotStartDoNotMeanNo) {
  EXPECT_THAT(in_shell("ulimit -v 300000; OMP_NUM_THREADS=64 grp bfs pancake:10").exit_code,
              testing::AnyOf(0, 3));
}

// A bound that is promised, and so tested, where the benchmarks only measure.
TEST(SystemLimits, MemoryBoundsThePeak) {
  for (const char* const command :
       {"bfs cyclic:3000017", "order dihedral:1000000",
        "solve transpositions:9 --position '(1..9)' --all", "info cube:30",
        "convert pancake:3000 --to cayleypy", "convert pancake:2000 --to json",
        "graph pancake:9 --to csv --output /dev/stdout", "action sym:300 --sets 3"}) {
    const Outcome outcome =
        in_shell("exec grp " + std::string{command} + " --memory 20M >/dev/null");
    EXPECT_THAT(outcome.exit_code, testing::AnyOf(0, 3)) << command << outcome.err;
    EXPECT_LE(outcome.peak_bytes, 40U << 20U) << command;
  }
}

}  // namespace
}  // namespace test
