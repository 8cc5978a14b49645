// Runs `grp bfs` as a whole process, and reads its answer.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "benchmarks/timing.hpp"

namespace test {

using Arguments = std::vector<std::string>;

std::string all_threads();

struct Search {
  Outcome run;
  std::string growth;  ///< As JSON.
  std::uint64_t states = 0;
};

/// The median run. Throws unless it prints `expected`.
Search grp_bfs(const Arguments& arguments, const std::string& threads = all_threads(),
               const std::string& expected = {}, const std::string& program = grp_path);

}  // namespace test
