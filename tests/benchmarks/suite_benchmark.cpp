// The searches of suites/searches.csv in the reference folder, and neighbours of them, beside an
// earlier release if that is on PATH as `grp-release`. All runs must give the same counts.
//
// x_release    The release's time over ours. `wanted` is the table's.
// x_avx2       The same with the AVX2 kernel in both, where the CPU has a better one.
// shuffled     Our time on a file of the same moves with the points shuffled, over our own.
// bits         Peak memory after the first 30 MB, over states. `most_bits` is the table's.
// plan_time    What --plan says over what it takes, and plan_memory likewise.
// over_floor   Our time over that of reading and writing one bitmap for each dense layer.

#include <filesystem>
#include <fstream>
#include <map>
#include <numeric>
#include <sstream>

#include <libgroup/libgroup.hpp>
#include <nlohmann/json.hpp>

#include "benchmarks/timed_search.hpp"
#include "support/buffer.hpp"
#include "support/parallel.hpp"
#include "support/reference.hpp"
#include "support/samples.hpp"
#include "support/stopwatch.hpp"

namespace {

using namespace test;

// In bytes a second, read and written together, on all threads.
double bandwidth() {
  static const double best = [] {
    namespace detail = libgroup::detail;
    const detail::Budget budget;
    detail::Buffer<std::uint64_t> words(std::size_t{1} << 27U);
    double rate = 0;
    for (int pass = 0; pass < 5; ++pass) {
      const detail::Stopwatch watch;
      detail::parallel_ranges(
          budget, words.size(), std::size_t{1} << 18U,
          [&](std::size_t begin, std::size_t end, std::size_t /*thread*/) {
            for (std::uint64_t& word : std::span{words.data() + begin, end - begin}) word += begin;
            benchmark::ClobberMemory();
          });
      rate = std::max(
          rate, static_cast<double>(2 * sizeof(std::uint64_t) * words.size()) / watch.seconds());
    }
    return rate;
  }();
  // A child's peak memory starts from its parent's, which this resets.
  std::ofstream{"/proc/self/clear_refs"} << 5;
  return best;
}

Arguments split(const std::string& text, char separator) {
  Arguments parts;
  std::istringstream in{text};
  for (std::string part; std::getline(in, part, separator);) parts.push_back(part);
  return parts;
}

Arguments with(Arguments arguments, const Arguments& more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
  return arguments;
}

// The same search, of a file whose points are in another order.
Arguments shuffled(const Arguments& arguments, const TemporaryFolder& folder) {
  std::map<std::string, std::string> options;
  for (std::size_t i = 1; i + 1 < arguments.size(); i += 2)
    options[arguments[i]] = arguments[i + 1];
  libgroup::Puzzle puzzle = libgroup::load(arguments.front());
  if (auto moves = options.extract("--moves")) puzzle = puzzle.with_moves(moves.mapped());
  options.try_emplace("--metric", to_string(puzzle.metric()));
  const Generators& generators = puzzle.generators();
  std::vector<libgroup::Point> images(libgroup::Group{generators}.degree());
  std::iota(images.begin(), images.end(), 1);
  std::ranges::shuffle(images, Random{1});
  const auto shuffle = libgroup::Permutation::from_images(images);
  Generators moved;
  for (const auto& move : generators) moved.push_back(shuffle.inverse() * move * shuffle);
  if (options.contains("--colours")) {
    const Arguments colours = split(std::exchange(options["--colours"], {}), ',');
    for (libgroup::Point p = 1; p <= colours.size(); ++p)
      options["--colours"] += (p == 1 ? "" : ",") + colours.at(shuffle.inverse()(p) - 1);
  }
  Arguments result{folder.write("moves", to_source(moved))};
  for (const auto& [name, value] : options) result = with(result, {name, value});
  return result;
}

void compare_plan(benchmark::State& state, const Arguments& arguments, const Search& own) {
  const auto plan = nlohmann::json::parse(
      run(with({grp_path, "bfs", "--plan", "--format", "json"}, arguments)).out);
  const auto number = [&](const char* field) {
    return plan.at(field).is_string() ? std::stod(plan.at(field).get<std::string>())
                                      : plan.at(field).get<double>();
  };
  state.counters["plan_time"] = number("estimated_seconds") / own.run.seconds;
  state.counters["plan_memory"] = number("memory") / static_cast<double>(own.run.peak_bytes);
  // A layer is dense if it has a state for each cache line. A small bitmap stays in the cache.
  const double bitmap = static_cast<double>(own.states) / 8 / number("symmetries");
  const auto dense = std::ranges::count_if(
      numbers_in(own.growth), [&](std::uint64_t count) { return count >= own.states / 512; });
  if (plan.at("engine") == "bitmap" && bitmap > 2e7) {
    state.counters["over_floor"] =
        own.run.seconds / (2 * bitmap * static_cast<double>(dense) / bandwidth());
  }
}

void add_search(const std::string& name, const Arguments& arguments,
                const std::map<std::string, std::string>& targets = {}) {
  add_benchmark(name, [=](benchmark::State& state) {
    const Search own = grp_bfs(arguments);
    const auto seconds = [&](const Arguments& other, const std::string& program) {
      return grp_bfs(other, all_threads(), own.growth, program).run.seconds;
    };
    for (const auto& [counter, figure] : targets) {
      if (!figure.empty()) state.counters[counter] = std::stod(figure);
    }
    state.counters["bits"] = 8 * std::max(0.0, static_cast<double>(own.run.peak_bytes) - 30e6) /
                             static_cast<double>(own.states);
    compare_plan(state, arguments, own);
    if (!arguments.front().starts_with("sliding") && !arguments.front().starts_with("hanoi")) {
      const TemporaryFolder folder;
      state.counters["shuffled"] = seconds(shuffled(arguments, folder), grp_path) / own.run.seconds;
    }
    if (!is_on_path(release)) return own.run.seconds;
    const double before = seconds(arguments, release);
    state.counters["x_release"] = before / own.run.seconds;
    if (std::ranges::count(libgroup::available_kernels(), libgroup::Kernel::avx512) > 0) {
      const Arguments narrow = with(arguments, {"--kernel", "avx2"});
      state.counters["x_avx2"] = seconds(narrow, release) / seconds(narrow, grp_path);
    }
    return own.run.seconds;
  });
}

// So many pieces of each colour.
std::string colours(std::initializer_list<int> counts) {
  std::string text;
  int colour = 0;
  for (const int count : counts) {
    ++colour;
    for (int i = 0; i < count; ++i) text += (text.empty() ? "" : ",") + std::to_string(colour);
  }
  return " --colours " + text;
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  bandwidth();
  add_benchmark("bandwidth", [](benchmark::State& state) {
    state.counters["GB_per_s"] = bandwidth() / 1e9;
    return 1e9 / bandwidth();
  });
  const auto rows = read_reference("suites/searches.csv");
  for (std::size_t i = 1; i < rows.size(); ++i) {
    Arguments arguments = split(rows[i].at(7), ' ');
    const std::string file = reference_path("suites/" + arguments.front());
    if (std::filesystem::exists(file)) arguments.front() = file;
    add_search("suite/" + rows[i][0], arguments,
               {{"wanted", rows[i][5]}, {"most_bits", rows[i][6]}});
  }
  for (const std::string& search : Arguments{"pancake:12",
                                             "burnt-pancake:9",
                                             "reversals:11",
                                             "block-transpositions:12",
                                             "lrx:12",
                                             "lx:13",
                                             "cube:3,corners --metric qtm",
                                             "cube:3 --moves U,D,R2,L2,F2",
                                             "mathieu:23",
                                             "cube:3 --max-depth 8 --metric qtm",
                                             "sliding:2x6 --metric htm",
                                             "hanoi:4x15",
                                             "hanoi:6x11",
                                             "rings:9,2,9,3" + colours({4, 4, 4, 4}),
                                             "lrx:27" + colours({12, 15}),
                                             "pancake:18" + colours({6, 6, 6}),
                                             "lrx:150" + colours({146, 4}),
                                             "sl:2,127",
                                             "sl:3,7",
                                             "psl:2,401",
                                             "heisenberg:3,251",
                                             "heisenberg:4,23",
                                             "product:cyclic:256+cyclic:243+cyclic:125"})
    add_search("neighbours/" + search.substr(0, search.find(" --colours")), split(search, ' '));
  benchmark::RunSpecifiedBenchmarks();
}
