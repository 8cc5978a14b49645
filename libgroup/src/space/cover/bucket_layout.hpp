// Lays the elements of H out in a bucket: h = k u is bit k of limb u, for k in K and u in a right
// transversal of K. Multiplying on the right by an element, u h = k' u' takes limb u to limb u'
// and bit k to bit k k'. So one row of (u', k'), and |K| fixed bit maps, describe it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "simd/simd.hpp"
#include "space/cover/ranker.hpp"
#include "support/budget.hpp"
#include "support/record.hpp"

namespace libgroup::detail::space::cover {

/// Ranks in H, the identity first in each.
struct LimbChoice {
  std::vector<std::uint32_t> subgroup;   ///< K.
  std::vector<std::uint32_t> leaders{};  ///< Each limb's u. If empty, they are the least.
};

/// Reads what `BucketLayout::describe` wrote.
LimbChoice read_limb_choice(RecordReader& in, const Ranker& group);

class BucketLayout {
 public:
  /// Keeps a reference to `group`.
  BucketLayout(const Ranker& group, const LimbChoice& choice);

  /// Appends the choice in a form that does not depend on the chain's representatives.
  void describe(Record& record) const;

  [[nodiscard]] std::size_t limbs() const { return leaders_.size(); }

  /// Map k' has k k' at k.
  [[nodiscard]] const std::vector<simd::BitPermutation>& maps() const { return maps_; }

  [[nodiscard]] std::uint32_t rank(simd::Slot slot) const { return rank_of_[slot]; }

  [[nodiscard]] simd::Slot slot(std::uint32_t rank) const { return slot_of_[rank]; }

  /// The slot of an element times the element of the row.
  [[nodiscard]] simd::Slot multiply(simd::Slot slot, const simd::Slot* row) const {
    const simd::Slot entry = row[slot >> 6U];
    return static_cast<simd::Slot>((entry & ~63U) | maps_[entry & 63U][slot & 63U]);
  }

  /// The rows of the elements of these ranks, one after another.
  [[nodiscard]] Buffer<simd::Slot> rows(std::span<const std::uint32_t> ranks,
                                        const Budget& budget) const;

 private:
  using RowCache = std::vector<std::vector<simd::Slot>>;  // by rank

  void compose(const simd::Slot* first, const simd::Slot* second, simd::Slot* out) const;
  const std::vector<simd::Slot>& cached_row(std::uint32_t rank, RowCache& cache) const;

  const Ranker& group_;
  std::vector<BaseImages> leaders_;  // u, by limb
  std::vector<simd::Slot> slot_of_;  // by rank
  std::vector<std::uint32_t> rank_of_;
  std::vector<simd::BitPermutation> maps_;
};

}  // namespace libgroup::detail::space::cover
