#include "chain/orbits.hpp"

namespace libgroup::detail::chain {

std::vector<Orbit> orbits(std::span<const Perm> generators, std::span<const Point> points,
                          std::size_t degree) {
  std::vector<Orbit> result;
  std::vector<char> seen(degree);
  for (const Point start : points) {
    if (seen[start] != 0) continue;
    seen[start] = 1;
    Orbit& orbit = result.emplace_back(1, start);
    for (std::size_t i = 0; i < orbit.size(); ++i) {
      const Point point = orbit[i];
      for (const Perm& generator : generators) {
        const Point image = generator[point];
        if (seen[image] != 0) continue;
        seen[image] = 1;
        orbit.push_back(image);
      }
    }
  }
  return result;
}

std::vector<Orbit> moved_orbits(std::span<const Perm> generators) {
  if (generators.empty()) return {};
  const std::size_t degree = generators.front().size();
  std::vector<Point> displacement(degree);
  for (const Perm& generator : generators) {
    for (Point point = 0; point < degree; ++point) displacement[point] |= generator[point] ^ point;
  }
  std::vector<Point> moved;
  for (Point point = 0; point < degree; ++point) {
    if (displacement[point] != 0) moved.push_back(point);
  }
  return orbits(generators, moved, degree);
}

Perm orbit_minima(std::span<const Perm> generators, std::size_t degree) {
  Perm least(degree, no_point);
  Orbit queue(degree);
  for (Point start = 0; start < degree; ++start) {
    if (least[start] != no_point) continue;
    queue[0] = least[start] = start;
    for (std::size_t i = 0, size = 1; i < size; ++i) {
      for (const Perm& generator : generators) {
        const Point image = generator[queue[i]];
        if (least[image] != no_point) continue;
        least[image] = start;
        queue[size++] = image;
      }
    }
  }
  return least;
}

std::vector<Perm> restrict_to(std::span<const Perm> generators, std::span<const Point> points) {
  if (generators.empty()) return {};
  std::vector<Point> position(generators.front().size());
  for (Point i = 0; i < points.size(); ++i) position[points[i]] = i;
  std::vector<Perm> result;
  result.reserve(generators.size());
  for (const Perm& generator : generators) {
    Perm& restricted = result.emplace_back(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) restricted[i] = position[generator[points[i]]];
  }
  return result;
}

}  // namespace libgroup::detail::chain
