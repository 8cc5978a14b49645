// Lays the elements of H out in a bucket: h = k u is place k of line u, for k in K and u in a right
// transversal of K. Multiplying on the right by an element, u h = k' u' takes line u to line u'
// and place k to place k k'. So one row of (u', k'), and |K| fixed maps, describe it. A K of more
// than 64 elements is cyclic and in the order of a generator's powers, so its maps are rotations.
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
  std::vector<std::uint32_t> leaders{};  ///< Each line's u. If empty, they are the least.
};

/// Reads what `BucketLayout::describe` wrote.
LimbChoice read_limb_choice(RecordReader& in, const Ranker& group);

/// How a symmetry moves the elements of H: (k u)^c = k^c k' u'.
struct Conjugation {
  std::vector<simd::Slot> row;             ///< Of (u', k'). Empty if it centralises H.
  std::vector<simd::BitPermutation> maps;  ///< Map k' has k^c k' at k. Empty likewise.

  [[nodiscard]] std::size_t apply(std::size_t slot) const {
    if (row.empty()) return slot;
    const simd::Slot entry = row[slot >> 6U];
    return (entry & ~63U) | maps[entry & 63U][slot & 63U];
  }
};

class BucketLayout {
 public:
  /// Keeps a reference to `group`.
  BucketLayout(const Ranker& group, const LimbChoice& choice);

  /// Appends the choice in a form that does not depend on the chain's representatives.
  void describe(Record& record) const;

  [[nodiscard]] std::size_t lines() const { return leaders_.size(); }
  [[nodiscard]] std::size_t width() const { return width_; }

  /// Map k' has k k' at k. There are none for rotations.
  [[nodiscard]] const std::vector<simd::BitPermutation>& maps() const { return maps_; }

  [[nodiscard]] std::uint32_t rank(std::size_t slot) const { return rank_of_[slot]; }

  /// A slot is the number of an element's bit, if each line takes whole limbs.
  [[nodiscard]] std::uint32_t slot(std::uint32_t rank) const { return slot_of_[rank]; }

  /// A row has an entry for each line, or two if the maps are rotations.
  [[nodiscard]] std::size_t row_length() const { return maps_.empty() ? 2 * lines() : lines(); }

  /// The slot of an element times the element of the row, if the maps are rotations,
  [[nodiscard]] std::size_t rotate(std::uint32_t slot, const simd::Slot* row) const {
    const simd::Slot* const entry = row + 2 * std::size_t{slot / stride_};
    const std::size_t place = entry[1] + slot % stride_;
    return std::size_t{entry[0]} * stride_ + (place >= width_ ? place - width_ : place);
  }

  /// and if they are not.
  [[nodiscard]] simd::Slot multiply(std::size_t slot, const simd::Slot* row) const {
    const simd::Slot entry = row[slot >> 6U];
    return static_cast<simd::Slot>((entry & ~63U) | maps_[entry & 63U][slot & 63U]);
  }

  /// The rows of the elements of these ranks, one after another.
  [[nodiscard]] Buffer<simd::Slot> rows(std::span<const std::uint32_t> ranks,
                                        const Budget& budget) const;

  /// Writes the row of a product. The first may be a conjugation's, whose maps it then needs.
  void compose(const simd::Slot* first, const simd::Slot* second, simd::Slot* out) const;

  /// Requires a permutation that normalises H and K, and maps that are no rotations.
  [[nodiscard]] Conjugation conjugation(const Perm& conjugator) const;

 private:
  using RowCache = std::vector<std::vector<simd::Slot>>;  // by rank

  void put(std::size_t slot, std::size_t line, simd::Slot* row) const;
  const std::vector<simd::Slot>& cached_row(std::uint32_t rank, RowCache& cache) const;

  const Ranker& group_;
  std::size_t width_;
  std::uint32_t stride_;                // of the lines, in bits
  std::vector<BaseImages> leaders_;     // u, by line
  std::vector<std::uint32_t> slot_of_;  // by rank
  std::vector<std::uint32_t> rank_of_;
  std::vector<simd::BitPermutation> maps_;
};

}  // namespace libgroup::detail::space::cover
