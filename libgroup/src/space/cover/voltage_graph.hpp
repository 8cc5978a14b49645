// A voltage graph (Gross and Tucker): a small graph whose arcs carry elements of a group G. Its
// cover has a state (node, g) for each node and element, and an arc with voltage v leads from g to
// g v. A Cayley graph covers one node, and a sliding puzzle covers its board.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "perm/perm.hpp"
#include "space/space.hpp"

namespace libgroup::detail::space::cover {

/// The cover must be connected. Its root is the identity over node 0.
struct VoltageGraph {
  struct Arc {
    std::uint32_t node = no_point;  ///< no_point where the step cannot be made.
    std::uint32_t voltage = 0;      ///< An index into `voltages`.
  };

  std::size_t nodes = 1;
  std::size_t steps = 0;
  /// If so, each node's steps are followed by as many arcs that go against the steps.
  bool directed = false;
  /// Whether the graph of the nodes is. For one node, whether the cover is; it must then be folded.
  bool bipartite = false;
  std::vector<Arc> arcs;  ///< `columns()` for each node.
  std::vector<Perm> voltages;

  /// Writes out a state of the cover.
  std::function<StateVector(std::size_t node, const Perm& element)> position;

  /// Its inverse.
  std::function<std::pair<std::size_t, Perm>(const StateVector& position)> locate;

  /// Over a node, a point has the root's label iff the element takes a source to the target.
  struct Pin {
    std::vector<Point> sources;
    Point target;
  };
  std::function<Pin(std::size_t node, Point point)> pin;

  /// An automorphism of the cover that fixes the root. It takes (node, g) to (node', g^c f), where
  /// c is the conjugator and (node', f) the image of (node, 1).
  struct Symmetry {
    Perm conjugator;
    Perm points;  ///< What it does to the puzzle's points.

    friend bool operator==(const Symmetry&, const Symmetry&) = default;
  };

  /// A group of them, the identity first. Empty if none are known.
  std::function<std::vector<Symmetry>()> symmetries;

  /// The image of (node, 1) under the symmetry of these points. Node 0 needs none.
  std::function<std::pair<std::size_t, Perm>(const Perm& points, std::size_t node)> image;

  /// The image of each step under the symmetry of these points. Empty if that depends on the node.
  std::function<std::vector<std::uint16_t>(const Perm& points)> step_images;

  [[nodiscard]] std::size_t columns() const { return directed ? 2 * steps : steps; }
};

}  // namespace libgroup::detail::space::cover
