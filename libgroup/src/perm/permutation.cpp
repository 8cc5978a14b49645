#include <libgroup/permutation.hpp>

#include <algorithm>
#include <ostream>
#include <utility>

#include <libgroup/error.hpp>

#include "perm/perm.hpp"
#include "support/text.hpp"

namespace libgroup {

using detail::concat;

Permutation::Permutation(std::vector<Point> images) : images_(std::move(images)) {
  while (!images_.empty() && images_.back() == images_.size() - 1) images_.pop_back();
}

Permutation Permutation::from_images(std::span<const Point> images) {
  if (images.size() > max_degree) detail::check_degree(images.size());
  detail::Perm perm(images.begin(), images.end());
  for (Point& image : perm) --image;  // 0 wraps round, and is then out of range
  return detail::to_permutation(std::move(perm));
}

Permutation Permutation::from_cycles(const std::vector<std::vector<Point>>& cycles) {
  Point degree = 0;
  for (const auto& cycle : cycles) {
    for (const Point point : cycle) degree = std::max(degree, point);
  }
  detail::check_degree(degree);
  detail::Perm perm = detail::identity(degree);
  std::vector<bool> seen(degree);
  for (const auto& cycle : cycles) {
    for (std::size_t i = 0; i < cycle.size(); ++i) {
      const Point point = cycle[i];
      if (point == 0) throw InputError("point 0 does not exist: points count from 1");
      if (seen[point - 1]) throw NotAPermutation(concat("point ", point, " appears twice"));
      seen[point - 1] = true;
      perm[point - 1] = cycle[i + 1 == cycle.size() ? 0 : i + 1] - 1;
    }
  }
  return Permutation{std::move(perm)};
}

Points Permutation::images(std::size_t least_degree) const {
  if (least_degree > max_degree) detail::check_degree(least_degree);
  Points result = detail::to_perm(*this, std::max(degree(), least_degree));
  for (Point& image : result) ++image;
  return result;
}

Permutation Permutation::inverse() const { return Permutation{detail::inverse(images_)}; }

Permutation Permutation::power(std::int64_t exponent) const {
  return exponent == 1 ? *this : Permutation{detail::power(images_, exponent)};
}

Integer Permutation::order() const { return detail::order(images_); }

bool Permutation::is_even() const { return detail::is_even(images_); }

std::vector<std::vector<Point>> Permutation::cycles() const {
  std::vector<std::vector<Point>> result;
  detail::for_each_cycle(images_, [&](std::span<const Point> cycle) {
    for (Point& point : result.emplace_back(cycle.begin(), cycle.end())) ++point;
  });
  return result;
}

std::map<std::size_t, std::size_t> Permutation::cycle_type() const {
  std::map<std::size_t, std::size_t> type;
  detail::for_each_cycle(images_, [&](std::span<const Point> cycle) { ++type[cycle.size()]; });
  return type;
}

Permutation operator*(const Permutation& first, const Permutation& second) {
  detail::Perm result = detail::blank_perm(std::max(first.degree(), second.degree()));
  const std::span<const Point> before = first.images_;
  const std::span<const Point> after = second.images_;
  for (std::size_t point = 0; point < before.size(); ++point)
    result[point] = before[point] < after.size() ? after[before[point]] : before[point];
  for (std::size_t point = before.size(); point < after.size(); ++point)
    result[point] = after[point];
  return Permutation{std::move(result)};
}

Permutation conjugate(const Permutation& permutation, const Permutation& by) {
  detail::Perm result = detail::blank_perm(std::max(permutation.degree(), by.degree()));
  for (Point point = 1; point <= result.size(); ++point)
    result[by(point) - 1] = by(permutation(point)) - 1;
  return detail::PermutationAccess::adopt(std::move(result));
}

Permutation commutator(const Permutation& a, const Permutation& b) {
  detail::Perm result = detail::blank_perm(std::max(a.degree(), b.degree()));
  for (Point point = 1; point <= result.size(); ++point) result[a(b(point)) - 1] = b(a(point)) - 1;
  return detail::PermutationAccess::adopt(std::move(result));
}

std::string to_string(const Permutation& permutation) {
  if (permutation.is_identity()) return "()";
  std::string text;
  for (const auto& cycle : permutation.cycles()) {
    char separator = '(';
    for (const Point point : cycle) {
      text += std::exchange(separator, ',');
      text += std::to_string(point);
    }
    text += ')';
  }
  return text;
}

std::ostream& operator<<(std::ostream& out, const Permutation& permutation) {
  return out << to_string(permutation);
}

}  // namespace libgroup

std::size_t std::hash<libgroup::Permutation>::operator()(
    const libgroup::Permutation& permutation) const noexcept {
  const libgroup::Points& images = libgroup::detail::PermutationAccess::images(permutation);
  return std::hash<std::string_view>{}(
      {reinterpret_cast<const char*>(images.data()), images.size() * sizeof(libgroup::Point)});
}
