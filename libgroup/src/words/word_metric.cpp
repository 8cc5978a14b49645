#include "words/word_metric.hpp"

#include <cstdlib>

#include <libgroup/error.hpp>

namespace libgroup::detail::words {

WordMetric::WordMetric(std::span<const Perm> moves, Metric metric) : metric_(metric) {
  for (const Perm& move : moves) {
    const Integer exact = order(move);
    orders_.push_back(exact < Integer{1} << 40 ? exact.get_si() : 0);
    if (orders_.back() == 0 && metric == Metric::given) {
      throw LimitError("undoing a move in the given metric takes more than 2^40 steps");
    }
    std::vector<bool>& row = commute_.emplace_back();
    for (const Perm& other : moves) row.push_back(is_identity(commutator(move, other)));
  }
}

std::uint64_t WordMetric::length(const Word& word) const {
  if (metric_ == Metric::htm) return word.size();
  std::uint64_t total = 0;
  for (const Syllable& syllable : word)
    total += static_cast<std::uint64_t>(std::abs(syllable.exponent));
  return total;
}

void WordMetric::append(Word& word, Syllable syllable) const {
  auto place = word.end();
  for (auto earlier = word.end(); earlier != word.begin();) {
    if ((--earlier)->move == syllable.move) {
      syllable.exponent += earlier->exponent;
      place = word.erase(earlier);
      break;
    }
    if (!commute_[syllable.move][earlier->move]) break;
  }
  if (const std::int64_t period = orders_[syllable.move]; period != 0) {
    syllable.exponent = (syllable.exponent % period + period) % period;
    if (metric_ != Metric::given && 2 * syllable.exponent > period) syllable.exponent -= period;
  }
  if (syllable.exponent != 0) word.insert(place, syllable);
}

void WordMetric::append(Word& word, const Word& other) const {
  for (const Syllable& syllable : other) append(word, syllable);
}

Word WordMetric::inverse(const Word& word) const {
  Word result;
  result.reserve(word.size());
  for (std::size_t i = word.size(); i-- > 0;)
    append(result, Syllable{word[i].move, -word[i].exponent});
  return result;
}

WordElement WordMetric::product(const WordElement& first, const WordElement& second) const {
  WordElement result{detail::product(first.perm, second.perm), first.word, 0};
  append(result.word, second.word);
  result.length = length(result.word);
  return result;
}

WordElement WordMetric::inverse(const WordElement& element) const {
  WordElement result{detail::inverse(element.perm), inverse(element.word), 0};
  result.length = length(result.word);
  return result;
}

}  // namespace libgroup::detail::words
