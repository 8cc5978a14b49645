// The three kinds of line that a cover's buckets can have. Each turns an element a h of A x H into
// a bucket of its vertex and a bit, follows an edge, and hands a bucket's sources to its kernel.
#pragma once

#include <numeric>
#include <utility>
#include <vector>

#include "space/cover/bucket_graph.hpp"
#include "space/cover/bucket_layout.hpp"
#include "space/cover/gather.hpp"

namespace libgroup::detail::space::cover {

/// What the lines are made from. They keep references to all of it.
struct LineParts {
  const BucketLayout& foot;    ///< Of H.
  const BucketLayout& factor;  ///< Of A.
  const SymmetryGroup& symmetries;
  const Shape& shape;
  const simd::SimdOps& simd;
  const Budget& budget;
};

/// What limbs and rotations share: A is trivial, so a vertex has one bucket.
class BitLines {
 public:
  explicit BitLines(const LineParts& parts)
      : foot_(parts.foot), shape_(parts.shape), simd_(parts.simd) {}

  [[nodiscard]] static std::size_t vertex(std::size_t bucket) { return bucket; }
  [[nodiscard]] static std::size_t symmetry(BucketGraph::Edge edge) { return edge.turn; }
  [[nodiscard]] static std::size_t line_slots() { return 64; }
  [[nodiscard]] static std::size_t neighbour(std::size_t /*bucket*/, BucketGraph::Edge edge) {
    return edge.vertex;
  }
  [[nodiscard]] static const simd::Twist* twist(std::size_t /*bucket*/,
                                                BucketGraph::Edge /*edge*/) {
    return nullptr;
  }

  /// The ranks of a and h.
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> ranks(State state) const {
    return {0, foot_.rank(slot_of(state))};
  }
  [[nodiscard]] State state(std::size_t vertex, std::uint32_t /*a*/, std::uint32_t h) const {
    return make_state(vertex, foot_.slot(h));
  }

  [[nodiscard]] std::vector<simd::Bits> full_bucket() const {
    return full_lines(shape_, foot_.lines(), foot_.width(), (foot_.width() + 63) / 64 * 64);
  }

 protected:
  const BucketLayout& foot_;
  const Shape& shape_;
  const simd::SimdOps& simd_;
};

/// K has up to 64 elements, and a line is a limb.
class LimbLines : public BitLines {
 public:
  using BitLines::BitLines;

  [[nodiscard]] Buffer<std::uint8_t> prepare(std::span<const simd::BitPermutation> maps) const {
    return simd_.prepare(maps);
  }
  [[nodiscard]] State follow(State state, BucketGraph::Edge edge, const Conjugation& by,
                             const simd::Slot* row) const {
    return make_state(edge.vertex, foot_.multiply(by.apply(slot_of(state)), row));
  }
  void gather(PullContext& context) const { gather_sources(simd_, shape_, context); }
};

/// K is cyclic, and a line is a string of bits that steps rotate. Symmetries would not.
class CyclicLines : public BitLines {
 public:
  using BitLines::BitLines;

  [[nodiscard]] static Buffer<std::uint8_t> prepare(
      std::span<const simd::BitPermutation> /*maps*/) {
    return {};
  }
  [[nodiscard]] State follow(State state, BucketGraph::Edge edge, const Conjugation& /*by*/,
                             const simd::Slot* row) const {
    return make_state(edge.vertex, foot_.rotate(slot_of(state), row));
  }
  void gather(PullContext& context) const {
    for (const simd::Bits* const bucket : context.ahead) __builtin_prefetch(bucket);
    simd_.gather_rotated(context.line_pass(foot_.lines(), foot_.width()));
  }
};

/// A line has a byte for each element of K. The bits of a byte are a coset of a subgroup of A that
/// has 8 elements, and a vertex has a bucket for each of those cosets.
class ByteLines {
 public:
  explicit ByteLines(const LineParts& parts)
      : foot_(parts.foot),
        factor_(parts.factor),
        shape_(parts.shape),
        simd_(parts.simd),
        fan_(static_cast<std::uint32_t>(factor_.lines())) {
    std::vector<std::uint32_t> all(8 * std::size_t{fan_});
    std::iota(all.begin(), all.end(), 0);
    const Buffer<simd::Slot> rows = factor_.rows(all, parts.budget);
    for (std::size_t s = 0; s < parts.symmetries.size(); ++s) {
      const Conjugation by =
          s == 0 ? Conjugation{} : factor_.conjugation(parts.symmetries.elements()[s].conjugator);
      for (const simd::BitPermutation& map : by.row.empty() ? factor_.maps() : by.maps)
        twists_.emplace_back(map);
      for (std::size_t i = 0; i < rows.size(); ++i)
        factor_rows_.push_back(factor_.multiply(by.apply(i % fan_ * 64), &rows[i - i % fan_]));
    }
    for (std::size_t byte = 0; byte < foot_.lines() * foot_.width(); ++byte)
      slots_.push_back(static_cast<simd::Slot>(byte / foot_.width() * 64 + byte % foot_.width()));
  }

  [[nodiscard]] Buffer<std::uint8_t> prepare(std::span<const simd::BitPermutation> maps) const {
    return simd_.prepare_bytes(maps, foot_.width());
  }

  [[nodiscard]] std::size_t symmetry(BucketGraph::Edge edge) const {
    return edge.turn / (8 * fan_);
  }
  [[nodiscard]] std::size_t line_slots() const { return 8 * foot_.width(); }
  [[nodiscard]] std::size_t vertex(std::size_t bucket) const {
    return static_cast<std::uint32_t>(bucket) / fan_;
  }
  [[nodiscard]] std::size_t neighbour(std::size_t bucket, BucketGraph::Edge edge) const {
    return std::size_t{edge.vertex} * fan_ + (factor_row(edge)[coset(bucket)] >> 6U);
  }
  [[nodiscard]] const simd::Twist* twist(std::size_t bucket, BucketGraph::Edge edge) const {
    return &twists_[8 * symmetry(edge) + (factor_row(edge)[coset(bucket)] & 63U)];
  }

  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> ranks(State state) const {
    return {factor_.rank(factor_slot(state)), foot_.rank(slots_[slot_of(state) / 8])};
  }
  [[nodiscard]] State state(std::size_t vertex, std::uint32_t a, std::uint32_t h) const {
    return join(vertex, factor_.slot(a), foot_.slot(h));
  }

  [[nodiscard]] State follow(State state, BucketGraph::Edge edge, const Conjugation& by,
                             const simd::Slot* row) const {
    const std::size_t bucket = bucket_of(state);
    return join(edge.vertex,
                (factor_row(edge)[coset(bucket)] & ~63U) | twist(bucket, edge)->sources[state % 8],
                foot_.multiply(by.apply(slots_[slot_of(state) / 8]), row));
  }
  void gather(PullContext& context) const {
    simd_.gather_bytes(context.line_pass(foot_.lines(), foot_.width()));
  }

  [[nodiscard]] std::vector<simd::Bits> full_bucket() const {
    return full_lines(shape_, 1, 8 * slots_.size(), 0);
  }

 private:
  [[nodiscard]] std::size_t coset(std::size_t bucket) const {
    return static_cast<std::uint32_t>(bucket) % fan_;
  }
  [[nodiscard]] const simd::Slot* factor_row(BucketGraph::Edge edge) const {
    return &factor_rows_[std::size_t{edge.turn} * fan_];
  }
  [[nodiscard]] std::size_t factor_slot(State state) const {
    return coset(bucket_of(state)) * 64 + state % 8;
  }
  [[nodiscard]] State join(std::size_t vertex, std::size_t a, std::size_t h) const {
    return make_state(vertex * fan_ + a / 64, (h / 64 * foot_.width() + h % 64) * 8 + a % 64);
  }

  const BucketLayout& foot_;
  const BucketLayout& factor_;
  const Shape& shape_;
  const simd::SimdOps& simd_;
  std::uint32_t fan_;                    // the buckets of a vertex
  std::vector<simd::Twist> twists_;      // eight for each symmetry
  std::vector<simd::Slot> factor_rows_;  // by turn
  std::vector<simd::Slot> slots_;        // by byte of a bucket
};

}  // namespace libgroup::detail::space::cover
