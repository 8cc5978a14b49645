// A transitive group as a group of automorphisms of a tree of nested blocks.
//
// Level 0 is the points, and the last level is one block. Labelling the descendants of each block
// through a transversal embeds the group in an iterated wreath product (Kaloujnine and Krasner).
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "group/blocks.hpp"

namespace libgroup::detail::group {

/// How the blocks of one level carry their descendants on a lower one.
class LocalAction {
 public:
  LocalAction(std::span<const Perm> upper_generators, std::span<const Perm> lower_generators,
              std::span<const Point> ancestor);

  [[nodiscard]] std::size_t blocks() const { return members_.size() / size_; }

  /// The descendants of each block.
  [[nodiscard]] std::size_t size() const { return size_; }

  /// The descendants of a block, in the order of their labels.
  [[nodiscard]] std::span<const Point> members(std::size_t block) const {
    return std::span{members_}.subspan(block * size_, size_);
  }

  /// What an element of the lower level does to the labels as it moves one block.
  [[nodiscard]] Perm on_block(const Perm& element, std::size_t block) const;

  /// Generators of the local group, which a block's stabiliser induces on its descendants. They
  /// are all the distinct Schreier generators: a sample might give too small a group.
  [[nodiscard]] const std::vector<Perm>& local_group() const { return local_group_; }

  [[nodiscard]] bool is_abelian() const;

  /// The product of an element's local actions: a homomorphism if the local group is abelian, and
  /// its sign is one always.
  [[nodiscard]] Perm total_twist(const Perm& element) const;

 private:
  std::size_t size_;
  std::vector<Point> members_;
  std::vector<Point> label_;
  std::vector<Perm> local_group_;
};

class BlockTower {
 public:
  /// Requires a transitive group of degree 2 or more. Neighbouring levels with an abelian local
  /// group between them are merged, so that a piece with four orientations is one step.
  BlockTower(std::vector<Perm> generators, Effort effort, Random& random, const Budget& budget);

  /// The number of steps from the points to the root.
  [[nodiscard]] std::size_t height() const { return levels_.size() - 1; }

  /// The generators' action on the blocks of a level.
  [[nodiscard]] const std::vector<Perm>& generators(std::size_t level) const {
    return levels_[level].generators;
  }

  /// The block of a level that holds each point.
  [[nodiscard]] const BlockSystem& system(std::size_t level) const { return levels_[level].system; }

  [[nodiscard]] LocalAction local_action(std::size_t lower, std::size_t upper) const;

 private:
  struct Level {
    std::vector<Perm> generators;
    BlockSystem system;
  };
  std::vector<Level> levels_;
};

}  // namespace libgroup::detail::group
