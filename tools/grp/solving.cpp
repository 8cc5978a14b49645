#include "grp/solving.hpp"

#include <cstdlib>
#include <filesystem>
#include <iostream>

namespace grp {
namespace {

// By the XDG Base Directory Specification, which ignores relative paths.
std::filesystem::path cache_folder() {
  for (const auto& [variable, below] :
       {std::pair{"XDG_CACHE_HOME", "libgroup"}, {"HOME", ".cache/libgroup"}}) {
    const char* const value = std::getenv(variable);
    if (value != nullptr && value[0] == '/') return std::filesystem::path{value} / below;
  }
  return {};
}

}  // namespace

libgroup::SolverOptions read_solver_options(const Arguments& arguments,
                                            const libgroup::Puzzle& puzzle) {
  const libgroup::GroupOptions shared = arguments.options();
  libgroup::SolverOptions options{.metric = arguments.metric(),
                                  .seed = shared.seed,
                                  .threads = shared.threads,
                                  .memory = shared.memory};
  if (const auto goal = arguments.text("goal")) options.goal = puzzle.parse_position(*goal);
  options.seconds = arguments.seconds("time");
  options.max_depth = arguments.number("max-depth");
  options.optimal = arguments.has("optimal") || options.max_depth || arguments.has("all");
  if (!arguments.has("no-cache")) options.cache = cache_folder();
  options.notice = [](const std::string& notice) { std::cerr << "grp: note: " << notice << '\n'; };
  return options;
}

std::vector<libgroup::Scramble> read_positions_file(const std::string& path,
                                                    const libgroup::Puzzle& puzzle) {
  std::vector<libgroup::Scramble> scrambles = load_scrambles(puzzle, path);
  // It is no error, but a failed export looks the same.
  if (scrambles.empty()) std::cerr << "grp: note: " << path << " holds no positions\n";
  for (const libgroup::Scramble& scramble : scrambles) {
    for (const std::string& note : scramble.notes) std::cerr << "grp: note: " << note << '\n';
  }
  return scrambles;
}

const libgroup::Solver& ScrambleSolvers::solver_for(const libgroup::Scramble& scramble) {
  const std::pair settings{scramble.metric, scramble.max_depth};
  if (solver_ && !scramble.puzzle && settings_ == settings) return *solver_;
  const libgroup::Puzzle& puzzle = scramble.puzzle ? *scramble.puzzle : puzzle_;
  options_ = read_solver_options(arguments_, puzzle);
  if (!options_.metric) options_.metric = scramble.metric;
  if (!options_.max_depth) options_.max_depth = scramble.max_depth;
  options_.optimal = options_.optimal || options_.max_depth;
  settings_ = scramble.puzzle ? std::nullopt : std::optional{settings};
  return solver_.emplace(puzzle, options_);
}

}  // namespace grp
