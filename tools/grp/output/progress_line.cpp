#include "grp/output/progress_line.hpp"

#include <unistd.h>

#include <iomanip>
#include <iostream>
#include <sstream>

#include "grp/output/durations.hpp"

namespace grp {
namespace {

constexpr std::string_view erase_line = "\r\033[K";
bool is_shown = false;

}  // namespace

bool ProgressLine::is_wanted() { return isatty(STDERR_FILENO) != 0; }

void ProgressLine::show(const libgroup::BfsProgress& progress) {
  if (progress.seconds < 0.5) return;
  const auto states = static_cast<double>(progress.states);
  std::ostringstream line;
  line << std::fixed << std::setprecision(1) << "depth " << progress.depth << ", "
       << progress.states << " states";
  if (progress.total) line << " (" << 100 * states / static_cast<double>(*progress.total) << "%)";
  line << ", " << states / progress.seconds / 1e6 << " M/s";
  if (progress.seconds_left)
    line << ", about " << format_duration(*progress.seconds_left) << " left";
  show(line.str());
}

void ProgressLine::show(const std::string& text) {
  std::cerr << erase_line << text << std::flush;
  is_shown = true;
}

void ProgressLine::clear() {
  if (is_shown) std::cerr << erase_line << std::flush;
  is_shown = false;
}

}  // namespace grp
