// The points of a group, and above them a tower of blocks on each orbit, as one set of vertices
// that the group permutes.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "chain/sampler.hpp"
#include "group/blocks.hpp"

namespace libgroup::detail::group {

struct BlockForest {
  /// An orbit on the vertices.
  struct Layer {
    chain::Orbit members;
    Point first_parent = 0;
    Point parents = 0;  ///< They are consecutive. The top of a tower has none.
  };

  /// Just the points.
  explicit BlockForest(std::size_t points) : parent(points, no_point) {}

  BlockForest(std::span<const Perm> generators, std::size_t points, Effort effort, Random& random,
              const Budget& budget);

  [[nodiscard]] std::size_t vertices() const { return parent.size(); }

  /// Adds the action on the blocks. Blocks that the permutation does not permute stay fixed.
  [[nodiscard]] Perm extend(Perm perm) const;

  [[nodiscard]] chain::Sampler extend(chain::Sampler group) const;

  Perm parent;                ///< By vertex, or no_point.
  std::vector<Layer> layers;  ///< Each tower from its points up.
};

}  // namespace libgroup::detail::group
