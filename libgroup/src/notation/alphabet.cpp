#include "notation/alphabet.hpp"

#include <utility>

#include <libgroup/error.hpp>

#include "notation/scanner.hpp"
#include "support/text.hpp"

namespace libgroup::detail::notation {

Alphabet::Alphabet(std::vector<std::string> names) : names_(std::move(names)) {
  for (std::size_t i = 0; i < names_.size(); ++i) {
    if (names_[i].empty()) names_[i] = "g" + std::to_string(i + 1);
    const Scanner plain{names_[i], {}};
    if (plain.at_end()) throw InputError("the name of a move is invisible");
    if (!index_.emplace(plain.rest(), i).second) {
      throw InputError("two moves are named " + quote(names_[i]));
    }
    lengths_.insert(plain_lengths_.emplace_back(plain.rest().size()));
  }
}

std::optional<std::size_t> Alphabet::match(std::string_view text) const {
  for (const std::size_t length : lengths_) {
    if (length > text.size()) continue;
    const auto found = index_.find(text.substr(0, length));
    if (found != index_.end()) return found->second;
  }
  return std::nullopt;
}

std::string Alphabet::format(Syllable syllable) const {
  const std::string& name = names_[syllable.move];
  if (syllable.exponent == 1) return name;
  std::string digits = std::to_string(syllable.exponent);
  std::string with_caret = name + '^' + digits;
  if (syllable.exponent < 0) digits.erase(0, 1);
  if (digits == "1") digits.clear();
  if (!digits.empty() && !is_letter(name.back())) return with_caret;
  // The cubers' R2', unless that would read as another move.
  std::string brief = name + digits + (syllable.exponent < 0 ? "'" : "");
  return match(brief) == syllable.move ? brief : with_caret;
}

std::string Alphabet::format(const Word& word) const {
  std::string text;
  for (const Syllable& syllable : word) {
    if (!text.empty()) text += ' ';
    text += format(syllable);
  }
  return text;
}

std::string Alphabet::summary() const {
  constexpr std::size_t shown = 12;
  if (names_.empty()) return "there are no moves";
  std::string text = "the moves are";
  for (std::size_t i = 0; i < names_.size() && i < shown; ++i) text += ' ' + names_[i];
  return names_.size() > shown ? text + " ..." : text;
}

}  // namespace libgroup::detail::notation
