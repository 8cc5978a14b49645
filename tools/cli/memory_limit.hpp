// Makes the system hold a process to the memory that its user gave it.
//
// The library plans its large tables within its budget, but it does not count every list. With this
// limit an allocation that would pass it fails, which ends the run with exit code 3.
#pragma once

#include <cstdint>
#include <string_view>

namespace cli {

/// From now on the process can get so many more bytes, and a few megabytes for its own needs.
/// `threads` is how many it will use, or 0 for all.
void limit_memory(std::uint64_t bytes, unsigned threads);

/// What to say when an allocation has failed.
std::string_view memory_refusal();

}  // namespace cli
