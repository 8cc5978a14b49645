#include "perm/perm.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <set>
#include <utility>

#include <libgroup/error.hpp>

#include "support/buffer.hpp"
#include "support/text.hpp"

namespace libgroup::detail::inline perm {

// At the largest degrees, faulting in small pages takes longer than the arithmetic.
Perm blank_perm(std::size_t degree) {
  Perm result;
  result.reserve(degree);
  if (degree * sizeof(Point) >= 8 * huge_page)
    prefer_huge_pages(result.data(), degree * sizeof(Point));
  result.resize(degree);
  return result;
}

Perm identity(std::size_t degree) {
  Perm result = blank_perm(degree);
  std::iota(result.begin(), result.end(), Point{0});
  return result;
}

bool is_identity(std::span<const Point> perm) {
  Point difference = 0;  // No early exit, so that the loop is vectorised.
  const auto degree = static_cast<Point>(perm.size());
  for (Point point = 0; point < degree; ++point) difference |= perm[point] ^ point;
  return difference == 0;
}

bool is_bijection(std::span<const Point> images) {
  std::vector<bool> seen(images.size());
  return std::ranges::all_of(images, [&](Point image) {
    if (image >= seen.size() || seen[image]) return false;
    seen[image] = true;
    return true;
  });
}

Perm product(Perm first, const Perm& second) {
  assert(std::ranges::all_of(first, [&](Point point) { return point < second.size(); }));
  map_points(first, second.data());
  return first;
}

Perm inverse(const Perm& perm) {
  assert(is_bijection(perm));
  Perm result = blank_perm(perm.size());
  for (Point point = 0; point < perm.size(); ++point) result[perm[point]] = point;
  return result;
}

namespace {

template <class Modulo>
Perm power_by(const Perm& perm, const Modulo& exponent_modulo) {
  Perm result = identity(perm.size());
  for_each_cycle(perm, [&](std::span<const Point> cycle) {
    std::size_t target = exponent_modulo(cycle.size());
    for (const Point point : cycle) {
      result[point] = cycle[target];
      if (++target == cycle.size()) target = 0;
    }
  });
  return result;
}

}  // namespace

Perm power(const Perm& perm, std::int64_t exponent) {
  return power_by(perm, [&](std::size_t size) {
    const auto length = static_cast<std::int64_t>(size);
    return static_cast<std::size_t>((exponent % length + length) % length);
  });
}

Perm power(const Perm& perm, const Integer& exponent) {
  return power_by(perm, [&](std::size_t size) { return mpz_fdiv_ui(exponent.get_mpz_t(), size); });
}

void append(Perm& perm, const Perm& other) {
  const auto offset = static_cast<Point>(perm.size());
  for (const Point image : other) perm.push_back(offset + image);
}

Perm conjugate(const Perm& perm, const Perm& by) {
  assert(perm.size() == by.size());
  Perm result = blank_perm(perm.size());
  for (std::size_t point = 0; point < perm.size(); ++point) result[by[point]] = by[perm[point]];
  return result;
}

Perm commutator(const Perm& a, const Perm& b) {
  assert(a.size() == b.size());
  Perm result = blank_perm(a.size());
  for (std::size_t point = 0; point < a.size(); ++point) result[a[b[point]]] = b[a[point]];
  return result;
}

bool is_even(const Perm& perm) {
  std::size_t transpositions = 0;
  for_each_cycle(perm, [&](std::span<const Point> cycle) { transpositions += cycle.size() - 1; });
  return transpositions % 2 == 0;
}

Integer order(const Perm& perm) {
  std::set<std::size_t> lengths;
  for_each_cycle(perm, [&](std::span<const Point> cycle) { lengths.insert(cycle.size()); });
  Integer result = 1;
  for (const std::size_t length : lengths) result = lcm(result, Integer{length});
  return result;
}

Perm to_perm(const Permutation& permutation, std::size_t degree) {
  const Perm& images = PermutationAccess::images(permutation);
  Perm result = blank_perm(degree);
  const auto known = static_cast<Point>(std::min(degree, images.size()));
  std::iota(std::copy_n(images.begin(), known, result.begin()), result.end(), known);
  return result;
}

Permutation to_permutation(Perm perm) {
  if (perm.size() > max_degree) check_degree(perm.size());
  // It is enough that the moved points go to distinct moved points.
  std::vector<bool> seen(perm.size());
  for (Point point = 0; point < perm.size(); ++point) {
    const Point image = perm[point];
    if (image == point) continue;
    if (image >= perm.size())
      throw InputError(concat("image ", image + 1, " is not between 1 and ", perm.size()));
    if (seen[image] || perm[image] == image)
      throw NotAPermutation(concat("image ", image + 1, " appears twice"));
    seen[image] = true;
  }
  return PermutationAccess::adopt(std::move(perm));
}

std::vector<Perm> to_perms(std::span<const Permutation> permutations, std::size_t least_degree) {
  std::size_t degree = least_degree;
  for (const Permutation& permutation : permutations)
    degree = std::max(degree, permutation.degree());
  check_storage(permutations.size(), degree);
  std::vector<Perm> result;
  result.reserve(permutations.size());
  for (const Permutation& permutation : permutations)
    result.push_back(to_perm(permutation, degree));
  return result;
}

std::vector<Permutation> to_permutations(std::vector<Perm> perms) {
  std::vector<Permutation> result;
  result.reserve(perms.size());
  for (Perm& perm : perms) result.push_back(to_permutation(std::move(perm)));
  return result;
}

void check_points(std::span<const Point> points) {
  std::set<Point> seen;
  for (const Point point : points) {
    if (point == 0) throw InputError("point 0 does not exist: points count from 1");
    if (!seen.insert(point).second) throw InputError(concat("point ", point, " appears twice"));
  }
}

void check_degree(const Integer& degree) {
  if (degree <= max_degree) return;
  throw LimitError(concat("degree ", format_count(degree), " is over the limit of ", max_degree));
}

void check_storage(const Integer& permutations, std::size_t degree) {
  constexpr std::size_t max_images = std::size_t{1} << 27;
  const Integer images = permutations * degree;
  if (images <= max_images) return;
  throw LimitError(concat(format_count(permutations), " permutations of degree ", degree, " take ",
                          format_bytes(images * sizeof(Point)), ", over the limit of ",
                          format_bytes(max_images * sizeof(Point))));
}

}  // namespace libgroup::detail::inline perm
