// Times whole processes for Google Benchmark.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>
#include <vector>

#include "support/process.hpp"

namespace test {

/// The run of median time, of as many as fit in about two seconds, up to 15. Throws if one fails,
/// or prints other than `expected` somewhere in its output.
Outcome median_run(const std::vector<std::string>& command, const std::string& expected = {});

/// Registers a benchmark whose body runs once, and returns the seconds to report.
void add_benchmark(const std::string& name, const std::function<double(benchmark::State&)>& body);

inline const std::string grp_path = LIBGROUP_BIN_DIR "/grp";

/// An earlier release, which is a peer if it is on PATH under this name.
inline const std::string release = "grp-release";

}  // namespace test
