// Vectors in space, for puzzles that are built from their geometry.
#pragma once

namespace libgroup::detail::families {

template <class T>
struct BasicVector {
  T x = 0;
  T y = 0;
  T z = 0;

  friend constexpr bool operator==(BasicVector, BasicVector) = default;
  friend constexpr BasicVector operator+(BasicVector a, BasicVector b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend constexpr BasicVector operator*(T k, BasicVector a) { return {k * a.x, k * a.y, k * a.z}; }
  friend constexpr T dot(BasicVector a, BasicVector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend constexpr BasicVector cross(BasicVector a, BasicVector b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
};

using Vector = BasicVector<int>;

/// Clockwise, as seen from the tip of the unit vector `axis`.
constexpr Vector quarter_turn(Vector v, Vector axis) {
  return cross(v, axis) + dot(v, axis) * axis;
}

}  // namespace libgroup::detail::families
