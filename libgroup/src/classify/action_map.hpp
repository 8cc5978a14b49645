// The action of a group on some of its vertices, with the way back. It is a chain whose base starts
// among those vertices, so that its later levels are the kernel.
#pragma once

#include <cstddef>

#include "chain/sampler.hpp"

namespace libgroup::detail::classify {

class ActionMap {
 public:
  /// Preimages are cut to the first `points` vertices, on which the group must be faithful.
  ActionMap(const chain::Sampler& group, chain::Orbit vertices, std::size_t points, Random& random,
            const Budget& budget);

  /// Vertex i of the list is its point i.
  [[nodiscard]] chain::Sampler image() const { return section(chain_, 0, levels_, vertices_); }

  /// Of a subgroup of the image.
  [[nodiscard]] chain::Sampler preimage(chain::Sampler subgroup) const;

 private:
  chain::Orbit vertices_;
  std::size_t points_;
  std::size_t levels_ = 0;  // that move those vertices
  chain::SharedChain chain_;
};

}  // namespace libgroup::detail::classify
