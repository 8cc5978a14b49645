// Grows a long chain in one pass, where sifting would take a pass for every generator.
//
// A few elements go down the chain together. Each level takes its generators from their products,
// and then divides them by its representatives. What is left of them are Schreier generators of the
// next stabiliser, and where that needs few generators, as in a wreath product, they nearly always
// generate it. Nothing rests on that: all are elements of the group, so the chain stays a lower
// bound.
#pragma once

#include <cstddef>
#include <functional>

#include "chain/chain.hpp"

namespace libgroup::detail::chain {

/// Returns how many generators the chain gained.
std::size_t schreier_generator_pass(Chain& chain, const std::function<Perm()>& random_element,
                                    Random& random, const Budget& budget);

/// Throws LimitError if elements of small support show that no chain of the group can fit, even
/// with levels no larger than this one's smallest.
void check_chain_fits(const Chain& chain, const std::function<Perm()>& random_element,
                      const Budget& budget);

}  // namespace libgroup::detail::chain
