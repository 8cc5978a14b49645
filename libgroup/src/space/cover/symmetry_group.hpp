// A group of symmetries of a cover, listed whole, and what it does to the cover's elements.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "space/cover/voltage_graph.hpp"

namespace libgroup::detail::space::cover {

/// Conjugators are only known up to the centraliser of G, so symmetries are told apart by what they
/// do to some generators of G, the witnesses.
class SymmetryGroup {
 public:
  using Symmetry = VoltageGraph::Symmetry;

  /// The trivial group.
  SymmetryGroup() = default;

  /// The group that these generate. Requires at least one.
  SymmetryGroup(std::span<const Symmetry> symmetries, const std::vector<Perm>& witnesses);

  [[nodiscard]] std::size_t size() const { return elements_.size(); }
  [[nodiscard]] const std::vector<Symmetry>& generators() const { return generators_; }

  /// The identity is the first.
  [[nodiscard]] const std::vector<Symmetry>& elements() const { return elements_; }

  /// The number of a b^-1, at a * size() + b.
  [[nodiscard]] std::vector<std::uint16_t> quotients() const;

 private:
  std::vector<Symmetry> elements_{1};
  std::vector<Symmetry> generators_;
  std::vector<std::vector<std::uint16_t>> products_;  // by generator, then element before it
};

/// Applies the symmetries to elements over nodes, a few points at a time.
class SymmetryAction {
 public:
  /// `tracked` are the points whose images are asked for.
  SymmetryAction(const VoltageGraph& graph, const SymmetryGroup& group,
                 const std::vector<Point>& tracked, std::size_t degree);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::uint16_t quotient(std::size_t a, std::size_t b) const {
    return quotients_[a * size_ + b];
  }

  [[nodiscard]] Point node(std::size_t symmetry, std::size_t node) const {
    return nodes_[node * size_ + symmetry];
  }

  /// Where the image of (node, element) takes tracked point i. The element is a function.
  template <class Element>
  [[nodiscard]] Point image(std::size_t symmetry, std::size_t node, const Element& element,
                            std::size_t i) const {
    return afters_[(node * size_ + symmetry) * degree_ + element(preimages_[i * size_ + symmetry])];
  }

  /// The whole element of that image.
  [[nodiscard]] Perm image(std::size_t symmetry, std::size_t node, const Perm& element) const;

  /// Lists, in order, the symmetries whose image has the least node, and then the least images of
  /// the tracked points with these indices.
  void minimisers(std::size_t node, const Point* element, std::span<const std::size_t> indices,
                  std::vector<std::uint16_t>& out) const;

 private:
  std::size_t size_;
  std::size_t degree_;
  std::vector<std::uint16_t> quotients_;
  std::vector<Point> preimages_;  // by tracked point, then symmetry
  std::vector<Point> nodes_;      // by node, then symmetry
  std::vector<Point> afters_;     // likewise: c f
};

}  // namespace libgroup::detail::space::cover
