// Builds a chain from the top down, for a caller who picks each base point after seeing the orbits
// of the stabiliser so far.
//
// A pool of uniform elements stands for that stabiliser. Dividing each by its representative makes
// them uniform in the next one. They may happen to generate too little, so what they show is only a
// claim until the finished chain confirms it. That rarely fails, and the caller then starts again.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "chain/sampler.hpp"

namespace libgroup::detail::chain {

class Descent {
 public:
  /// Later attempts take more care. Keeps references to `random` and `budget`.
  Descent(Sampler group, std::size_t attempt, Random& random, const Budget& budget);

  [[nodiscard]] const Chain& chain() const { return chain_; }

  /// Goes on to the stabiliser of the point. Returns whether that took a level.
  bool fix(Point point);

  /// For each point, the least of its orbit under the stabiliser so far.
  Perm orbits();

  /// Completes the chain, and returns whether all that `fix` and `orbits` showed was true.
  bool finish();

 private:
  Perm take_generator(std::size_t index);

  Sampler group_;
  Random* random_;
  const Budget* budget_;
  bool refills_ = true;  // whether a used element is replaced, which costs a pass down the chain
  Chain chain_;
  Integer reached_ = 1;
  std::vector<Perm> pool_;
  Perm fixed_from_;                                        // by point: a level, or no_point
  std::vector<std::pair<std::size_t, std::size_t>> seen_;  // a level, and its number of orbits
};

/// Calls `walk(descent)` until a descent is confirmed.
template <class Walk>
SharedChain descend(const Sampler& group, Random& random, const Budget& budget, const Walk& walk) {
  for (std::size_t attempt = 0;; ++attempt) {
    Descent descent{group, attempt, random, budget};
    walk(descent);
    if (descent.finish()) return std::make_shared<const Chain>(descent.chain());
  }
}

}  // namespace libgroup::detail::chain
