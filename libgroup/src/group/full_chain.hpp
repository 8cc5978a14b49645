// A stabiliser chain for a whole group, made from its Structure without storing what that spares.
//
// A giant on n points would need n levels of n points each. Here its levels are implicit: once some
// of its points are fixed, the others are one orbit, and 3-cycles are the representatives. With two
// points left, the giant's sign decides, and that is a level of the quotient's chain. So a base
// point is one of three kinds: in a giant, in the quotient, or already fixed by the levels before.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "group/structure.hpp"

namespace libgroup::detail::group {

/// Points count from 1 in its interface, since it takes and gives a user's points and permutations.
class FullChain {
 public:
  /// For a base that starts with `prefix`: distinct points, which the group need not move.
  FullChain(std::shared_ptr<const Structure> structure, const Points& prefix, Random& random,
            const Budget& budget);

  [[nodiscard]] std::size_t degree() const { return structure_->degree(); }
  [[nodiscard]] const Points& base() const { return base_; }
  [[nodiscard]] std::size_t orbit_size(std::size_t level) const;

  /// The base point first.
  [[nodiscard]] Points orbit(std::size_t level) const;

  /// Nothing for a point outside the orbit.
  [[nodiscard]] std::optional<Permutation> representative(std::size_t level, Point point) const;

  [[nodiscard]] std::vector<Permutation> strong_generators(std::size_t from) const;

 private:
  // An orbit of the group. Those of one OrbitClass list their points in step.
  struct GroupOrbit {
    std::size_t factor;
    const chain::Orbit* points;        // of the factor
    std::optional<std::size_t> giant;  // its number in the factor
    Point offset = 0;                  // of its class among the quotient's points
  };

  struct Place {
    Point orbit = no_point;
    Point position = 0;
  };

  // The positions of a giant's orbit in the order in which the base fixes them.
  struct Giant {
    Perm order;
    Perm depth;  // the inverse
  };

  // A direct factor, with the base that it has here.
  struct Part {
    std::vector<Giant> giants;
    std::vector<Point> orbit_behind;  // by point of the quotient: the original orbit of its class
    std::shared_ptr<const chain::Chain> quotient;
  };

  enum class Kind { fixed, giant, quotient };

  struct Level {
    Kind kind = Kind::fixed;
    Point orbit = no_point;  // that holds the base point
    Point index = 0;         // the depth in the giant, or the level of the quotient's chain
  };

  void list_orbits();
  std::vector<Points> place_prefix(const Points& prefix);
  void finish_part(std::size_t factor, std::size_t quotient_from, const std::vector<Point>& fixed);
  void add_level(Level level, Point position);

  [[nodiscard]] Point point_at(Point orbit, Point position) const;
  [[nodiscard]] Point quotient_point(Place place) const;
  [[nodiscard]] Point position_behind(Point orbit, Point quotient_point) const;
  [[nodiscard]] Permutation lift(std::size_t factor, Perm quotient) const;
  [[nodiscard]] Permutation three_cycle(Point orbit, Point first, Point second) const;

  std::shared_ptr<const Structure> structure_;
  std::vector<GroupOrbit> orbits_;
  std::vector<Place> places_;  // by point from 0
  std::vector<Part> parts_;    // by factor
  std::vector<Level> levels_;
  Points base_;
};

}  // namespace libgroup::detail::group
