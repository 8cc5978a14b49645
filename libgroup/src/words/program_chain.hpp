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
    Point base;
    std::vector<Element> labels{};  // each is followed by its inverse
    std::vector<Point> homing{};    // by point: a label that takes it nearer the base point
    std::size_t size = 1;
    std::size_t depth = 0;
  };

  void append(Word& word, Syllable syllable) const;
  Syllable name(Word word, Program& lines) const;
  const Element& random_element(Random& random);
  void find_three_cycle(Random& random, const Budget& budget);
  void add_label(Level& level, Element label) const;
  void absorb(const Element& element, std::size_t most_levels);
  void home(std::span<Point> points, const Level& level, Point point, Word& word) const;
  void solve_giant(Perm element, Program& lines, Word& word) const;
  [[nodiscard]] Program prune(const Program& lines) const;

  std::vector<Element> moves_;
  WordMetric metric_;
  std::vector<Element> slots_;  // of product replacement
  Program lines_;
  std::vector<Level> levels_;
  std::optional<Syllable> three_cycle_;  // on the three base points, in order
};

}  // namespace libgroup::detail::words
