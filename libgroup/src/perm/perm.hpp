// The working form of a permutation: the images of 0..n-1, unchecked. All the operands of one
// call have the same degree.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <libgroup/integer.hpp>
#include <libgroup/permutation.hpp>

namespace libgroup::detail::inline perm {

using Perm = std::vector<Point>;

inline constexpr Point no_point = UINT32_MAX;

/// Replaces each point by its image. On the images of a permutation, that multiplies on the right.
inline void map_points(std::span<Point> points, const Point* images) {
#pragma GCC unroll 4
  for (Point& point : points) point = images[point];
}

/// All zeros, for the caller to fill.
Perm blank_perm(std::size_t degree);

Perm identity(std::size_t degree);
bool is_identity(std::span<const Point> perm);
bool is_bijection(std::span<const Point> images);

/// `first` may be any list of points of `second`.
Perm product(Perm first, const Perm& second);
Perm inverse(const Perm& perm);
Perm power(const Perm& perm, std::int64_t exponent);
Perm power(const Perm& perm, const Integer& exponent);

/// Extends a permutation by the action of another on further points.
void append(Perm& perm, const Perm& other);

/// by^-1 perm by.
Perm conjugate(const Perm& perm, const Perm& by);

/// a^-1 b^-1 a b.
Perm commutator(const Perm& a, const Perm& b);

/// Calls `visit(points)` for each cycle of two or more points, in order of their least points.
template <class Visit>
void for_each_cycle(const Perm& perm, const Visit& visit) {
  std::vector<bool> seen(perm.size());
  std::vector<Point> cycle;
  for (Point start = 0; start < perm.size(); ++start) {
    if (perm[start] == start || seen[start]) continue;
    cycle.clear();
    for (Point point = start; !seen[point]; point = perm[point]) {
      seen[point] = true;
      cycle.push_back(point);
    }
    visit(std::span<const Point>{cycle});
  }
}

bool is_even(const Perm& perm);

/// The sign, as a permutation of two points.
inline Perm sign(const Perm& perm) { return is_even(perm) ? Perm{0, 1} : Perm{1, 0}; }

Integer order(const Perm& perm);

struct PermutationAccess {
  static const Perm& images(const Permutation& permutation) { return permutation.images_; }

  /// Takes over the storage. Requires that the images are a permutation.
  static Permutation adopt(Perm perm) {
    assert(is_bijection(perm));
    return Permutation{std::move(perm)};
  }
};

/// Requires that the first `degree` points go to each other.
Perm to_perm(const Permutation& permutation, std::size_t degree);

/// Takes over the storage. Throws InputError unless the images are a permutation.
Permutation to_permutation(Perm perm);

/// All at one degree: the largest of theirs and `least_degree`. Throws LimitError.
std::vector<Perm> to_perms(std::span<const Permutation> permutations, std::size_t least_degree = 0);
std::vector<Permutation> to_permutations(std::vector<Perm> perms);

/// Throws InputError unless the points count from 1, and differ.
void check_points(std::span<const Point> points);

/// Throws LimitError unless a point, counted from 1, is within `max_degree`.
void check_degree(const Integer& degree);

/// Throws LimitError if so many permutations would take an unreasonable share of memory.
void check_storage(const Integer& permutations, std::size_t degree);

}  // namespace libgroup::detail::inline perm
