// The graph of a cover's cosets: a vertex for each node and right coset A H t, joined by edges
// t v = a h t'. A is a subgroup that commutes with H, and is often trivial.
//
// The representatives t follow a spanning tree that always takes the earliest step that it can.
// That numbers the cosets so that neighbours by early steps lie close in memory, and makes a and h
// trivial along the tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "space/cover/ranker.hpp"
#include "space/cover/voltage_graph.hpp"
#include "support/budget.hpp"
#include "support/buffer.hpp"
#include "support/key_table.hpp"

namespace libgroup::detail::space::cover {

/// The most elements of H, and of A.
inline constexpr std::uint32_t max_foot_order = 1U << 22U;
inline constexpr std::uint32_t max_factor_order = 1U << 10U;

/// The points whose images identify an element and its coset: the base, then the others that A
/// moves.
std::vector<Point> tracked_points(const chain::Chain& chain, const Ranker& factor);

class BucketGraph {
 public:
  struct Edge {
    std::uint32_t vertex;       ///< no_point where the step cannot be made.
    std::uint32_t row : 22;     ///< An index into `row_ranks`.
    std::uint32_t factor : 10;  ///< The rank of a.
  };

  /// H is the group of the levels from `cut` on, and `factor` ranks A. Keeps references to both
  /// chains. Requires that the tracked points fit in BaseImages.
  BucketGraph(const VoltageGraph& graph, const chain::Chain& chain, std::size_t cut,
              const Ranker& factor, const Budget& budget);

  /// The voltage graph's columns, for each vertex. The root's is the first.
  [[nodiscard]] const Edge* edges(std::size_t vertex) const {
    return edges_.data() + vertex * columns_;
  }

  /// The distinct h, the identity first.
  [[nodiscard]] const std::vector<std::uint32_t>& row_ranks() const { return row_ranks_; }

  [[nodiscard]] std::size_t node(std::size_t vertex) const {
    return vertices_[vertex].coset / top_.size();
  }

  /// Writes an element over a node as a h t, with the rank of h in `row`.
  [[nodiscard]] Edge split(std::size_t node, const Perm& element) const;

  /// Maps points by the inverse of a vertex's t.
  void divide(std::span<Point> points, std::size_t vertex) const;

 private:
  // a t = h T, for the chain's own representative T of the least coset of H in A H t.
  struct Vertex {
    std::uint64_t coset;  // node * cosets + the rank of T
    std::uint32_t h;
    std::uint32_t a;
  };

  // These take the images of the tracked points.
  std::uint32_t make_least(BaseImages& images) const;
  [[nodiscard]] Vertex sift(std::size_t node, BaseImages images) const;
  [[nodiscard]] Edge split(std::size_t node, BaseImages& images) const;

  [[nodiscard]] std::uint32_t find(std::uint64_t coset) const;
  void add(Vertex vertex);
  void span_tree(const VoltageGraph& graph, Buffer<Point>& images, const Budget& budget);
  void link(const VoltageGraph& graph, const Buffer<Point>& images, const Budget& budget);
  void number_rows();

  BasicRanker<std::uint64_t> top_;
  Ranker foot_;
  Ranker factor_;
  std::size_t columns_;
  std::size_t count_;
  std::vector<Point> tracked_;
  // By level of A and point of its orbit: that point, then what its representative does to each
  // tracked point, all as indices of those.
  std::vector<std::vector<Perm>> factor_levels_;
  std::vector<std::uint32_t> factor_inverses_;

  std::vector<Vertex> vertices_;
  Buffer<std::uint32_t> number_;  // if A is trivial, by coset: its vertex plus 1
  KeyTable cosets_{1};            // else those of the vertices
  Buffer<Edge> edges_;
  std::vector<std::uint32_t> row_ranks_;
};

}  // namespace libgroup::detail::space::cover
