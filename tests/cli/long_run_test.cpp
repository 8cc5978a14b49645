#include <csignal>
#include <filesystem>

#include "support/process.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

using Command = std::vector<std::string>;

Command joined(Command first, const Command& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

const Command own_grp{LIBGROUP_BIN_DIR "/grp"};

Outcome signalled_after(double seconds, const std::string& signal, const Command& arguments) {
  return run(joined(joined({"timeout", "--preserve-status", "--foreground", "-s", signal,
                            std::to_string(seconds)},
                           own_grp),
                    arguments));
}

// LIBGROUP_KILLS sets their number. With a save at every pause, most fall during one.
TEST(LongRun, SurvivesKillsAtRandomMoments) {
  const char* const wanted = std::getenv("LIBGROUP_KILLS");
  const std::vector<Command> searches{{"bfs", "pancake:11"},
                                      {"bfs", "hanoi:5x11"},
                                      {"bfs", "sl:2,151"},
                                      {"bfs", "pancake:16", "--colours", "1111122222333333"},
                                      {"bfs", "lrx:24", "--colours", "111111111111222222222222"},
                                      {"bfs", "pancake:11", "--memory", "6M"},
                                      {"bfs", "cube:3,corners"},
                                      {"bfs", "cube:3", "--max-depth", "6"}};
  Random random{1};
  for (int kills = 0, round = 0; kills < (wanted != nullptr ? std::stoi(wanted) : 12); ++round) {
    const TemporaryFolder folder;
    const Command plain = joined(searches.at(static_cast<std::size_t>(round) % searches.size()),
                                 {"--format", "csv", "--scratch", folder.path("scratch")});
    const Command saving =
        joined(plain, {"--checkpoint", folder.path("saved"), "--checkpoint-every", "0"});
    Outcome outcome;
    for (double patience = 0.03;
         (outcome = signalled_after(patience * static_cast<double>(between(random, 30, 200)) / 100,
                                    "KILL", saving))
             .exit_code == 128 + SIGKILL;
         patience *= 1.4)
      ++kills;
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    ASSERT_EQ(outcome.out, grp(plain).out);
  }
}

TEST(LongRun, SavesOnASignalAndHasPrintedItsLayers) {
  const TemporaryFolder folder;
  const Command search{"bfs",          "cube:3",        "--format",   "csv",
                       "--checkpoint", folder.path(""), "--max-depth"};
  for (const auto& [name, signal] : {std::pair{"INT", SIGINT}, {"TERM", SIGTERM}}) {
    const Outcome outcome = signalled_after(1, name, joined(search, {"8"}));
    EXPECT_EQ(outcome.exit_code, 128 + signal);
    EXPECT_THAT(outcome.out, HasSubstr("depth,count\n0,1\n1,18\n"));
    EXPECT_THAT(outcome.err, HasSubstr("the same command resumes"));
  }
  EXPECT_TRUE(std::filesystem::exists(folder.path("checkpoint")));
  EXPECT_THAT(grp(joined(search, {"6"})).out, HasSubstr("\n6,7618438\n"));
}

// A limit on the size of files stands in for a full disk.
TEST(LongRun, ResumesAfterAFailedWrite) {
  const TemporaryFolder folder;
  const Command search{
      "bfs",       "pancake:11",    "--format",     "csv",           "--memory",           "6M",
      "--scratch", folder.path(""), "--checkpoint", folder.path(""), "--checkpoint-every", "0"};
  ASSERT_EQ(grp(joined(search, {"--max-depth", "9"})).exit_code, 0);
  const std::string saved = read_file(folder.path("checkpoint"));
  for (const std::string blocks :
       {"100", "14000"}) {  // of 512 bytes: too few for a bitmap, or a save
    const Outcome outcome = run(joined(
        joined({"sh", "-c", "trap '' XFSZ; ulimit -f " + blocks + R"(; exec "$0" "$@")"}, own_grp),
        search));
    EXPECT_EQ(outcome.exit_code, 4);
    EXPECT_THAT(outcome.err, HasSubstr("cannot write"));
    EXPECT_EQ(read_file(folder.path("checkpoint")), saved);
  }
  EXPECT_EQ(grp(search).out, grp({"bfs", "pancake:11", "--format", "csv"}).out);
}

TEST(LongRun, IsPlannedWithoutRunningOrRefusedForLackOfDisk) {
  const TemporaryFolder folder;
  const Command plan{"--plan",    "--format",        "json", "--memory", "500M",
                     "--scratch", folder.path("new")};
  EXPECT_THAT(grp(joined({"bfs", "pancake:12"}, plan)).out,
              HasSubstr(R"("engine":"bitmap","states":"479001600")"));
  EXPECT_THAT(grp(joined({"bfs", "pancake:13"}, plan)).out, HasSubstr(R"("engine":"disk")"));
  EXPECT_THAT(grp(joined({"bfs", "cube:3", "--max-depth", "7"}, plan)).out,
              HasSubstr(R"("engine":"sparse")"));
  EXPECT_FALSE(std::filesystem::exists(folder.path("new")));
  const Outcome refused = grp({"bfs", "pancake:13", "--memory", "500M", "--scratch", "/proc"});
  EXPECT_EQ(refused.exit_code, 3);
  EXPECT_THAT(refused.err, HasSubstr("GiB of disk"));
}

TEST(LongRun, RunsOnMpiAndResumesOnOtherRanks) {
  if (!is_on_path("mpirun") || !std::filesystem::exists(LIBGROUP_BIN_DIR "/grp-mpi")) GTEST_SKIP();
  const auto on = [](int ranks, const Command& arguments) {
    // Shared memory alone, so that the test needs no network.
    // Open MPI leaks, which would change the exit codes of a build with sanitizers.
    const Command launcher{"env",
                           "ASAN_OPTIONS=detect_leaks=0",
                           "mpirun",
                           "--allow-run-as-root",
                           "--oversubscribe",
                           "--mca",
                           "btl",
                           "self,vader",
                           "--mca",
                           "pml",
                           "ob1",
                           "-np",
                           std::to_string(ranks)};
    return run(joined(joined(launcher, own_grp), arguments));
  };
  const Command search{"bfs", "pancake:10", "--format", "csv", "--threads", "1"};
  const std::string expected = grp(search).out;
  for (int ranks = 1; ranks <= 4; ++ranks) EXPECT_EQ(on(ranks, search).out, expected) << ranks;
  const TemporaryFolder folder;
  const Command saving = joined(search, {"--checkpoint", folder.path("")});
  EXPECT_EQ(on(3, joined(saving, {"--max-depth", "8"})).exit_code, 0);
  EXPECT_TRUE(std::filesystem::exists(folder.path("checkpoint-part-1-2")));
  EXPECT_EQ(on(2, saving).out, expected);
  EXPECT_EQ(on(2, {"bfs", "pancake:x"}).exit_code, 2);
}

TEST(LongRun, CachesTablesUnlessToldNot) {
  const TemporaryFolder folder;
  const Command solve =
      joined(joined({"env", "XDG_CACHE_HOME=" + folder.path("")}, own_grp),
             {"solve", "hanoi:4x10", "--position", "1,2,3,4,1,2,3,1,2,1", "--optimal"});
  const Outcome first = run(joined(solve, {"--no-cache"}));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path("")));
  EXPECT_EQ(run(solve).out, first.out);
  EXPECT_FALSE(std::filesystem::is_empty(folder.path("libgroup")));
  const Outcome bounded = run(joined(solve, {"--max-depth", "5", "--format", "json"}));
  EXPECT_EQ(bounded.exit_code, 3);
  EXPECT_THAT(bounded.out, HasSubstr(R"("optimal":false,"metric":"qtm","lower_bound":6)"));
}

}  // namespace
}  // namespace test
