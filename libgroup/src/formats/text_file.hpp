// The one way in for a user's file: its bytes, and those as UTF-8.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace libgroup::detail::formats {

inline constexpr std::size_t max_file_bytes = std::size_t{1} << 27;

/// `-` is standard input. Throws IoError, and LimitError past `max_file_bytes`.
std::string read_bytes(const std::string& path);

struct Text {
  std::string utf8;
  std::vector<std::string> notes{};  ///< If the encoding is a guess.
};

/// From UTF-8, UTF-16 or a Western code page. Throws InputError, which starts with `name`.
Text decode(std::string bytes, std::string_view name);

/// What errors call a path.
inline std::string name_of(const std::string& path) { return path == "-" ? "stdin" : path; }

inline Text read_text_file(const std::string& path) {
  return decode(read_bytes(path), name_of(path));
}

}  // namespace libgroup::detail::formats
