#include "notation/scanner.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <span>
#include <utility>

#include <libgroup/error.hpp>

#include "support/text.hpp"

namespace libgroup::detail::notation {
namespace {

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

    {"\u2212", "-"},
    {"\u2013", "-"},
    {"\u2192", ">"},
    {"\u201C", "\""},
    {"\u201D", "\""},
}};
constexpr std::size_t layout_marks = 4;  // The first so many are no part of any name or cell.
// The last so many stand for plain quotes only in a text that has none.
constexpr std::size_t typographic_quotes = 2;

constexpr std::array<std::string_view, 7> spreadsheet_errors{
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"};

}  // namespace

Scanner::Scanner(std::string_view text, std::string_view name, Spelling spelling) : name_(name) {
  const std::size_t quotes = text.find('"') == std::string_view::npos ? 0 : typographic_quotes;
  const auto spellings = std::span{plain_spellings}.first(
      spelling == Spelling::verbatim ? layout_marks : plain_spellings.size() - quotes);
  text_.reserve(text.size());
  const auto is_plain = [](char c) { return static_cast<unsigned char>(c) - 0x20U < 0x5FU; };
  for (std::size_t line_start = 0; !text.empty();) {
    const auto run =
        static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
    text_ += text.substr(0, run);
    text.remove_prefix(run);
    if (text.empty()) break;
    const auto found = std::ranges::find_if(
        spellings, [&](const auto& mark) { return text.starts_with(mark.first); });
    const bool as_is = found == spellings.end();
    if (!as_is && found >= spellings.begin() + layout_marks && !found->second.empty())
      respelt_.emplace_back(text_.size(), found->first);
    text_ += as_is ? text.substr(0, 1) : found->second;
    text.remove_prefix(as_is ? 1 : found->first.size());
    if (!text_.ends_with('\n') || spelling == Spelling::verbatim) continue;
    // A comment ends with its line, backslash or not.
    const std::string_view line =
        std::string_view{text_}.substr(std::exchange(line_start, text_.size()));
    if (!line.ends_with("\\\n") || line.find('#') != std::string_view::npos) continue;
    text_.resize(text_.size() - 2);
    line_start = text_.size();
    joins_.push_back(line_start);
  }
}

std::string Scanner::written(std::string_view part) const {
  if (respelt_.empty() || part.empty()) return std::string{part};
  auto at = static_cast<std::size_t>(part.data() - text_.data());
  assert(at + part.size() <= text_.size());
  const std::size_t end = at + part.size();
  std::string result;
  for (auto mark = std::ranges::lower_bound(respelt_, at, {}, &Respelling::first);
       mark != respelt_.end() && mark->first < end; at = mark++->first + 1) {
    result.append(text_, at, mark->first - at).append(mark->second);
  }
  return result.append(text_, at, end - at);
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

void Scanner::blank(std::size_t start, char filler) {
  for (std::size_t i = start; i < offset_; ++i) {
    if (text_[i] != '\n') text_[i] = filler;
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
  if (counted_to_ > before.size()) counted_to_ = line_ends_ = 0;
  line_ends_ += static_cast<std::size_t>(std::ranges::count(before.substr(counted_to_), '\n'));
  counted_to_ = before.size();
  return concat(name_, ':', line_ends_ + static_cast<std::size_t>(joins) + 1, ':', column + 1,
                ": ");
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
