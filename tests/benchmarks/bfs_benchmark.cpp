// `grp bfs` as a whole process, beside the plain two-bit search, and beside twsearch and CayleyPy
// if those are installed. All get the same number of threads, and must give the same counts.
//
// A counter x_NAME is NAME's time over grp's. `relabelled_ms` is grp's time on a file of the same
// generators with the points shuffled. `bits` is peak memory over states.
#include <cmath>

#include <libgroup/libgroup.hpp>

#include "benchmarks/timed_search.hpp"
#include "benchmarks/twsearch_cube.hpp"
#include "support/reference.hpp"
#include "support/samples.hpp"
#include "support/thread_cluster.hpp"

namespace {

using namespace test;

// One set of pieces with no orientations. twsearch lists where each piece comes from.
std::string as_twsearch(const Generators& moves, const std::string& colours) {
  std::size_t degree = 0;
  for (const auto& move : moves) degree = std::max(degree, move.degree());
  std::string text =
      "Name Benchmark\nSet PIECES " + std::to_string(degree) + " 1\nSolved\nPIECES\n";
  for (std::size_t i = 0; i < degree; ++i) {
    text +=
        std::to_string(colours.empty() ? i + 1 : static_cast<std::size_t>(colours[i] - '0')) + ' ';
  }
  text += "\nEnd\n";
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (i > 0 && moves[i] == moves[i - 1].inverse()) continue;  // Inverses are implied.
    text += std::string{"Move "} + static_cast<char>('A' + i) + "\nPIECES\n";
    for (libgroup::Point p = 1; p <= degree; ++p)
      text += std::to_string(moves[i].inverse()(p)) + ' ';
    text += "\nEnd\n";
  }
  return text;
}

void compare_twsearch(benchmark::State& state, const Search& own, const std::string& definition,
                      bool qtm) {
  if (!is_on_path("twsearch")) return;
  const TemporaryFolder folder;
  Arguments command{"twsearch", "-g", "-t", all_threads(), "-M", "12000"};
  if (qtm) command.emplace_back("-q");
  command.push_back(folder.write("puzzle.tws", definition));
  state.counters["x_twsearch"] =
      median_run(command, std::to_string(own.states)).seconds / own.run.seconds;
}

void compare_plain(benchmark::State& state, const Search& own, const std::string& source) {
  state.counters["x_plain"] =
      median_run({LIBGROUP_BIN_DIR "/plain_bfs", source, all_threads()}, own.growth).seconds /
      own.run.seconds;
}

void add_peers(const std::string& source) {
  add_benchmark("peers/" + source, [source](benchmark::State& state) {
    const libgroup::Puzzle puzzle = libgroup::load(source);
    const Search own = grp_bfs({source, "--symmetry", "off"});
    Random random{1};
    const TemporaryFolder folder;
    const Arguments shuffled{
        folder.write("moves", to_source(relabelled(puzzle.generators(), random))), "--metric",
        std::string{to_string(puzzle.metric())}, "--symmetry", "off"};
    state.counters["relabelled_ms"] =
        1000 * grp_bfs(shuffled, all_threads(), own.growth).run.seconds;
    const bool qtm = puzzle.metric() == libgroup::Metric::qtm;
    compare_twsearch(state, own,
                     qtm ? as_twsearch(puzzle.generators(), {}) : cube_as_twsearch(false, false),
                     qtm);
    compare_plain(state, own, source);
    return own.run.seconds;
  });
}

void add_cosets(const std::string& source, const std::string& colours) {
  add_benchmark("cosets/" + source, [=](benchmark::State& state) {
    const Search own = grp_bfs({source, "--colours", colours});
    state.counters["states"] = static_cast<double>(own.states);
    compare_twsearch(state, own, as_twsearch(libgroup::load(source).generators(), colours), true);
    return own.run.seconds;
  });
}

void add_scale(const std::string& source) {
  add_benchmark("scale/" + source, [source](benchmark::State& state) {
    const Search own = grp_bfs({source});
    const auto states = static_cast<double>(own.states);
    state.counters["bits"] = 8 * static_cast<double>(own.run.peak_bytes) / states;
    state.counters["ns_per_state"] = 1e9 * own.run.seconds / states;
    state.counters["depth"] = static_cast<double>(numbers_in(own.growth).size() - 1);
    return own.run.seconds;
  });
}

void add_variants(const std::string& source) {
  add_benchmark("variants/" + source, [source](benchmark::State& state) {
    const Search own = grp_bfs({source, "--symmetry", "off"});
    state.counters["x_one_thread"] =
        grp_bfs({source, "--symmetry", "off"}, "1", own.growth).run.seconds / own.run.seconds;
    for (const libgroup::Kernel kernel : libgroup::available_kernels()) {
      const std::string name{to_string(kernel)};
      state.counters["x_" + name] =
          grp_bfs({source, "--symmetry", "off", "--kernel", name}, all_threads(), own.growth)
              .run.seconds /
          own.run.seconds;
    }
    return own.run.seconds;
  });
}

double megabytes(const Search& search) { return static_cast<double>(search.run.peak_bytes) / 1e6; }

// twsearch is at its best with the cube's rotations. It has no last depth, so it is killed there.
double ball(benchmark::State& state) {
  const Search own = grp_bfs({"cube:3", "--max-depth", "7"});
  state.counters["peak_MB"] = megabytes(own);
  if (!is_on_path("twsearch")) return own.run.seconds;
  const TemporaryFolder folder;
  const std::string path = folder.write("cube.tws", cube_as_twsearch(true, true));
  double best = INFINITY;
  for (const std::string flags : {"", "-F"}) {
    const std::string script = R"(exec 3< <(exec twsearch -g -M 4000 -t $0 $1 "$2")
        grep -m 1 '^Dist 7 cnt 100803036' <&3; kill $!)";
    const Outcome peer = run({"bash", "-c", script, all_threads(), flags, path});
    if (!peer.out.empty()) best = std::min(best, peer.seconds);
  }
  state.counters["x_twsearch"] = best / own.run.seconds;
  return own.run.seconds;
}

double symmetry(benchmark::State& state) {
  const Search own = grp_bfs({"cube:3,corners"});
  const Search whole = grp_bfs({"cube:3,corners", "--symmetry", "off"}, all_threads(), own.growth);
  state.counters["x_time"] = whole.run.seconds / own.run.seconds;
  state.counters["x_memory"] = megabytes(whole) / megabytes(own);
  return own.run.seconds;
}

double long_run(benchmark::State& state) {
  const TemporaryFolder folder;
  const Search own = grp_bfs({"pancake:13"});
  const std::string quarter = std::to_string(own.run.peak_bytes / 4);
  const Search disk = grp_bfs({"pancake:13", "--memory", quarter, "--scratch", folder.path("")},
                              all_threads(), own.growth);
  state.counters["x_disk"] = disk.run.seconds / own.run.seconds;
  state.counters["disk_peak_over_cap"] =
      static_cast<double>(disk.run.peak_bytes) / std::stod(quarter);
  const Arguments saving{grp_path, "bfs", "pancake:13", "--checkpoint", folder.path("saved")};
  state.counters["x_checkpoint"] = run(saving).seconds / own.run.seconds;
  if (!is_on_path("mpirun")) return own.run.seconds;
  const Outcome ranks =
      median_run({"mpirun", "--allow-run-as-root", "--oversubscribe", "--mca", "btl", "self,vader",
                  "--mca", "pml", "ob1", "-np", all_threads(), grp_path, "bfs", "pancake:13",
                  "--threads", "1", "--format", "json"},
                 own.growth);
  state.counters["x_ranks"] = ranks.seconds / own.run.seconds;
  state.counters["rank_share"] =
      static_cast<double>(ranks.peak_bytes) / static_cast<double>(own.run.peak_bytes);
  return own.run.seconds;
}

// CayleyPy is timed on its search alone, after a first one that warms it up.
void add_matrix_ball(const std::string& name, const std::string& matrices,
                     const std::string& modulus) {
  add_benchmark("matrices/" + name, [=](benchmark::State& state) {
    const TemporaryFolder folder;
    const Search own =
        grp_bfs({folder.write("m", "modulus: " + modulus + '\n' + matrices), "--max-depth", "10"});
    state.counters["states"] = static_cast<double>(own.states);
    const std::string script = R"(
import json, sys, time
from cayleypy import CayleyGraph, CayleyGraphDef, MatrixGenerator
modulus = 0 if sys.argv[1] == "Z" else int(sys.argv[1])
moves = [MatrixGenerator.create(json.loads(line), modulo=modulus) for line in sys.stdin]
graph = CayleyGraph(CayleyGraphDef.for_matrix_group(generators=moves).make_inverse_closed())
graph.bfs(max_diameter=3)
start = time.time()
sizes = graph.bfs(max_diameter=10).layer_sizes
print(time.time() - start, sum(sizes)))";
    const Outcome peer = run({"python3", "-c", script, modulus}, matrices);
    if (peer.exit_code != 0) return own.run.seconds;
    if (numbers_in(peer.out).back() != own.states)
      throw std::runtime_error("CayleyPy gives other counts");
    state.counters["x_cayleypy"] = std::stod(peer.out) / own.run.seconds;
    return own.run.seconds;
  });
}

// What 64 ranks send each other in a whole search.
void add_traffic(const std::string& source) {
  add_benchmark("traffic/" + source, [source](benchmark::State& state) {
    const libgroup::Puzzle puzzle = libgroup::load(source);
    const std::uint64_t bytes = on_ranks(
        64, [&](libgroup::Cluster* cluster) { bfs(puzzle, {.threads = 1, .cluster = cluster}); });
    const Search own = grp_bfs({source});
    state.counters["bits_per_state"] =
        8 * static_cast<double>(bytes) / static_cast<double>(own.states);
    return own.run.seconds;
  });
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  for (const char* const source : {"pancake:11", "lrx:11", "cube:3,corners"}) add_peers(source);
  add_benchmark("peers/hanoi:4x15", [](benchmark::State& state) {
    const Search own = grp_bfs({"hanoi:4x15"});
    compare_plain(state, own, "hanoi:4x15");
    return own.run.seconds;
  });
  add_cosets("pancake:17", "12345678888888888");
  add_cosets("lrx:29", "11111111111111222222222222222");
  add_cosets("rings:10,2,9,2", "11111222223333444");
  for (const char* const source : {"pancake:12", "cube:3,corners"}) add_variants(source);
  for (const char* const source :
       {"pancake:12", "pancake:13", "lrx:12", "sliding:3x4", "sliding:2x7", "hanoi:3x16",
        "hanoi:4x16", "hanoi:4x19", "hanoi:5x16", "mathieu:24", "cyclic:1000003"}) {
    add_scale(source);
  }
  const std::string upper = "[[1,1,0],[0,1,0],[0,0,1]]\n[[1,0,0],[0,1,1],[0,0,1]]\n";
  add_matrix_ball("Heisenberg", upper, "1000");
  add_matrix_ball("SL(3,Z)", upper + "[[1,0,0],[1,1,0],[0,0,1]]\n[[1,0,0],[0,1,0],[0,1,1]]\n", "Z");
  add_benchmark("large/ball", ball);
  add_benchmark("large/symmetry", symmetry);
  add_benchmark("large/long_run", long_run);
  for (const char* const source : {"pancake:12", "sliding:3x4"}) add_traffic(source);
  benchmark::RunSpecifiedBenchmarks();
}
