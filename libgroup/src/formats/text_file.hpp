// Reads a user's file whole.
#pragma once

#include <cstddef>
#include <string>

namespace libgroup::detail::formats {

inline constexpr std::size_t max_file_bytes = std::size_t{1} << 27;

/// `-` is standard input. Throws IoError, and LimitError past `max_file_bytes`.
std::string read_text_file(const std::string& path);

}  // namespace libgroup::detail::formats
