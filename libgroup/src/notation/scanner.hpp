// A cursor in a user's text, which knows how to name a place in an error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace libgroup::detail::notation {

/// The deepest that brackets may nest, in any notation.
inline constexpr std::size_t max_nesting = 200;

enum class Spelling {
  /// Typographic spaces, quotes, minus signs and arrows read as the plain ones, and a backslash at
  /// the end of a line joins it to the next.
  plain,
  verbatim,
};

/// For one thread.
class Scanner {
 public:
  /// The text is UTF-8. Any kind of line end reads as `\n`, and a BOM as nothing.
  Scanner(std::string_view text, std::string_view name, Spelling spelling = Spelling::plain);

  /// A part of the text as the user spelt it. Names and paths are taken through this.
  [[nodiscard]] std::string written(std::string_view part) const;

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

  /// Turns the text from `start` up to here into spaces, or another filler, but keeps its line
  /// ends.
  void blank(std::size_t start, char filler = ' ');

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
  using Respelling = std::pair<std::size_t, std::string_view>;  // an offset, and what stood there
  std::vector<Respelling> respelt_;
  std::size_t offset_ = 0;
  // A program may have an error on every line, so each count of lines goes on from the last.
  mutable std::size_t counted_to_ = 0;
  mutable std::size_t line_ends_ = 0;
};

}  // namespace libgroup::detail::notation
