#include "notation/word_reader.hpp"

#include <algorithm>

#include <libgroup/error.hpp>

namespace libgroup::detail::notation {

void FreeAlgebra::check_length(const Integer& syllables) {
  if (syllables <= max_syllables) return;
  throw LimitError(concat("written out, this word has ", format_count(syllables),
                          " moves, over the limit of ", max_syllables));
}

void FreeAlgebra::append(Word& word, const Word& other) {
  if (word.size() + other.size() > max_syllables) check_length(word.size() + other.size());
  word.insert(word.end(), other.begin(), other.end());
}

Word FreeAlgebra::power(const Word& word, std::int64_t exponent) {
  if (word.empty() || exponent == 0) return {};
  std::int64_t product = 0;
  if (word.size() == 1 && !__builtin_mul_overflow(word[0].exponent, exponent, &product) &&
      product != INT64_MIN) {
    return {{word[0].move, product}};
  }
  Word period = word;
  if (exponent < 0) {
    std::ranges::reverse(period);
    for (Syllable& syllable : period) syllable.exponent = -syllable.exponent;
  }
  check_length(abs(Integer{exponent}) * word.size());
  Word result;
  for (std::int64_t i = 0; i < std::abs(exponent); ++i) append(result, period);
  return result;
}

Word read_word(std::string_view text, const Alphabet& alphabet, Notation notation) {
  Scanner in{text, "word"};
  const FreeAlgebra algebra;
  return WordReader{in, alphabet, notation, algebra}.read_all();
}

}  // namespace libgroup::detail::notation
