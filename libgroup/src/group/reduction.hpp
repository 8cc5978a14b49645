// Takes out of a group what needs no chain: orbits that copy others, and giants.
//
// What is left is the quotient by the giants' alternating groups. It acts on the remaining orbits
// and on two more points for each giant, which an element swaps when it is odd there.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "group/equivalent_orbits.hpp"
#include "support/budget.hpp"
#include "support/random.hpp"

namespace libgroup::detail::group {

class Reduction {
 public:
  /// Requires generators that together move every point.
  Reduction(std::span<const Perm> generators, Random& random, const Budget& budget);

  [[nodiscard]] std::size_t degree() const { return position_.size(); }
  [[nodiscard]] const std::vector<OrbitClass>& giants() const { return giants_; }

  /// The other orbits. Their originals, in order, are the first points of the quotient.
  [[nodiscard]] const std::vector<OrbitClass>& others() const { return others_; }

  [[nodiscard]] std::size_t quotient_degree() const { return other_points_ + 2 * giants_.size(); }

  /// The first of the two points of the quotient that carry a giant's sign.
  [[nodiscard]] Point sign_point(std::size_t giant) const {
    return static_cast<Point>(other_points_ + 2 * giant);
  }

  /// The order of the product of the giants' alternating groups.
  [[nodiscard]] Factorisation kernel_order() const;

  /// A permutation, taken apart.
  struct Parts {
    Perm quotient;
    std::vector<Perm> giants;  ///< On positions in the original orbit.
  };

  /// Nothing if the permutation mixes orbits, or moves a copy otherwise than its original.
  [[nodiscard]] std::optional<Parts> split(const Perm& element) const;

  /// The inverse of `split`. The parts' signs must agree.
  [[nodiscard]] Perm join(const Parts& parts) const;

  /// The images of members of the group in the quotient, less the identity.
  [[nodiscard]] std::vector<Perm> quotient(std::span<const Perm> elements) const;

 private:
  [[nodiscard]] std::optional<Perm> action(const Perm& element, const OrbitClass& orbits) const;

  std::vector<OrbitClass> giants_;
  std::vector<OrbitClass> others_;
  std::size_t other_points_ = 0;
  std::vector<Point> position_;  // by point: its index in its orbit
};

}  // namespace libgroup::detail::group
