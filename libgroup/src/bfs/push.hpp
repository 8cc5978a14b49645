// Finds a layer state by state, from a list of the one before.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "bfs/depth_map.hpp"
#include "bfs/layer.hpp"

namespace libgroup::detail {

/// One for each thread.
class alignas(64) Pusher {
 public:
  /// Keeps references to `space` and `depths`.
  Pusher(const Space& space, const DepthMap& depths, std::size_t thread);

  /// Adds to `layer` the new states next to these. `shared` says whether other threads do too.
  void push(std::span<const State> states, Layer& layer, bool shared);

  /// Adds those of these very states that are new. They may be one state, or one batch's
  /// neighbours.
  void admit(std::span<State> states, Layer& layer, bool shared);

 private:
  const Space& space_;
  const DepthMap& depths_;
  Shape shape_;
  std::size_t thread_;
  std::size_t batch_;
  std::vector<State> neighbours_;
  std::vector<std::uint8_t> keep_;
};

}  // namespace libgroup::detail
