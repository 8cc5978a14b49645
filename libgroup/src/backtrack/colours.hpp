// An ordered partition of vertices, as a hash for each: a cell is the vertices of one colour.
//
// A colour is only ever made from what every solution preserves. So unequal colours prove that no
// solution takes one vertex to another, and nothing rests on equal ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "perm/perm.hpp"

namespace libgroup::detail::backtrack {

using Colour = std::uint64_t;
using Colours = std::vector<Colour>;

/// The colour of a vertex after something more is known of it.
inline Colour blend(Colour colour, std::uint64_t news) {
  const Colour mixed = (colour * 0xD6E8FEB86659FD93 + news + 1) * 0x9E3779B97F4A7C15;
  return mixed ^ mixed >> 29U;
}

/// Equal for lists that hold the same colours in any order.
Colour checksum(const Colours& colours);

/// Tells each vertex the colours along its cycle, up to so many steps ahead.
void spread_along(Perm perm, std::size_t steps, Colours& colours);

/// Tells each vertex of a class of `to` the colours in the class of `from` that has the same name.
void spread_between(const Perm& from, const Perm& to, Colours& colours);

/// Tells each vertex the colours in its class, which `class_of` names by a vertex.
inline void spread_within(const Perm& class_of, Colours& colours) {
  spread_between(class_of, class_of, colours);
}

/// A directed graph, as a list of neighbours for some vertices.
struct Relation {
  void add(Point vertex, std::span<const Point> its_neighbours);

  [[nodiscard]] std::span<const Point> neighbours_at(std::size_t index) const {
    return std::span{neighbours}.subspan(starts[index], starts[index + 1] - starts[index]);
  }

  /// Tells each of its vertices the colours of its neighbours.
  void spread(Colours& colours) const;

  /// Its arcs that the other has too, or those that it lacks, whichever are fewer. Two regular
  /// graphs then tell vertices apart, though neither does alone.
  [[nodiscard]] Relation contrast(const Relation& other, std::size_t size) const;

  /// The same arcs the other way.
  [[nodiscard]] Relation reversed() const;

  [[nodiscard]] bool maps_to(const Relation& other, const Perm& map) const;

  std::vector<Point> vertices;
  std::vector<std::size_t> starts{0};
  std::vector<Point> neighbours;
};

/// The vertices of each colour, counted.
class ColourCells {
 public:
  explicit ColourCells(std::span<const Colour> colours);

  [[nodiscard]] std::size_t count() const { return count_; }

  /// Of a vertex's cell.
  [[nodiscard]] Point size(std::size_t vertex) const { return sizes_[firsts_[vertex]]; }

  /// The first vertex of that colour in the list that it was made from, or no_point.
  [[nodiscard]] Point find(std::span<const Colour> colours, Colour colour) const {
    return slots_[slot(colours, colour)];
  }

 private:
  [[nodiscard]] std::size_t slot(std::span<const Colour> colours, Colour colour) const;

  std::vector<Point> slots_;
  std::vector<Point> firsts_;  // by vertex
  std::vector<Point> sizes_;   // by first vertex
  std::size_t count_ = 0;
};

}  // namespace libgroup::detail::backtrack
