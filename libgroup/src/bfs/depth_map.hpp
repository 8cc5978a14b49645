// The states that a search has reached, and as much of their depths as it needs.
//
// Two bitmaps hold the states of even and of odd depth. A level reads one and adds to the other,
// in place, so threads that own their buckets need no atomics and nothing is ever copied. In a
// bipartite space the two never share a bucket, and are one bitmap.
//
// To walk back to the root, further bitmaps hold further bits of the depth. One is enough where
// neighbours differ by at most 1. On a directed graph an edge may lead far back, so all are kept.
#pragma once

#include <cstddef>
#include <deque>
#include <span>
#include <vector>

#include "bfs/bitmap.hpp"
#include "bfs/search.hpp"
#include "support/budget.hpp"

namespace libgroup::detail::bfs {

class DepthMap {
 public:
  /// Keeps references to `placement` and `budget`.
  DepthMap(const space::Shape& shape, const Retention& retention, const Placement& placement,
           const Budget& budget);

  /// The bitmaps that a search starts with; on a directed graph, enough for depth 15.
  static std::size_t count_bitmaps(const space::Shape& shape, const Retention& retention);

  /// Starts the layer of this depth. Throws LimitError if it needs a bitmap that does not fit.
  void begin_layer(std::size_t depth);

  /// The states whose depth has the parity of the new layer, and the others.
  [[nodiscard]] Bitmap& own() const { return *own_; }
  [[nodiscard]] Bitmap& other() const { return *other_; }

  /// The further bitmaps to which the states of the new layer belong.
  [[nodiscard]] std::span<Bitmap* const> records() const { return records_; }

  /// Whether a state has that depth, given that it is a neighbour of one that is deeper by 1. All
  /// ranks ask together.
  [[nodiscard]] bool has_depth(space::State state, std::size_t depth);

  /// The states of `Retention::layer`.
  [[nodiscard]] Bitmap& layer() { return bitmaps_[parities()]; }

  /// Those of even and of odd depth; of the layer, if it is kept; and bits 1, 2, ... of the depth.
  [[nodiscard]] std::deque<Bitmap>& bitmaps() { return bitmaps_; }

 private:
  [[nodiscard]] std::size_t parities() const { return shape_.bipartite ? 1 : 2; }

  space::Shape shape_;
  Retention retention_;
  const Placement& placement_;
  const Budget& budget_;
  std::deque<Bitmap> bitmaps_;
  std::size_t first_higher_;
  Bitmap* own_ = nullptr;
  Bitmap* other_ = nullptr;
  std::vector<Bitmap*> records_;
};

}  // namespace libgroup::detail::bfs
