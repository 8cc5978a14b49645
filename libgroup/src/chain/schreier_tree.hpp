// A Schreier tree: the orbit of a base point under some labels, with a shortest path to each point.
// The product of the labels on the path to p is a coset representative u(p), which takes the base
// point to p.
#pragma once

#include <cassert>
#include <memory>
#include <span>
#include <vector>

#include "perm/perm.hpp"

namespace libgroup::detail::chain {

using SharedPerm = std::shared_ptr<const Perm>;

/// Copies are cheap: they share the stored permutations, which never change.
class SchreierTree {
 public:
  SchreierTree(Point base, std::size_t degree);

  [[nodiscard]] std::size_t degree() const { return position_.size(); }
  [[nodiscard]] Point base() const { return orbit_.front(); }
  [[nodiscard]] std::size_t size() const { return orbit_.size(); }

  /// The nearest points first.
  [[nodiscard]] const std::vector<Point>& orbit() const { return orbit_; }
  [[nodiscard]] bool contains(Point point) const { return position_[point] != no_point; }

  /// The index of a point in `orbit()`. The base point has index 0.
  [[nodiscard]] Point position(Point point) const { return position_[point]; }

  /// Maps `images` by u(point)^-1.
  void divide(std::span<Point> images, Point point) const {
    assert(contains(point));
    while (point != base()) {
      const Point* const step = step_[position_[point]];
      map_points(images, step);
      point = step[point];
    }
  }

  /// Maps `images` by u(point).
  void multiply(std::span<Point> images, Point point) const;

  /// u(point).
  [[nodiscard]] Perm representative(Point point) const;

  /// The numbers of the labels whose product is u(point)^-1. Requires a tree that is not flat.
  [[nodiscard]] std::vector<std::size_t> path_to_base(Point point) const;

  /// Whether the orbit is closed under an element.
  [[nodiscard]] bool keeps(const Perm& element) const;

  [[nodiscard]] std::size_t labels() const { return labels_.size(); }

  /// The sum over the orbit of the steps beyond the first that `divide` makes.
  [[nodiscard]] std::size_t detours() const { return detours_; }

  [[nodiscard]] std::size_t bytes() const;

  /// Adds a label and then, unless that is the same, its inverse. They count from the next `grow`.
  void add_label(const SharedPerm& label);

  void share_labels(const SchreierTree& other) { labels_ = other.labels_; }

  /// Finds the orbit and its paths afresh, so representatives and positions may change. Gives up
  /// at a depth over `slack` plus the logarithm of the points so far, and then returns one of the
  /// deepest points. Returns no_point when the tree spans the orbit.
  Point grow(std::size_t slack);

  /// Stores every path as one permutation, until the next `grow`.
  void flatten();

 private:
  struct Label {
    SharedPerm forward;
    SharedPerm backward;
  };

  std::vector<Point> orbit_;
  std::vector<Point> position_;     // by point
  std::vector<const Point*> step_;  // by position: takes the point towards the base point
  std::vector<Label> labels_;
  std::shared_ptr<const std::vector<Point>> flat_;
  std::size_t detours_ = 0;
};

}  // namespace libgroup::detail::chain
