// Upper bounds on an order, from orbits, blocks, signs and twists.
//
// On each orbit the group lies in the wreath product W of its tower's local groups. The total
// twist of each step, or its sign where the local group is not abelian, is a homomorphism f from W
// to an abelian group, so |G| <= |W| |f(G)| / |f(W)|. Taking f on all orbits at once catches the
// parities that tie them. Local actions over several steps catch what ties a block to its
// neighbours, as in the Hanoi Towers groups.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "group/block_tower.hpp"

namespace libgroup::detail::group {

class UpperBound {
 public:
  /// Keeps references to `random` and `budget`.
  UpperBound(std::span<const Perm> generators, Random& random, const Budget& budget);

  /// A proven bound, from local actions over up to `width` steps. Wider is tighter and dearer.
  [[nodiscard]] Integer value(std::size_t width) const;

 private:
  struct Constituent {
    BlockTower tower;
    std::vector<Integer> steps;  // bounds on the kernel of each step: |local group|^blocks
    Integer twists_of_wreath;    // |f(W)|
    Integer twists_of_group;     // |f(G)|
  };

  [[nodiscard]] Integer local_order(const LocalAction& local) const;
  [[nodiscard]] Integer orbit_bound(const Constituent& orbit, std::size_t width) const;

  std::size_t degree_ = 0;
  Random& random_;
  const Budget& budget_;
  std::vector<Constituent> orbits_;
  Integer twists_of_group_;  // |f(G)| on all orbits at once
};

}  // namespace libgroup::detail::group
