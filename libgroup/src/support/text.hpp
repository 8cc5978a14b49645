// Small pieces of text handling that messages and readers share.
#pragma once

#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>

#include <libgroup/integer.hpp>

namespace libgroup::detail::inline support {

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream out;
  (out << ... << parts);
  return out.str();
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);

/// The user's text in quotes, cut to a length that suits a message, control characters escaped.
std::string quote(std::string_view text);

/// All digits up to 20 of them, else rounded down, as `4.3e52`.
std::string format_count(const Integer& count);

std::string right_aligned(std::string_view text, std::size_t width);

/// As `1.5 GiB`.
std::string format_bytes(const Integer& bytes);

}  // namespace libgroup::detail::inline support
