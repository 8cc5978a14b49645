#include "backtrack/colours.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace libgroup::detail::backtrack {

Colour checksum(const Colours& colours) {
  return std::accumulate(colours.begin(), colours.end(), Colour{0});
}

void spread_along(Perm perm, std::size_t steps, Colours& colours) {
  Colours next(colours.size());
  for (std::size_t reach = 1; reach <= steps; reach *= 2) {
    for (std::size_t v = 0; v < perm.size(); ++v) next[v] = blend(colours[v], colours[perm[v]]);
    colours.swap(next);
    if (2 * reach <= steps) perm = product(perm, perm);
  }
}

void spread_between(const Perm& from, const Perm& to, Colours& colours) {
  Colours sums(colours.size());
  for (std::size_t v = 0; v < colours.size(); ++v) sums[from[v]] += colours[v];
  for (std::size_t v = 0; v < colours.size(); ++v) colours[v] = blend(colours[v], sums[to[v]]);
}

void Relation::add(Point vertex, std::span<const Point> its_neighbours) {
  vertices.push_back(vertex);
  neighbours.insert(neighbours.end(), its_neighbours.begin(), its_neighbours.end());
  starts.push_back(neighbours.size());
}

Relation Relation::contrast(const Relation& other, std::size_t size) const {
  std::vector<std::span<const Point>> theirs(size);
  for (std::size_t i = 0; i < other.vertices.size(); ++i)
    theirs[other.vertices[i]] = other.neighbours_at(i);
  Relation shared;
  Relation own;
  std::vector<Point> marked_for(size, no_point);
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    for (const Point neighbour : theirs[vertices[i]]) marked_for[neighbour] = vertices[i];
    std::vector<Point> list(neighbours_at(i).begin(), neighbours_at(i).end());
    const auto rest =
        std::ranges::partition(list, [&](Point v) { return marked_for[v] == vertices[i]; });
    if (rest.size() < list.size()) shared.add(vertices[i], {list.begin(), rest.begin()});
    if (!rest.empty()) own.add(vertices[i], rest);
  }
  return shared.neighbours.size() < own.neighbours.size() ? shared : own;
}

void Relation::spread(Colours& colours) const {
  Colours sums(vertices.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    Colour sum = 0;
    for (const Point neighbour : neighbours_at(i)) sum += colours[neighbour];
    sums[i] = sum;
  }
  for (std::size_t i = 0; i < vertices.size(); ++i)
    colours[vertices[i]] = blend(colours[vertices[i]], sums[i]);
}

namespace {

std::vector<std::pair<Point, Point>> arcs_of(const Relation& relation) {
  std::vector<std::pair<Point, Point>> arcs;
  for (std::size_t i = 0; i < relation.vertices.size(); ++i) {
    for (const Point neighbour : relation.neighbours_at(i))
      arcs.emplace_back(neighbour, relation.vertices[i]);
  }
  return arcs;
}

}  // namespace

Relation Relation::reversed() const {
  auto arcs = arcs_of(*this);
  std::ranges::sort(arcs);
  Relation result;
  for (const auto& [from, to] : arcs) {
    if (result.vertices.empty() || result.vertices.back() != from) result.add(from, {});
    result.neighbours.push_back(to);
    ++result.starts.back();
  }
  return result;
}

bool Relation::maps_to(const Relation& other, const Perm& map) const {
  auto images = arcs_of(*this);
  for (auto& [from, to] : images) std::tie(from, to) = std::pair{map[from], map[to]};
  auto arcs = arcs_of(other);
  std::ranges::sort(images);
  std::ranges::sort(arcs);
  return images == arcs;
}

ColourCells::ColourCells(std::span<const Colour> colours)
    : slots_(std::bit_ceil(3 * colours.size() + 1), no_point),
      firsts_(colours.size()),
      sizes_(colours.size()) {
  for (Point vertex = 0; vertex < colours.size(); ++vertex) {
    Point& first = slots_[slot(colours, colours[vertex])];
    if (first == no_point) {
      first = vertex;
      ++count_;
    }
    ++sizes_[firsts_[vertex] = first];
  }
}

std::size_t ColourCells::slot(std::span<const Colour> colours, Colour colour) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = colour >> 8U & mask;
  while (slots_[at] != no_point && colours[slots_[at]] != colour) at = (at + 1) & mask;
  return at;
}

}  // namespace libgroup::detail::backtrack
