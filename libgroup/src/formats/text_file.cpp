#include "formats/text_file.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>
#include <vector>

#include <libgroup/error.hpp>

#include "support/text.hpp"

namespace libgroup::detail::formats {

std::string read_text_file(const std::string& path) {
  const std::string name = path == "-" ? "standard input" : path;
  const auto fail = [&] {
    throw IoError(concat("cannot read ", name, ": ", std::generic_category().message(errno)));
  };
  const auto check_size = [&](std::size_t size) {
    if (size <= max_file_bytes) return;
    throw LimitError(concat(name, " is larger than the limit of ", format_bytes(max_file_bytes)));
  };

  const auto close = [](std::FILE* file) { static_cast<void>(std::fclose(file)); };
  std::unique_ptr<std::FILE, decltype(close)> opened{nullptr, close};
  if (path != "-") {
    std::error_code no_size;
    const std::uintmax_t size = std::filesystem::file_size(path, no_size);
    if (!no_size) check_size(size);
    opened.reset(std::fopen(path.c_str(), "rb"));
    if (!opened) fail();
  }
  std::FILE* const file = opened ? opened.get() : stdin;
  std::string text;
  std::vector<char> buffer(std::size_t{1} << 16);
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file)) {
    check_size(text.size() + count);
    text.append(buffer.data(), count);
  }
  if (std::ferror(file) != 0) fail();
  return text;
}

}  // namespace libgroup::detail::formats
