// Measures and reduces words in moves of known orders.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <libgroup/word.hpp>

#include "perm/perm.hpp"

namespace libgroup::detail::words {

/// An element with a reduced word for it.
struct WordElement {
  Perm perm;
  Word word;
  std::uint64_t length = 0;
};

class WordMetric {
 public:
  WordMetric(std::span<const Perm> moves, Metric metric);

  [[nodiscard]] Metric kind() const { return metric_; }

  /// Requires a reduced word.
  [[nodiscard]] std::uint64_t length(const Word& word) const;

  /// Keeps a reduced word reduced: powers of one move merge, also across moves that commute with
  /// it, and each exponent is the cheapest of its class.
  void append(Word& word, Syllable syllable) const;
  void append(Word& word, const Word& other) const;

  [[nodiscard]] Word inverse(const Word& word) const;

  [[nodiscard]] WordElement product(const WordElement& first, const WordElement& second) const;
  [[nodiscard]] WordElement inverse(const WordElement& element) const;

 private:
  Metric metric_;
  std::vector<std::int64_t> orders_;  // 0 where that is too large to matter
  std::vector<std::vector<bool>> commute_;
};

}  // namespace libgroup::detail::words
