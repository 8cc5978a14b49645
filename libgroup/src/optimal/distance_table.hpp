// God's algorithm as a table: the distance of every state of a space.
//
// Where steps can be undone, neighbours differ by at most 1, so two bits of each distance tell
// which way is down. On a directed graph all bits are kept. The bits of 64 states lie side by side,
// so a look-up touches one cache line. Under symmetries only one bucket of each class has entries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "space/space.hpp"
#include "support/budget.hpp"
#include "support/buffer.hpp"

namespace libgroup::detail::optimal {

class DistanceTable {
 public:
  /// The most memory that building one takes, beside the space's own.
  static Integer bytes_to_build(const space::Shape& shape, const Budget& budget);

  /// By breadth-first search.
  DistanceTable(std::unique_ptr<space::Space> space, const simd::SimdOps& simd,
                const Budget& budget);

  /// From stored `limbs()`.
  DistanceTable(std::unique_ptr<space::Space> space, Buffer<simd::Bits> limbs);

  [[nodiscard]] const space::Space& space() const { return *space_; }
  [[nodiscard]] std::span<const simd::Bits> limbs() const { return {limbs_.data(), limbs_.size()}; }

  void prefetch(space::State state) const {
    __builtin_prefetch(&limbs_[shape_.limb_of(state) * bitmaps_]);
  }

  /// The distance of a state, given that of one from which a step leads to it.
  [[nodiscard]] std::uint32_t distance_after(std::uint32_t before, space::State state) const {
    const simd::Bits* const limbs = &limbs_[shape_.limb_of(state) * bitmaps_];
    const unsigned bit = state & 63U;
    auto low = static_cast<std::uint32_t>((limbs[0] >> bit & 1U) | (limbs[1] >> bit & 1U) << 1U);
    if (!shape_.directed) return before - 1 + ((low - before + 1) & 3U);
    for (std::size_t i = 2; i < bitmaps_; ++i)
      low |= static_cast<std::uint32_t>(limbs[i] >> bit & 1U) << i;
    return low;
  }

  /// By a walk down to the root.
  [[nodiscard]] std::uint32_t distance(space::State state) const;

 private:
  std::unique_ptr<space::Space> space_;
  space::Shape shape_;
  std::size_t bitmaps_ = 2;
  Buffer<simd::Bits> limbs_;
};

}  // namespace libgroup::detail::optimal
