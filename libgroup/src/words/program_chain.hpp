// Straight-line programs for groups whose words are out of reach: a stabiliser chain whose strong
// generators are remembered as short products of earlier ones (Babai and Szemeredi, 1984).
//
// Giants need just three levels. Some power of a random element is a 3-cycle, the three levels
// carry that to any other, and an even permutation is a product of fewer 3-cycles than it has
// points.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <libgroup/solver.hpp>

#include "chain/product_replacement.hpp"
#include "chain/schreier_tree.hpp"
#include "group/structure.hpp"
#include "words/word_metric.hpp"

namespace libgroup::detail::words {

class ProgramChain {
 public:
  /// `group` is the group of the moves, and of their degree. Throws LimitError.
  ProgramChain(std::span<const Perm> moves, const group::Structure& group, Random& random,
               const Budget& budget);

  /// For a word w with `element * w` the identity. Requires a member of the group.
  [[nodiscard]] Program solve(Perm element) const;

 private:
  // The syllable may be a power of a line.
  struct Element {
    Perm perm;
    Syllable name;
  };

  struct Level {
    chain::SchreierTree tree;
    std::vector<Syllable> names{};  // of its labels

    [[nodiscard]] bool is_shallow() const;
  };

  void append(Word& word, Syllable syllable) const;
  Syllable name(Word word, Program& lines) const;
  Element random_element(Random& random);
  void find_three_cycle(Random& random, const Budget& budget);
  static void add_label(Level& level, Element label);
  void absorb(const Element& element, std::size_t most_levels);
  void home(std::span<Point> points, const Level& level, Point point, Word& word) const;
  void solve_giant(Perm element, Program& lines, Word& word) const;
  [[nodiscard]] Program prune(const Program& lines) const;

  std::vector<Element> moves_;
  WordMetric metric_;
  chain::ReplacementSlots slots_;  // with no accumulator, which would make the words longer
  std::vector<Syllable> slot_names_;
  Program lines_;
  std::vector<Level> levels_;
  std::optional<Syllable> three_cycle_;  // on the three base points, in order
};

}  // namespace libgroup::detail::words
