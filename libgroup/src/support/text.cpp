#include "support/text.hpp"

#include <array>
#include <iomanip>

namespace libgroup::detail::inline support {

std::string lower_case(std::string_view text) {
  std::string result{text};
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  constexpr std::string_view hex = "0123456789abcdef";
  std::string result = "'";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool inside_character = (byte & 0xC0U) == 0x80U;
    if (result.size() > longest + (inside_character ? 3 : 0)) return result + "...'";
    if (byte < 0x20 || byte == 0x7F) {
      result += {'\\', 'x', hex[byte >> 4U], hex[byte & 15U]};
    } else {
      result += c;
    }
  }
  return result + "'";
}

std::string format_count(const Integer& count) {
  std::string digits = count.get_str();
  if (digits.size() <= 20) return digits;
  return concat(digits[0], '.', digits[1], 'e', digits.size() - 1);
}

std::string right_aligned(std::string_view text, std::size_t width) {
  return std::string(width > text.size() ? width - text.size() : 0, ' ').append(text);
}

std::string format_bytes(const Integer& bytes) {
  constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  if (bytes < 1024 || bytes >= Integer{1} << 70) return format_count(bytes) + " bytes";
  double value = bytes.get_d() / 1024;
  std::size_t unit = 0;
  for (; value >= 1024 && unit + 1 < units.size(); ++unit) value /= 1024;
  return concat(std::fixed, std::setprecision(1), value, ' ', units[unit]);
}

}  // namespace libgroup::detail::inline support
