#include "notation/scanner.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include <libgroup/error.hpp>

#include "support/text.hpp"

namespace libgroup::detail::notation {
namespace {

void append_utf8(std::string& out, std::uint32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const unsigned tail = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
  out += static_cast<char>((0xFF80U >> tail) | code >> (6 * tail));
  for (unsigned i = tail; i-- > 0;) out += static_cast<char>(0x80U | (code >> (6 * i) & 63U));
}

std::string from_utf16(std::string_view text, bool big_endian) {
  const auto unit = [&](std::size_t i) {
    const auto byte = [&](std::size_t j) {
      return std::uint32_t{static_cast<unsigned char>(text[j])};
    };
    return big_endian ? byte(i) << 8U | byte(i + 1) : byte(i + 1) << 8U | byte(i);
  };
  std::string out;
  for (std::size_t i = 0; i + 1 < text.size(); i += 2) {
    std::uint32_t code = unit(i);
    if ((code & 0xFC00U) == 0xD800 && i + 3 < text.size()) {
      i += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(i) & 0x3FFU));
    }
    append_utf8(out, code);
  }
  return out;
}

// The bytes of the UTF-8 character that the text starts with, or 0 if it starts with none.
std::size_t utf8_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  std::uint32_t code = lead & (0x7FU >> length);
  for (const char c : text.substr(1, length - 1)) {
    if ((static_cast<unsigned char>(c) & 0xC0U) != 0x80) return 0;
    code = code << 6U | (static_cast<unsigned char>(c) & 63U);
  }
  constexpr std::array<std::uint32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  return code >= least.at(length) && code <= 0x10FFFF && code >> 11U != 0x1B ? length : 0;
}

// A byte that is not UTF-8 is taken for Latin-1, or for one of Windows's quotes or its dash.
std::string as_utf8(std::string_view text) {
  constexpr std::array<std::uint32_t, 6> windows{0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013};
  std::string out;
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    const std::uint32_t byte = static_cast<unsigned char>(text.front());
    if (length == 0)
      append_utf8(out, byte - 0x91 < windows.size() ? windows.at(byte - 0x91) : byte);
    out += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return out;
}

constexpr std::array<std::pair<std::string_view, std::string_view>, 15> plain_spellings{{
    {"\r\n", "\n"},
    {"\r", "\n"},
    {"\x1A", ""},  // DOS's end of file
    {"\uFEFF", ""},
    {"\u200B", ""},
    {"\u00A0", " "},
    {"\u202F", " "},
    {"\u2018", "'"},
    {"\u2019", "'"},
    {"\u2032", "'"},
    {"\u201C", "\""},
    {"\u201D", "\""},
    {"\u2212", "-"},
    {"\u2013", "-"},
    {"\u2192", ">"},
}};

constexpr std::array<std::string_view, 7> spreadsheet_errors{
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"};

}  // namespace

Scanner::Scanner(std::string_view text, std::string_view name) : name_(name) {
  std::string converted;
  const bool big_endian = text.starts_with("\xFE\xFF") || (text.size() > 1 && text[0] == '\0');
  if (big_endian || text.starts_with("\xFF\xFE") || (text.size() > 1 && text[1] == '\0')) {
    converted = from_utf16(text, big_endian);
    text = converted;
  }
  if (std::ranges::any_of(text, [](unsigned char c) { return c >= 0x80; })) {
    converted = as_utf8(text);
    text = converted;
  }
  text_.reserve(text.size());
  const auto is_plain = [](char c) { return static_cast<unsigned char>(c) - 0x20U < 0x5FU; };
  for (std::size_t line_start = 0; !text.empty();) {
    const auto run =
        static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
    text_ += text.substr(0, run);
    text.remove_prefix(run);
    if (text.empty()) break;
    const auto* const found = std::ranges::find_if(
        plain_spellings, [&](const auto& spelling) { return text.starts_with(spelling.first); });
    const bool as_is = found == plain_spellings.end();
    text_ += as_is ? text.substr(0, 1) : found->second;
    text.remove_prefix(as_is ? 1 : found->first.size());
    if (!text_.ends_with('\n')) continue;
    // A comment ends with its line, backslash or not.
    const std::string_view line =
        std::string_view{text_}.substr(std::exchange(line_start, text_.size()));
    if (!line.ends_with("\\\n") || line.find('#') != std::string_view::npos) continue;
    text_.resize(text_.size() - 2);
    line_start = text_.size();
    joins_.push_back(line_start);
  }
}

bool Scanner::accept(char c) {
  if (at_end() || peek() != c) return false;
  ++offset_;
  return true;
}

bool Scanner::accept(std::string_view text) {
  if (!rest().starts_with(text)) return false;
  offset_ += text.size();
  return true;
}

std::string_view Scanner::take_line() {
  return trim(take_while([](char c) { return c != '\n' && c != '#'; }));
}

void Scanner::blank(std::size_t start) {
  for (std::size_t i = start; i < offset_; ++i) {
    if (text_[i] != '\n') text_[i] = ' ';
  }
}

void Scanner::skip_blanks() {
  take_while([](char c) { return is_space(c) && c != '\n'; });
  if (peek() == '#' || (peek() == '/' && peek(1) == '/')) {
    const std::size_t start = offset_;
    const std::string_view comment = take_while([](char c) { return c != '\n'; });
    // Taken for a comment, a spreadsheet's error would hide the rest of its row.
    const std::string_view cell = comment.substr(0, comment.find_first_of(",;\t"));
    if (std::ranges::find(spreadsheet_errors, cell) != spreadsheet_errors.end()) {
      fail(start, "this cell holds a spreadsheet's error, " + quote(cell));
    }
  }
}

void Scanner::skip_space() {
  do {
    skip_blanks();
  } while (accept('\n'));
}

std::uint64_t Scanner::number(std::string_view what, std::uint64_t limit) {
  const std::size_t start = offset_;
  if (!is_digit(peek())) fail_expected(concat(what.starts_with('e') ? "an " : "a ", what));
  std::uint64_t value = 0;
  bool over = false;
  for (const char digit : take_while(is_digit)) {
    over = over || __builtin_mul_overflow(value, 10U, &value) ||
           __builtin_add_overflow(value, static_cast<unsigned>(digit - '0'), &value);
  }
  if (over || value > limit) {
    refuse(start, concat(what, ' ', quote(since(start)), " is over the limit of ", limit));
  }
  return value;
}

std::int64_t Scanner::exponent() {
  const bool round = accept('(');
  const bool curly = !round && accept('{');
  skip_blanks();
  const bool negative = accept('-');
  if (!negative) accept('+');
  const auto value = static_cast<std::int64_t>(number("exponent", INT64_MAX));
  if (round || curly) expect(round ? ')' : '}');
  return negative ? -value : value;
}

void Scanner::expect(char c) {
  skip_space();
  if (!accept(c)) fail_expected(quote({&c, 1}));
}

void Scanner::expect_end() {
  skip_space();
  if (!at_end()) fail_expected("nothing more");
}

void Scanner::check_nesting(std::size_t depth) const {
  if (depth <= max_nesting) return;
  refuse(offset_, concat("brackets nest deeper than the limit of ", max_nesting));
}

std::string Scanner::place(std::size_t at) const {
  const std::string_view before = std::string_view{text_}.substr(0, at);
  const auto joins = std::ranges::upper_bound(joins_, at) - joins_.begin();
  std::size_t start = before.rfind('\n') + 1;  // 0 if there is none
  if (joins > 0) start = std::max(start, joins_[static_cast<std::size_t>(joins - 1)]);
  const auto column = std::ranges::count_if(
      before.substr(start), [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80; });
  return concat(name_, ':', std::ranges::count(before, '\n') + joins + 1, ':', column + 1, ": ");
}

void Scanner::fail(std::size_t at, std::string_view cause) const {
  throw InputError(concat(place(at), cause));
}

void Scanner::fail_expected(std::string_view expected) const {
  std::string found = quote(rest().substr(0, rest().find_first_of(" \t\n", 1)).substr(0, 20));
  if (peek() == '\n') found = "the end of the line";
  if (at_end()) found = "the end of the text";
  fail(offset_, concat("expected ", expected, ", found ", found));
}

void Scanner::refuse(std::size_t at, std::string_view cause) const {
  throw LimitError(concat(place(at), cause));
}

void Scanner::rethrow_at(std::size_t at) const {
  try {
    throw;
  } catch (const NotAPermutation& error) {
    throw NotAPermutation(place(at) + error.what());
  } catch (const InputError& error) {
    fail(at, error.what());
  } catch (const LimitError& error) {
    refuse(at, error.what());
  }
}

}  // namespace libgroup::detail::notation
