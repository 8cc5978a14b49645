// Short words for elements that move few points, such as the 3-cycles that people solve puzzles
// with.
//
// Two elements whose supports barely meet have a small commutator, and a power of an element keeps
// only some of its cycles. A pool keeps the shortest word found for each size of support in each
// set of orbits.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "support/budget.hpp"
#include "support/random.hpp"
#include "words/word_metric.hpp"

namespace libgroup::detail::words {

/// For each orbit, the smallest elements found that move it. `ball` holds the shortest elements.
std::vector<WordElement> find_small_elements(std::span<const WordElement> ball,
                                             std::span<const Perm> moves, const WordMetric& metric,
                                             std::size_t tries, Random& random,
                                             const Budget& budget);

}  // namespace libgroup::detail::words
