// Finds a layer on disk or in a cluster, in a space that moves one state at a time.
//
// Each state that has not yet done so marks its neighbours in a window, or sends them to the rank
// that owns them. The marks are then added to the bitmaps a chunk at a time. The window holds one
// slab, so the states are expanded once for each.
#pragma once

#include <cstddef>
#include <vector>

#include "bfs/depth_map.hpp"
#include "bfs/layer.hpp"

namespace libgroup::detail::bfs {

class Scatterer {
 public:
  /// The memory that it needs, without `Placement::window_bytes` and its one bitmap.
  static Integer bytes(const space::Shape& shape, const Placement& placement);

  /// Keeps references to all its arguments.
  Scatterer(const space::Space& space, const DepthMap& depths, const Placement& placement,
            const simd::SimdOps& simd, const Budget& budget);

  void push(Layer& layer, const Control& control);

 private:
  using States = std::vector<space::State>;

  void take_frontier(BucketRange buckets, bool for_good);
  void expand(BucketRange buckets, std::size_t slab);
  void exchange(std::size_t slab);
  void mark(space::State state, std::size_t slab);
  void merge(BucketRange slab, Layer& layer);

  const space::Space& space_;
  const DepthMap& depths_;
  const Placement& placement_;
  const simd::SimdOps& simd_;
  const Budget& budget_;
  space::Shape shape_;
  BucketRange share_;
  std::size_t slab_buckets_;
  Bitmap pushed_;  // the states that have pushed to every slab; none after a restore
  Buffer<simd::Bits> marks_;
  std::vector<simd::Bits> frontier_;           // of the buckets at hand
  std::vector<simd::Bits> spare_;              // a chunk
  std::vector<std::vector<States>> outboxes_;  // by thread and rank
  Buffer<space::State> incoming_;
};

}  // namespace libgroup::detail::bfs
