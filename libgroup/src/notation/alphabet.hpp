// The names of moves: finding them in text, and writing words that read back the same.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <libgroup/word.hpp>

namespace libgroup::detail::notation {

class Alphabet {
 public:
  /// An empty n-th name becomes `gn`. Throws InputError if two are equal.
  explicit Alphabet(std::vector<std::string> names);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// The longest name that a scanner's text starts with.
  [[nodiscard]] std::optional<std::size_t> match(std::string_view text) const;

  /// The length of a name in that text, where it has no typographic marks.
  [[nodiscard]] std::size_t length(std::size_t move) const { return plain_lengths_[move]; }

  [[nodiscard]] std::string format(Syllable syllable) const;
  [[nodiscard]] std::string format(const Word& word) const;

  /// The first few names, for a message.
  [[nodiscard]] std::string summary() const;

 private:
  std::vector<std::string> names_;
  std::vector<std::size_t> plain_lengths_;
  std::map<std::string, std::size_t, std::less<>> index_;
  std::set<std::size_t, std::greater<>> lengths_;
};

}  // namespace libgroup::detail::notation
