#include "puzzle/puzzle_kind.hpp"

#include <algorithm>

#include <libgroup/error.hpp>

#include "notation/word_reader.hpp"

namespace libgroup::detail::puzzle {

std::vector<Property> puzzle_properties(const std::string& dependence) {
  const bool fixed = dependence.empty();
  return {
      {"each move is one permutation of the pieces", fixed,
       fixed ? "every move was checked to be a bijection" : dependence},
      {"moves with equal permutations reach the same position", true,
       "a position is nothing but the places of the pieces"},
      {"every move can be undone", true,
       fixed ? "a permutation has an inverse, which is one of its powers" : "by the opposite move"},
      {"a sequence of moves is the product of their permutations", true,
       fixed ? "from left to right" : "of those that they have in the positions passed through"}};
}

Word by_opposites(const Word& word) {
  Word result(word.rbegin(), word.rend());
  for (Syllable& syllable : result) syllable.move ^= 1U;
  return result;
}

const space::StateVector& PuzzleKind::labels(const Position& position) const {
  if (!accepts(position.labels())) throw InputError("the position belongs to another puzzle");
  return position.labels();
}

bool PuzzleKind::accepts(const space::StateVector& position) const {
  space::StateVector sorted = position;
  space::StateVector expected = solved();
  std::ranges::sort(sorted);
  std::ranges::sort(expected);
  return sorted == expected;
}

Puzzle PuzzleKind::with_moves(std::string_view /*words*/, Notation /*notation*/) const {
  throw InputError("this puzzle's moves depend on the position, so words cannot replace them");
}

Puzzle PuzzleKind::with_colours(std::string_view /*labels*/) const {
  throw InputError("this puzzle's moves depend on the position, so it takes no colours");
}

space::StateVector PuzzleKind::apply(space::StateVector position, std::string_view word,
                                     Notation notation) const {
  return apply(std::move(position), notation::read_word(word, alphabet(), notation));
}

std::string PuzzleKind::expand(std::string_view word, Notation notation) const {
  return alphabet().format(notation::read_word(word, alphabet(), notation));
}

Word PuzzleKind::inverse(const Word& word) const { return notation::FreeAlgebra::power(word, -1); }

}  // namespace libgroup::detail::puzzle
