#include "families/parameters.hpp"

#include <algorithm>

#include "notation/matrix_notation.hpp"
#include "support/text.hpp"

namespace libgroup::detail::families {

Parameters::Parameters(std::string_view source, std::string_view usage)
    : in_(source, quote(source)), usage_(usage) {
  in_.take_while([](char c) { return c != ':'; });
}

void Parameters::fail(std::size_t at, std::string_view cause) const {
  in_.fail(at, concat(cause, "; the form is ", usage_));
}

void Parameters::skip_separator() {
  in_.take_while(is_space);
  for (const std::string_view separator : {":", ",", "x", "X", "\u00D7"}) {
    if (in_.accept(separator)) break;
  }
  in_.take_while(is_space);
}

std::size_t Parameters::number(std::string_view what, std::size_t least, std::size_t most) {
  skip_separator();
  const std::size_t start = in_.offset();
  if (!is_digit(in_.peek())) fail(start, concat("expected the ", what, " as a whole number"));
  const std::size_t value = in_.number(what, max_degree);
  if (value < least) fail(start, concat("the ", what, " must be at least ", least));
  if (value > most) fail(start, concat("the ", what, " must be at most ", most));
  return value;
}

Integer Parameters::modulus() {
  skip_separator();
  return notation::read_modulus(in_);
}

std::string Parameters::keyword(std::initializer_list<std::string_view> choices) {
  in_.take_while(is_space);
  if (at_end()) return {};
  skip_separator();
  const std::size_t start = in_.offset();
  std::string word = lower_case(in_.take_while([](char c) { return is_letter(c) || c == '-'; }));
  if (std::ranges::find(choices, word) == choices.end()) {
    in_.seek(start);
    fail(start, "unknown parameter " + quote(in_.rest()));
  }
  return word;
}

std::vector<std::string> Parameters::sources() {
  in_.accept(':');
  std::vector<std::string> result;
  do {
    const std::size_t start = in_.offset();
    std::size_t depth = 0;
    std::string_view source = trim(in_.take_while([&](char c) {
      if (c == '{') in_.check_nesting(++depth);
      if (c == '}' && depth-- == 0) fail(in_.offset(), "this brace was not opened");
      return c != '+' || depth > 0;
    }));
    if (depth > 0) fail(start, "a brace is not closed");
    if (source.starts_with('{') && source.ends_with('}'))
      source = source.substr(1, source.size() - 2);
    if (source.empty()) fail(start, "expected a source");
    result.push_back(in_.written(source));
  } while (in_.accept('+'));
  if (result.size() < 2) fail(in_.offset(), "expected '+' and a second source");
  return result;
}

void Parameters::finish() {
  in_.take_while(is_space);
  if (!at_end()) fail(in_.offset(), "unexpected " + quote(in_.rest()));
}

}  // namespace libgroup::detail::families
