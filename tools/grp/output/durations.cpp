#include "grp/output/durations.hpp"

#include <iomanip>
#include <sstream>

namespace grp {

std::string format_duration(double seconds) {
  std::ostringstream out;
  out << std::fixed << std::setprecision(seconds < 10 ? 1 : 0);
  if (seconds < 100) {
    out << seconds << " s";
  } else if (seconds < 6000) {
    out << seconds / 60 << " min";
  } else {
    out << seconds / 3600 << " h";
  }
  return out.str();
}

}  // namespace grp
