// Spans of time, for people.
#pragma once

#include <string>

namespace grp {

/// As `12 s`, `35 min` or `4 h`.
std::string format_duration(double seconds);

}  // namespace grp
