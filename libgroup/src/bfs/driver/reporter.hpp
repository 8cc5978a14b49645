// Turns the ticks of a search into calls of `BfsOptions::progress`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include <libgroup/bfs.hpp>

#include "bfs/forecast.hpp"
#include "support/stopwatch.hpp"

namespace libgroup::detail::bfs::driver {

class BfsReporter {
 public:
  /// Keeps references to `options`, and to `counts`, which the search extends.
  BfsReporter(const BfsOptions& options, const std::vector<std::uint64_t>& counts,
              std::optional<std::uint64_t> total, std::size_t ranks)
      : options_(options),
        counts_(counts),
        total_(total),
        ranks_(ranks),
        found_(std::reduce(counts.begin(), counts.end())) {}

  /// This rank has found `fresh` states of the layer under way, and the others about as many.
  void tick(std::uint64_t fresh) {
    if (!options_.progress) return;
    const double now = clock_.seconds();
    if (now < reported_ + 0.1) return;
    reported_ = now;
    BfsProgress progress{counts_.size(),
                         std::min(found_ + fresh * ranks_, total_.value_or(UINT64_MAX)), total_,
                         now, std::nullopt};
    if (total_ && !options_.max_depth) {
      progress.seconds_left = seconds_left(counts_, *total_, last_layer_);
      if (progress.seconds_left)
        progress.seconds_left = std::max(0.0, *progress.seconds_left - (now - layer_start_));
    }
    options_.progress(progress);
  }

  void end_layer() {
    found_ += counts_.back();
    if (!options_.progress) return;
    const double now = clock_.seconds();
    last_layer_ = now - std::exchange(layer_start_, now);
    tick(0);
  }

 private:
  const BfsOptions& options_;
  const std::vector<std::uint64_t>& counts_;
  std::optional<std::uint64_t> total_;
  std::size_t ranks_;
  Stopwatch clock_;
  std::uint64_t found_;
  double reported_ = 0;
  double layer_start_ = 0;
  double last_layer_ = 0;
};

}  // namespace libgroup::detail::bfs::driver
