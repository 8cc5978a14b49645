// A stabiliser chain of a group G (Sims, 1970), from `Group::chain`.
//
// For a base b0, b1, ..., level i is the subgroup G(i) that fixes b0 to b(i-1). So G(0) is G, and
// G(length) is trivial. For each point in the orbit of bi under G(i), the level has one element
// that takes bi there. Each element of G is a product u(length-1) * ... * u(1) * u(0) of one such
// representative from each level, in exactly one way.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <libgroup/integer.hpp>
#include <libgroup/permutation.hpp>

namespace libgroup {

namespace detail::group {
class FullChain;
}

/// The permutation that was sifted is `residue * u(level-1) * ... * u(1) * u(0)`.
struct Sift {
  std::vector<Permutation> representatives;  ///< u(0), u(1), ...: one from each level passed.
  std::size_t level = 0;  ///< The first level whose orbit lacked the point, or the chain's length.
  Permutation residue;    ///< It fixes the base points before that level.

  [[nodiscard]] bool is_member() const { return residue.is_identity(); }
};

/// Proven complete. Immutable and cheap to copy, so threads share it freely. Levels count from 0,
/// and functions throw InputError for one that the chain does not have.
class StabiliserChain {
 public:
  [[nodiscard]] std::size_t length() const { return base().size(); }

  /// The points that were asked for, even those whose orbit is just the point, and then as many
  /// others as it takes.
  [[nodiscard]] const Points& base() const;

  /// Where the level's subgroup takes its base point: that point, then the others in order.
  [[nodiscard]] Points orbit(std::size_t level) const;
  [[nodiscard]] std::size_t orbit_size(std::size_t level) const;

  /// The representative that takes the level's base point to `point`. For the base point itself it
  /// is the identity. Throws InputError for a point outside the orbit.
  [[nodiscard]] Permutation transversal(std::size_t level, Point point) const;

  /// The order of the level's subgroup. `level` may be `length()`, here and in the next.
  [[nodiscard]] Integer order(std::size_t level = 0) const;

  /// They generate the level's subgroup, and those of them that lie in a later level's subgroup
  /// generate that one. Throws LimitError if they would hold over 2^27 images.
  [[nodiscard]] std::vector<Permutation> strong_generators(std::size_t level = 0) const;

  /// Divides a permutation by one representative after another, for as long as there is one.
  /// Throws LimitError if they could hold over 2^27 images; `Group::contains` has no such limit.
  [[nodiscard]] Sift sift(const Permutation& permutation) const;

 private:
  friend class Group;

  explicit StabiliserChain(std::shared_ptr<const detail::group::FullChain> chain);

  std::shared_ptr<const detail::group::FullChain> chain_;
};

}  // namespace libgroup
