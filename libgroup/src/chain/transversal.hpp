// One level of a stabiliser chain: its generators, and a Schreier tree of their orbit.
//
// Further labels keep the tree shallow (Seress, Permutation Group Algorithms, 4.4), and a level
// that is used often enough stores its representatives whole.
#pragma once

#include <span>
#include <vector>

#include "chain/schreier_tree.hpp"

namespace libgroup::detail::chain {

/// Copies are cheap. Only the functions here change the tree, so it always spans the orbit.
class Transversal : private SchreierTree {
 public:
  using SchreierTree::SchreierTree;

  using SchreierTree::base;
  using SchreierTree::bytes;
  using SchreierTree::contains;
  using SchreierTree::divide;
  using SchreierTree::keeps;
  using SchreierTree::multiply;
  using SchreierTree::orbit;
  using SchreierTree::position;
  using SchreierTree::representative;
  using SchreierTree::size;

  /// The orbit is closed under these, and every representative is a product of them.
  [[nodiscard]] const std::vector<SharedPerm>& generators() const { return generators_; }

  /// The orbit of another point, with no new permutation stored unless its paths are long.
  [[nodiscard]] Transversal from(Point base) const;

  /// Extends the orbit, and moves from the generators. Representatives and positions may change.
  void add_generators(std::span<Perm> generators);

  /// Announces so many calls of `divide` on whole permutations. Once their detours cost as much as
  /// flattening the tree or doubling its labels would, that is done, within `spare_bytes`.
  /// Representatives and positions may change.
  void expect_divisions(std::size_t count, std::size_t spare_bytes);

 private:
  void regrow_tree();
  bool speed_up(std::size_t& spare_bytes);
  void add_shortcuts(std::size_t count);

  std::vector<SharedPerm> generators_;
  std::size_t divisions_ = 0;
};

}  // namespace libgroup::detail::chain
