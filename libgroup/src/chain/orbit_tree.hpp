// The stabilisers of all tuples of points, up to conjugacy, each built when it is first needed.
//
// A node is the stabiliser of a tuple in which each point is the least of its orbit under the
// stabiliser of the earlier ones. The group takes any tuple to just one of those.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "chain/sampler.hpp"

namespace libgroup::detail::chain {

class OrbitTree {
 public:
  class Node {
   public:
    /// For each point, the least of its orbit.
    [[nodiscard]] const Perm& least() const { return least_; }
    [[nodiscard]] bool moves(Point point) const { return moved_[point]; }
    [[nodiscard]] bool is_trivial() const { return from_ == chain_->length(); }

    /// Maps `images` by an element of the parent that takes `point` to the least of its orbit.
    /// Requires that this node is the parent's child for that point.
    void divide(std::span<Point> images, Point point) const {
      chain_->level(0).divide(images, point);
    }

   private:
    friend class OrbitTree;
    Node(SharedChain chain, std::size_t from);

    SharedChain chain_;
    std::size_t from_;  // the level of its group
    Perm least_;
    std::vector<bool> moved_;
    std::map<Point, std::unique_ptr<Node>> children_;
  };

  /// Of a complete chain. Keeps a reference to `budget`.
  OrbitTree(SharedChain chain, const Budget& budget);

  /// Forgets the other nodes if they have grown too many, so use none of them after this.
  Node& root();

  /// The stabiliser of the least point in the orbit of a point that the node moves.
  Node& child(Node& node, Point point);

 private:
  Node root_;
  const Budget* budget_;
  Random random_{1};
  std::size_t bytes_ = 0;
};

}  // namespace libgroup::detail::chain
