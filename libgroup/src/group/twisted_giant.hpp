// The order of a transitive group G that is a giant on m blocks and twists them freely, such as
// that of the signed permutations. Its chain would have a level for each block.
//
// Let L be what a block's stabiliser does on the block, and K the kernel on the blocks. Suppose
// that the even elements which keep two blocks act on them as L x L. Then so does K, since Alt(m -
// 2) is no section of L x L. Some power of a preimage of a p-cycle, for a prime p that does not
// divide |L|, moves only p blocks, and commutators of such elements move only 3. Their commutators
// with K give every twist of one block along with a twist of another. So K has all the twists whose
// product lies in L', and what else is in G shows in its total twists and its signs.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "group/block_tower.hpp"

namespace libgroup::detail::group {

class Structure;

class TwistedGiant {
 public:
  /// Requires a transitive group. What it returns is proven. Nothing if the group is not of that
  /// kind, or has so few blocks that a chain is as good.
  static std::optional<TwistedGiant> find(std::span<const Perm> generators, Random& random,
                                          const Budget& budget);

  /// Its composition factors are Alt(m), those of L m - 1 times, and those of the totals.
  [[nodiscard]] std::size_t blocks() const { return system_.count; }
  [[nodiscard]] const Structure& local() const { return *local_; }
  [[nodiscard]] const Structure& totals() const { return *totals_; }

  [[nodiscard]] Factorisation order() const;
  [[nodiscard]] bool contains(const Perm& element) const;

 private:
  TwistedGiant(BlockSystem system, LocalAction action)
      : system_(std::move(system)), action_(std::move(action)) {}

  [[nodiscard]] bool twists_pairs_freely(std::span<const Perm> generators, Random& random,
                                         const Budget& budget) const;
  [[nodiscard]] Perm totals_of(const Perm& element) const;

  BlockSystem system_;
  LocalAction action_;
  std::shared_ptr<const Structure> local_;
  std::shared_ptr<const Structure> totals_;  // L', and each element's total twist beside its sign
};

}  // namespace libgroup::detail::group
