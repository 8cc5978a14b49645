// The seam between planning a layer and moving its bits.
//
// A Puller decides which buckets are due and what passes between ranks, and never touches a bitmap.
// A device is told to pull many buckets at a time. It alone knows where their limbs lie, and gives
// back a flag for each bucket and a count. So one for an accelerator can keep them in its own
// memory.
#pragma once

#include <cstdint>
#include <span>

#include "bfs/layer.hpp"
#include "bfs/placement.hpp"
#include "bfs/search.hpp"

namespace libgroup::detail::bfs {

/// What is known of each bucket of a share. Checkpoints hold these.
enum BucketFlag : std::uint8_t { grew = 1, growing = 2, full = 4 };

struct PullOrder {
  std::span<const std::uint32_t> agenda;  ///< The buckets to pull, in increasing order.
  std::span<const std::uint32_t> place;   ///< By bucket: its index among the sources plus 1, or 0.
  const simd::Bits* parcel;               ///< The sources from another rank, or null for the slab.
  std::span<std::uint8_t> flags;          ///< The device sets `growing` and `full`.
  Layer& layer;
  const Control& control;
};

class PullDevice : public Interface {
 public:
  /// From now on the sources are these buckets of the last layer's bitmap.
  virtual void open_slab(BucketRange slab) = 0;

  /// Copies buckets of the slab to the host, for another rank.
  virtual void copy_sources(std::span<const std::uint32_t> buckets, simd::Bits* out) = 0;

  /// Adds the states that it finds to the new layer's bitmaps, and to the layer.
  virtual void pull(const PullOrder& order) = 0;
};

}  // namespace libgroup::detail::bfs
