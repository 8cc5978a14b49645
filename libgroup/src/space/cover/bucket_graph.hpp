// The graph of a cover's cosets: a vertex for each node and right coset A H t, joined by edges
// t v = a h t'. A is a subgroup that commutes with H, and is often trivial. With symmetries, which
// must normalise A and H, there is a vertex for each class of cosets, and the image of t v under
// some symmetry is a h t'.
//
// The representatives t follow a spanning tree that always takes the earliest step that it can.
// That numbers the cosets so that neighbours by early steps lie close in memory, and makes a, h and
// the symmetry trivial along the tree. One thread grows the tree, so very many classes are listed
// by `least_cosets` instead.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "space/cover/least_cosets.hpp"
#include "space/cover/ranker.hpp"
#include "space/cover/symmetry_group.hpp"
#include "support/budget.hpp"
#include "support/buffer.hpp"
#include "support/key_table.hpp"

namespace libgroup::detail::space::cover {

/// The most elements of H, and the most pairs of a symmetry and an element of A.
inline constexpr std::uint32_t max_foot_order = 1U << 22U;
inline constexpr std::uint32_t max_turns = 1U << 10U;

/// The points whose images identify an element and its coset: the base, then the others that A
/// moves.
std::vector<Point> tracked_points(const chain::Chain& chain, const Ranker& factor);

/// A guess that is seldom too low.
inline std::size_t expected_classes(std::size_t cosets, std::size_t symmetries) {
  return symmetries == 1 ? cosets : cosets / symmetries + cosets / symmetries / 16 + 1;
}

class BucketGraph {
 public:
  struct Edge {
    std::uint32_t vertex;     ///< no_point where the step cannot be made.
    std::uint32_t row : 22;   ///< An index into `row_ranks`.
    std::uint32_t turn : 10;  ///< The rank of a, plus |A| times the number of the symmetry.
  };

  /// H is the group of the levels from `cut` on, and `factor` ranks A. The vertices are the least
  /// cosets of `listed`, unless that is empty. Keeps references to both chains. Requires that the
  /// tracked points fit in BaseImages.
  BucketGraph(const VoltageGraph& graph, const chain::Chain& chain, std::size_t cut,
              const Ranker& factor, const SymmetryGroup& symmetries, const Transversals& listed,
              const Budget& budget);

  /// Adds the edges and the loops, which take most of the memory.
  void link(const VoltageGraph& graph, const Budget& budget);

  [[nodiscard]] std::size_t size() const { return vertices_.size(); }

  /// The voltage graph's columns, for each vertex. The root's is the first.
  [[nodiscard]] const Edge* edges(std::size_t vertex) const {
    return edges_.data() + vertex * columns_;
  }

  /// For each vertex, and each symmetry but the identity that keeps it: the image of t, as a h t.
  [[nodiscard]] const std::vector<Edge>& loops() const { return loops_; }

  /// The distinct h, the identity first.
  [[nodiscard]] const std::vector<std::uint32_t>& row_ranks() const { return row_ranks_; }

  [[nodiscard]] std::size_t node(std::size_t vertex) const {
    return vertices_[vertex].coset / top_.size();
  }

  /// Writes an image of an element over a node as a h t, with the rank of h in `row`.
  [[nodiscard]] Edge split(std::size_t node, const Perm& element) const;

  /// An image of an element over a node in each coset of its class, itself first.
  [[nodiscard]] std::vector<std::pair<std::size_t, Perm>> images(std::size_t node,
                                                                 const Perm& element) const;

  /// Maps points by the inverse of a vertex's t.
  void divide(std::span<Point> points, std::size_t vertex) const;

 private:
  // a t = h T, for the chain's own representative T of the least coset of H in A H t.
  struct Vertex {
    std::uint64_t coset;  // node * cosets + the rank of T
    std::uint32_t h;
    std::uint16_t a;
    std::uint16_t symmetry;  // the first that takes the coset to the least of its class
  };

  // The same, with h still as the images of H's base, after those of the top levels.
  struct Sifted {
    std::uint64_t coset;
    std::uint32_t a;
    std::uint16_t symmetry;  // whose image this is
    BaseImages images;
  };
  using Ties = std::vector<std::uint16_t>;
  struct Scratch {
    std::vector<Point> moved;    // by column
    std::vector<Sifted> sifted;  // likewise
    Ties ties{};
    std::vector<Edge> loops{};
  };

  // These take an element as its images of `kept_`.
  void sift(std::size_t node, const Point* element, std::size_t symmetry, Sifted& out) const;
  void classify(std::size_t node, const Point* element, Sifted& out, Ties& ties) const;
  [[nodiscard]] Edge split(std::size_t node, const Point* element, Sifted& least,
                           std::uint32_t target) const;
  [[nodiscard]] Vertex make_vertex(std::size_t node, const Point* element,
                                   std::uint16_t symmetry) const;

  std::uint32_t make_least(BaseImages& images) const;
  [[nodiscard]] Edge edge_to(std::uint32_t target, Sifted& sifted) const;
  [[nodiscard]] bool is_dense() const { return factor_.size() == 1 && symmetries_.size() == 1; }
  [[nodiscard]] std::uint32_t find(std::uint64_t least) const;
  void add(std::uint64_t least, Vertex vertex);
  void span_tree(const VoltageGraph& graph, const Budget& budget);
  void list(const Transversals& top, const Budget& budget);
  void link_vertex(const VoltageGraph& graph, std::size_t vertex, const Point* element,
                   Scratch& scratch);
  void number_rows();

  BasicRanker<std::uint64_t> top_;
  Ranker foot_;
  Ranker factor_;
  std::size_t columns_;
  std::size_t cosets_;  // of A H, over all nodes
  std::vector<Point> tracked_;
  SymmetryAction symmetries_;
  std::vector<Point> kept_;          // the tracked points, or with symmetries all
  std::vector<std::size_t> steady_;  // the top levels whose base points A fixes
  // By level of A and point of its orbit: that point, then what its representative does to each
  // tracked point, all as indices of those.
  std::vector<std::vector<Perm>> factor_levels_;
  std::vector<std::uint32_t> factor_inverses_;

  std::vector<Vertex> vertices_;
  std::vector<Point> elements_;   // each t of the tree, until the vertices are linked
  Buffer<std::uint32_t> number_;  // if every coset of H is a vertex: by coset, that plus 1
  KeyTable least_{1};             // else the least coset of each vertex
  Buffer<Edge> edges_;
  std::vector<Edge> loops_;
  std::vector<std::uint32_t> row_ranks_;
};

}  // namespace libgroup::detail::space::cover
