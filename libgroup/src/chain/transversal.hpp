// One level of a stabiliser chain: the orbit of a base point, and for each point p of it a coset
// representative u(p) that takes the base point there.
//
// The representatives are paths in a Schreier tree, which extra labels keep shallow (Seress,
// Permutation Group Algorithms, 4.4). Flattening stores every path as one permutation.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "perm/perm.hpp"

namespace libgroup::detail::chain {

using SharedPerm = std::shared_ptr<const Perm>;

/// Copies are cheap: they share the stored permutations, which never change.
class Transversal {
 public:
  Transversal(Point base, std::size_t degree);

  [[nodiscard]] Point base() const { return orbit_.front(); }
  [[nodiscard]] std::size_t size() const { return orbit_.size(); }
  [[nodiscard]] const std::vector<Point>& orbit() const { return orbit_; }
  [[nodiscard]] bool contains(Point point) const { return position_[point] != no_point; }

  /// The index of a point in `orbit()`. The base point has index 0.
  [[nodiscard]] Point position(Point point) const { return position_[point]; }

  /// The orbit is closed under these, and every representative is a product of them.
  [[nodiscard]] const std::vector<SharedPerm>& generators() const { return generators_; }

  /// Maps `images` by u(point)^-1.
  void divide(std::span<Point> images, Point point) const {
    while (point != base()) {
      const Point* const step = step_[position_[point]];
      map_points(images, step);
      point = step[point];
    }
  }

  /// u(point).
  [[nodiscard]] Perm representative(Point point) const;

  /// Whether the orbit is closed under an element.
  [[nodiscard]] bool keeps(const Perm& element) const;

  /// Extends the orbit, and moves from the generators. Representatives and positions may change.
  void add_generators(std::span<Perm> generators);

  /// Announces so many calls of `divide` on whole permutations. Once their detours cost as much as
  /// flattening the tree or doubling its labels would, that is done, within `spare_bytes`.
  /// Representatives and positions may change.
  void expect_divisions(std::size_t count, std::size_t spare_bytes);

  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Label {
    SharedPerm forward;
    SharedPerm backward;
  };

  void add_label(const SharedPerm& label);
  Point grow_tree();
  void regrow_tree();
  bool speed_up(std::size_t& spare_bytes);
  void add_shortcuts(std::size_t count);
  void flatten();

  std::vector<Point> orbit_;        // in breadth-first order
  std::vector<Point> position_;     // by point
  std::vector<const Point*> step_;  // by position: takes the point towards the base point
  std::vector<SharedPerm> generators_;
  std::vector<Label> labels_;  // closed under inversion
  std::shared_ptr<const std::vector<Point>> flat_;
  std::size_t detours_ = 0;  // the sum over the orbit of (depth - 1)
  std::size_t divisions_ = 0;
};

}  // namespace libgroup::detail::chain
