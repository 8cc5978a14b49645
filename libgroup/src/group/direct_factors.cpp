#include "group/direct_factors.hpp"

#include "support/union_find.hpp"

namespace libgroup::detail::group {

std::vector<DirectFactor> direct_factors(std::span<const Perm> generators) {
  const std::size_t degree = generators.empty() ? 0 : generators.front().size();
  UnionFind supports{degree};
  std::vector<Point> first_moved(generators.size(), no_point);
  for (std::size_t i = 0; i < generators.size(); ++i) {
    for (Point point = 0; point < degree; ++point) {
      if (generators[i][point] == point) continue;
      if (first_moved[i] == no_point) first_moved[i] = point;
      supports.unite(first_moved[i], point);
    }
  }

  std::vector<DirectFactor> factors;
  std::vector<Point> factor_of(degree, no_point);  // by the root of a support
  std::vector<Point> position(degree);
  for (Point point = 0; point < degree; ++point) {
    if (supports.class_size(point) == 1) continue;
    Point& factor = factor_of[supports.find(point)];
    if (factor == no_point) {
      factor = static_cast<Point>(factors.size());
      factors.emplace_back();
    }
    position[point] = static_cast<Point>(factors[factor].points.size());
    factors[factor].points.push_back(point);
  }
  for (std::size_t i = 0; i < generators.size(); ++i) {
    if (first_moved[i] == no_point) continue;
    DirectFactor& factor = factors[factor_of[supports.find(first_moved[i])]];
    Perm& restricted = factor.generators.emplace_back(factor.points);
    map_points(restricted, generators[i].data());
    map_points(restricted, position.data());
  }
  return factors;
}

}  // namespace libgroup::detail::group
