#include "formats/text_file.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>
#include <utility>
#include <vector>

#include <libgroup/error.hpp>

#include "support/text.hpp"

namespace libgroup::detail::formats {

namespace {

std::optional<std::string> to_utf8(std::string& bytes, const char* encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  const std::unique_ptr<void, int (*)(iconv_t)> converter{opened, iconv_close};
  std::string text(3 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  if (iconv(converter.get(), &in, &unread, &out, &room) != 0) return std::nullopt;
  text.resize(text.size() - room);
  return text;
}

}  // namespace

// The encodings are a fixed list, since the libraries that detect one read short UTF-8 files,
// which are the usual kind here, as a code page.
Text decode(std::string bytes, std::string_view name) {
  if (std::ranges::all_of(bytes, [](unsigned char c) { return c > 0 && c < 0x80; }))
    return {std::move(bytes)};
  std::vector<const char*> encodings{"UTF-8", "WINDOWS-1252", "ISO-8859-1"};
  if (bytes.starts_with("\xFF\xFE") || bytes.find('\0') == 1) encodings = {"UTF-16LE"};
  if (bytes.starts_with("\xFE\xFF") || bytes.find('\0') == 0) encodings = {"UTF-16BE"};
  for (const char* const encoding : encodings) {
    std::optional<std::string> text = to_utf8(bytes, encoding);
    if (!text) continue;
    if (encoding == encodings.front()) return {std::move(*text)};
    return {std::move(*text), {concat("the file is not UTF-8, and is taken for ", encoding)}};
  }
  throw InputError(
      concat(name, ":1:1: this is not text: it starts as UTF-16, but does not go on so"));
}

std::string read_bytes(const std::string& path) {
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
