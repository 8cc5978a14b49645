// Reads words: `R U' F2`, `r1^-3*r2`, `(R U)^5`, `[R,U]`, `[a:b]`. A whole text may also be
// a straight-line program: statements `w1 := word;`, and then a word.
//
// An Algebra gives them meaning, so that a huge power of a permutation is never written out:
//
//     Value identity();  Value move(std::size_t);  void append(Value&, const Value&);
//     Value power(const Value&, std::int64_t);
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include <libgroup/suggest.hpp>
#include <libgroup/word.hpp>

#include "notation/alphabet.hpp"
#include "notation/program_values.hpp"
#include "notation/scanner.hpp"
#include "support/text.hpp"

namespace libgroup::detail::notation {

template <class Algebra>
class WordReader {
 public:
  using Value = decltype(std::declval<const Algebra&>().identity());

  WordReader(Scanner& in, const Alphabet& alphabet, Notation notation, const Algebra& algebra)
      : in_(in), alphabet_(alphabet), notation_(notation), algebra_(algebra) {}

  /// Reads the rest of the text.
  Value read_all() {
    while (statement()) {
    }
    Value value = read();
    if (!in_.at_end()) in_.fail_expected("a move");
    return value;
  }

  /// Reads up to the end, or to a comma, a colon, a semicolon or a closing bracket.
  Value read(std::size_t depth = 0) {
    in_.check_nesting(depth);
    Value value = algebra_.identity();
    for (skip_space(); !at_word_end(); skip_space()) {
      const std::size_t start = in_.offset();
      const Value next = factor(depth);
      in_.blame(start, [&] { algebra_.append(value, next); });
      skip_space();
      if (at_name() || !in_.accept('*')) continue;
      skip_space();
      if (at_word_end()) in_.fail_expected("a move after '*'");
    }
    return value;
  }

 private:
  bool statement() {
    skip_space();
    const std::size_t start = in_.offset();
    const std::string_view name = take_value_name(in_);
    in_.take_while(is_space);
    if (name.empty() || !in_.accept(":=")) {
      in_.seek(start);
      return false;
    }
    if (!std::exchange(surveyed_, true)) values_.survey(in_);
    Value value = read();
    in_.expect(';');
    values_.store(in_, start, name, std::move(value));
    skip_space();
    if (in_.at_end()) in_.fail_expected("the program's result, a word");
    return true;
  }

  [[nodiscard]] bool at_name() const { return alphabet_.match(in_.rest()).has_value(); }

  [[nodiscard]] bool at_word_end() const {
    return in_.at_end() ||
           (std::string_view{",:;)]"}.find(in_.peek()) != std::string_view::npos && !at_name());
  }

  void skip_space() {
    in_.take_while(is_space);
    if ((in_.peek() == '#' || in_.peek() == '/') && !at_name()) in_.skip_space();
  }

  Value factor(std::size_t depth) {
    const std::size_t start = in_.offset();
    Value value = atom(depth);
    const auto raise = [&](std::int64_t exponent) {
      value = in_.blame(start, [&] { return algebra_.power(value, exponent); });
    };
    for (;;) {
      const std::size_t end = in_.offset();
      if (is_digit(in_.peek())) {
        if (is_digit(in_.since(start).back())) unknown_move(start);
        raise(in_.exponent());
      } else if (in_.accept('\'')) {
        raise(-1);
      } else if (in_.take_while(is_space); in_.accept('^')) {
        in_.take_while(is_space);
        raise(in_.exponent());
      } else {
        in_.seek(end);
        return value;
      }
    }
  }

  Value atom(std::size_t depth) {
    const std::size_t start = in_.offset();
    if (auto value = values_.read(in_)) return std::move(*value);
    if (const auto move = alphabet_.match(in_.rest())) {
      in_.seek(start + alphabet_.length(*move));
      return algebra_.move(*move);
    }
    if (in_.accept('[')) return bracket(start, depth);
    if (!in_.accept('(')) unknown_move(start);
    Value value = read(depth + 1);
    close(')', start);
    return value;
  }

  Value bracket(std::size_t start, std::size_t depth) {
    std::vector<Value> parts{read(depth + 1)};
    const bool conjugate = in_.accept(':');
    if (conjugate) parts.push_back(read(depth + 1));
    while (!conjugate && in_.accept(',')) parts.push_back(read(depth + 1));
    close(']', start);
    const bool cubing = notation_ == Notation::cubing;
    if (parts.size() == 1) in_.fail(start, "a bracket needs two or more parts, as in [a,b]");
    if (conjugate && !cubing)
      in_.fail(start, "[a:b] is the cubers' notation: pass `notation=cubing`");
    if (cubing && parts.size() > 2) in_.fail(start, "the cubers' brackets have just two parts");
    return in_.blame(start, [&] {
      Value value = algebra_.identity();
      for (const Value& part : parts) algebra_.append(value, algebra_.power(part, cubing ? 1 : -1));
      if (conjugate) parts.pop_back();
      for (const Value& part : parts) algebra_.append(value, algebra_.power(part, cubing ? -1 : 1));
      return value;
    });
  }

  void close(char bracket, std::size_t opening) {
    if (in_.at_end()) in_.fail(opening, "this bracket is not closed");
    in_.expect(bracket);
  }

  [[noreturn]] void unknown_move(std::size_t start) {
    in_.seek(start);
    const std::string_view name = in_.take_while([](char c) {
      return !is_space(c) && std::string_view{",:;()[]*^'"}.find(c) == std::string_view::npos;
    });
    if (name.empty()) in_.fail_expected("a move");
    in_.fail(start, concat("unknown move ", quote(name), ": ", alphabet_.summary(),
                           did_you_mean(name, alphabet_.names())));
  }

  Scanner& in_;
  const Alphabet& alphabet_;
  Notation notation_;
  const Algebra& algebra_;
  ProgramValues<Value> values_;
  bool surveyed_ = false;
};

/// Writes words out, and refuses those of more than `max_syllables`.
struct FreeAlgebra {
  static constexpr std::size_t max_syllables = std::size_t{1} << 24;

  static void check_length(const Integer& syllables);

  static Word identity() { return {}; }
  static Word move(std::size_t index) { return {{index, 1}}; }
  static void append(Word& word, const Word& other);
  static Word power(const Word& word, std::int64_t exponent);
};

Word read_word(std::string_view text, const Alphabet& alphabet, Notation notation);

}  // namespace libgroup::detail::notation
