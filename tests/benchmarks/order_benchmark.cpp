// `grp order`, as a whole process, beside the time of GAP's `Size` alone. GAP is used if it is on
// PATH, for up to GAP_LIMIT seconds a group (default 120); a time-out counts as the limit.
//
// Counters: x_gap and x_expert are GAP's time over grp's, without and with an expert's hints.
// mixed_ms is grp's time with the points relabelled and the generators mixed.
// x_release is the time of an earlier release over grp's, if that is on PATH as `grp-release`.
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include <libgroup/libgroup.hpp>

#include "benchmarks/timing.hpp"
#include "support/reference.hpp"
#include "support/samples.hpp"

namespace {

using namespace test;

double gap_seconds(const Generators& generators, const std::string& hints,
                   const std::string& order) {
  const char* const given = std::getenv("GAP_LIMIT");
  const std::string limit = given != nullptr ? given : "120";
  const std::string script =
      "G := Group([" + to_source(generators) + "]);; start := NanosecondsSinceEpoch();; " + hints +
      " size := Size(G);; Print(NanosecondsSinceEpoch() - start, \" \", size = " + order +
      ", \"\\n\");\n";
  // The limit is on Size, so GAP gets a little longer, to start.
  const Outcome result = run({"timeout", "-s", "KILL", std::to_string(std::stod(limit) + 4), "gap",
                              "-q", "-A", "-o", "8g"},
                             script);
  if (result.out.find("false") != std::string::npos)
    throw std::runtime_error("GAP gives another order");
  if (result.out.find("true") == std::string::npos) return std::stod(limit);
  return std::min(std::stod(result.out) / 1e9, std::stod(limit));
}

// Returns grp's time.
double compare(benchmark::State& state, const std::string& path, const std::string& order,
               std::vector<double>& ratios) {
  const double own = median_run({grp_path, "order", path}, order).seconds;
  const Generators generators = libgroup::load(path).generators();
  Random random{1};
  const TemporaryFolder folder;
  const std::string other =
      folder.write("mixed", to_source(mixed(relabelled(generators, random), random)));
  state.counters["mixed_ms"] = 1000 * median_run({grp_path, "order", other}, order).seconds;
  if (is_on_path(release))
    state.counters["x_release"] = median_run({release, "order", path}, order).seconds / own;
  if (!is_on_path("gap")) return own;
  const double plain = gap_seconds(generators, "", order);
  const double hinted =
      gap_seconds(generators, "hint := IsNaturalSymmetricGroup(G) or IsSolvableGroup(G);;", order);
  state.counters["gap_s"] = plain;
  state.counters["x_gap"] = plain / own;
  state.counters["x_expert"] = std::min(plain, hinted) / own;
  if (plain > 0.1) ratios.push_back(plain / own);
  return own;
}

void add_suite(std::vector<double>& ratios) {
  for (const auto& row : read_reference("public/groups/orders.csv")) {
    if (row[0] == "file") continue;
    add_benchmark("suite/" + std::filesystem::path{row[0]}.stem().string(),
                  [&ratios, row](benchmark::State& state) {
                    return compare(state, reference_path("public/" + row[0]), row[4], ratios);
                  });
  }
}

// Long orbits with short bases, as files of cycles. The source is what a command of grp prints.
void add_short_base(const std::vector<std::string>& command, const std::string& order,
                    std::vector<double>& ratios) {
  add_benchmark("short_base/" + command.at(2), [=, &ratios](benchmark::State& state) {
    const TemporaryFolder folder;
    return compare(state, folder.write("g", run(command).out), order, ratios);
  });
}

void add_scale(const std::string& name,
               const std::function<std::string(const TemporaryFolder&)>& source) {
  add_benchmark("scale/" + name, [source](benchmark::State& state) {
    const TemporaryFolder folder;
    const Outcome result = median_run({grp_path, "order", source(folder)}, "proven         yes");
    state.counters["peak_MB"] = static_cast<double>(result.peak_bytes) / 1e6;
    return result.seconds;
  });
}

// 200 symmetric groups on 1494 points, by 1000 transpositions.
Generators many_factors() {
  Generators generators;
  Random random{1};
  libgroup::Point first = 1;
  for (libgroup::Point factor = 0; factor < 200; ++factor) {
    const libgroup::Point size = 3 + factor % 7;
    for (libgroup::Point i = 1; i < size + (factor < 6 ? 1 : 0); ++i) {
      generators.push_back(libgroup::Permutation::from_cycles({{first + i - 1, first + i}}));
    }
    first += size + 1 + factor % 2;
  }
  return relabelled(generators, random);
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  std::vector<double> ratios;
  add_suite(ratios);
  for (const auto& [source, order] : {std::pair{"sl:2,211", "9393720"},
                                      {"sl:3,31", "851974934400"},
                                      {"affine:2,211", "87825739705200"}})
    add_short_base({grp_path, "action", source, "--sets", "1"}, order, ratios);
  add_short_base({grp_path, "action", "sym:8", "--cosets", "()"}, "40320", ratios);
  add_scale("200-factors",
            [](const auto& folder) { return folder.write("g", to_source(many_factors())); });
  add_scale("sym-100000-random", [](const auto& folder) {
    Random random{1};
    return folder.write(
        "g", to_source({random_permutation(random, 100000), random_permutation(random, 100000)}));
  });
  for (const char* const source :
       {"psl:2,1000003", "psl:3,997", "dihedral:1000000", "cube:40", "burnt-pancake:1000",
        "wreath:sym:1000+sym:3", "wreath:cyclic:2+sym:50000"}) {
    add_scale(source, [source](const auto&) { return source; });
  }
  benchmark::RunSpecifiedBenchmarks();
  double logs = 0;
  for (const double ratio : ratios) logs += std::log(ratio);
  if (!ratios.empty()) {
    std::cerr << "geometric mean of x_gap where GAP needs over 0.1 s: "
              << std::exp(logs / static_cast<double>(ratios.size())) << '\n';
  }
}
