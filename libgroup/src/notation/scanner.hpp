// A cursor in a user's text, which knows how to name a place in an error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace libgroup::detail::notation {

/// The deepest that brackets may nest, in any notation.
inline constexpr std::size_t max_nesting = 200;

class Scanner {
 public:
  /// Undoes what editors do to plain text: a BOM, UTF-16, Latin-1, CR line ends, and typographic
  /// spaces, quotes and minus signs. A backslash at the end of a line joins it to the next.
  Scanner(std::string_view text, std::string_view name);

  [[nodiscard]] std::size_t offset() const { return offset_; }
  void seek(std::size_t offset) { offset_ = offset; }
  [[nodiscard]] bool at_end() const { return offset_ == text_.size(); }

  /// '\0' past the end.
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return offset_ + ahead < text_.size() ? text_[offset_ + ahead] : '\0';
  }

  [[nodiscard]] std::string_view rest() const { return std::string_view{text_}.substr(offset_); }
  [[nodiscard]] std::string_view since(std::size_t start) const {
    return std::string_view{text_}.substr(start, offset_ - start);
  }

  bool accept(char c);
  bool accept(std::string_view text);

  template <class Predicate>
  std::string_view take_while(const Predicate& predicate) {
    const std::size_t start = offset_;
    while (!at_end() && predicate(peek())) ++offset_;
    return since(start);
  }

  /// Up to the end of the line, or to a comment.
  std::string_view take_line();

  /// Turns the text from `start` up to here into spaces, but keeps its line ends.
  void blank(std::size_t start);

  /// Skips spaces and a `#` or `//` comment, but stays on the line.
  void skip_blanks();

  /// Skips line ends too.
  void skip_space();

  /// Reads digits. `what` names the number in errors: LimitError if it is over `limit`.
  std::uint64_t number(std::string_view what, std::uint64_t limit);

  /// Reads an exponent: digits after an optional sign, perhaps in brackets.
  std::int64_t exponent();

  /// Skips space, then requires a character.
  void expect(char c);

  /// Skips space, then requires the end of the text.
  void expect_end();

  /// Throws LimitError past `max_nesting`.
  void check_nesting(std::size_t depth) const;

  /// Throws InputError as `name:line:column: cause`.
  [[noreturn]] void fail(std::size_t at, std::string_view cause) const;

  /// Throws InputError: "expected ..., found ...".
  [[noreturn]] void fail_expected(std::string_view expected) const;

  /// Throws LimitError in the same form as `fail`.
  [[noreturn]] void refuse(std::size_t at, std::string_view cause) const;

  /// Runs `action`, and puts the place before the message of an input or limit error from it.
  template <class Action>
  auto blame(std::size_t at, const Action& action) const {
    try {
      return action();
    } catch (...) {
      rethrow_at(at);
    }
  }

 private:
  [[nodiscard]] std::string place(std::size_t at) const;
  [[noreturn]] void rethrow_at(std::size_t at) const;

  std::string name_;
  std::string text_;
  std::vector<std::size_t> joins_;  // offsets at which a line end was taken out
  std::size_t offset_ = 0;
};

}  // namespace libgroup::detail::notation
