// Finds a layer state by state, from a list of the one before.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "bfs/depth_map.hpp"
#include "bfs/layer.hpp"

namespace libgroup::detail::bfs {

/// One for each thread.
class alignas(64) Pusher {
 public:
  /// Keeps references to `space` and `depths`.
  Pusher(const space::Space& space, const DepthMap& depths, std::size_t thread);

  /// Adds to `layer` the new states next to these. `shared` says whether other threads do too.
  void push(std::span<const space::State> states, Layer& layer, bool shared);

  /// Adds those of these very states that are new. They may be one state, or one batch's
  /// neighbours.
  void admit(std::span<space::State> states, Layer& layer, bool shared);

 private:
  const space::Space& space_;
  const DepthMap& depths_;
  space::Shape shape_;
  std::size_t thread_;
  std::size_t batch_;
  std::vector<space::State> neighbours_;
  std::vector<std::uint8_t> keep_;
};

}  // namespace libgroup::detail::bfs
