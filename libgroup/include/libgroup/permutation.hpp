// Permutations of the points 1, 2, 3, ... that move finitely many of them.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <libgroup/integer.hpp>

namespace libgroup {

namespace detail::inline perm {
struct PermutationAccess;
}

using Point = std::uint32_t;
using Points = std::vector<Point>;

/// The largest point that a permutation may move.
inline constexpr Point max_degree = Point{1} << 24;

/// Products compose left to right: `p * q` is p, then q. Permutations of different degrees
/// multiply and compare freely, since each fixes every point past its degree.
class Permutation {
 public:
  /// The identity.
  Permutation() = default;

  /// Point i goes to `images[i - 1]`. Throws InputError unless they are 1..n in some order.
  static Permutation from_images(std::span<const Point> images);

  /// The product of disjoint cycles. Throws InputError on point 0 or a repeated point.
  static Permutation from_cycles(const std::vector<std::vector<Point>>& cycles);

  /// The largest moved point, or 0 for the identity.
  [[nodiscard]] std::size_t degree() const noexcept { return images_.size(); }
  [[nodiscard]] bool is_identity() const noexcept { return images_.empty(); }

  /// The image of a point.
  [[nodiscard]] Point operator()(Point point) const noexcept {
    return point - 1 < images_.size() ? images_[point - 1] + 1 : point;
  }

  /// The images of 1..n, where n is the larger of the degree and `least_degree`.
  [[nodiscard]] Points images(std::size_t least_degree = 0) const;

  [[nodiscard]] Permutation inverse() const;
  [[nodiscard]] Permutation power(std::int64_t exponent) const;
  [[nodiscard]] Integer order() const;
  [[nodiscard]] bool is_even() const;

  /// The cycles of two or more points, each from its least point, in order of those points.
  [[nodiscard]] std::vector<std::vector<Point>> cycles() const;

  /// How many cycles there are of each length from 2 on.
  [[nodiscard]] std::map<std::size_t, std::size_t> cycle_type() const;

  friend Permutation operator*(const Permutation& first, const Permutation& second);
  friend bool operator==(const Permutation&, const Permutation&) = default;
  friend std::strong_ordering operator<=>(const Permutation&, const Permutation&) = default;

 private:
  friend struct detail::PermutationAccess;

  explicit Permutation(std::vector<Point> images);

  // From 0, and cut after the last moved point, so that equal permutations are equal vectors.
  std::vector<Point> images_;
};

/// by^-1 * permutation * by: the same cycles, with each point replaced by its image under `by`.
Permutation conjugate(const Permutation& permutation, const Permutation& by);

/// a^-1 * b^-1 * a * b.
Permutation commutator(const Permutation& a, const Permutation& b);

/// Reads cycle notation: `(1,2,3)(4,5)` or `(1 2 3)(4 5)`; `()` is the identity.
Permutation parse_permutation(std::string_view text);

/// Writes cycle notation, as `(1,2,3)(4,5)`.
std::string to_string(const Permutation& permutation);
std::ostream& operator<<(std::ostream& out, const Permutation& permutation);

}  // namespace libgroup

template <>
struct std::hash<libgroup::Permutation> {
  std::size_t operator()(const libgroup::Permutation& permutation) const noexcept;
};
