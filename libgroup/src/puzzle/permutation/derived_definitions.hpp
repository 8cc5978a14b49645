// The same puzzle with other moves, or with other colours.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "notation/alphabet.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"

namespace libgroup::detail::puzzle::permutation {

/// Requires that the first `degree` points go to each other.
inline Permutation restricted(const Permutation& permutation, std::size_t degree) {
  return permutation.degree() <= degree ? permutation
                                        : to_permutation(to_perm(permutation, degree));
}

/// Gives words their values. The moves are followed by those of the grip.
struct PermutationAlgebra {
  const Definition& definition;

  static Permutation identity() { return {}; }
  [[nodiscard]] Permutation move(std::size_t index) const {
    const std::size_t own = definition.moves.size();
    return index < own ? definition.moves[index].permutation : definition.grip.move(index - own);
  }
  static void append(Permutation& value, const Permutation& other) { value = value * other; }
  static Permutation power(const Permutation& value, std::int64_t exponent) {
    return value.power(exponent);
  }
};

/// The words are separated by commas. `all_names` has the source's moves, and then its grip's.
Definition with_other_moves(const std::shared_ptr<const Definition>& shared,
                            const notation::Alphabet& all_names, std::string_view words,
                            Notation notation);

/// Throws InputError, with no place, unless each point has one.
Definition with_other_colours(const Definition& source, std::vector<std::string> colours);

/// The moves by the names that they have until the puzzle is turned back by this rotation. Requires
/// `Grip::any_turn`.
Definition with_rotated_names(const Definition& source, const notation::Alphabet& all_names,
                              const Permutation& rotation);

/// Whether the pieces that are alike stay so when they are renamed.
bool keeps_colours(const Definition& source, const Permutation& renaming);

}  // namespace libgroup::detail::puzzle::permutation
