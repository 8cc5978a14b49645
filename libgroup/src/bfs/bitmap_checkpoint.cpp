// How a BitmapSearch is saved, and restored on any number of ranks.
//
// A part's payload is a byte of flags for each bucket of its share, and then each bitmap of the
// share.

#include <algorithm>

#include "bfs/bitmap_search.hpp"

namespace libgroup::detail::bfs {

void BitmapSearch::save(const PartOpener& open) {
  if (puller_ && !under_way_ && !pushers_.empty() && frontier_->is_listed())
    puller_->start_from(frontier_->states());
  const space::Tally partial = under_way_ ? next_->tally() : space::Tally{};
  Record record{share_.first, share_.last,    depth_,       under_way_ ? 1U : 0U,
                found_,       partial.states, partial.fixed};
  put_list(record, frontier_->lowest());
  put_list(record, under_way_ ? next_->lowest() : Record{});
  put_list(record, puller_ ? puller_->cursor() : Record{});

  const std::size_t bucket_bytes = shape_.limbs * sizeof(simd::Bits);
  SealedWriter& out = open(record, share_.size() * (1 + depths_.bitmaps().size() * bucket_bytes));
  std::vector<std::uint8_t> no_flags(puller_ ? 0 : share_.size());
  out.append(std::as_bytes(puller_ ? puller_->flags() : no_flags));
  std::vector<simd::Bits> spare(chunk_buckets(shape_) * shape_.limbs);
  for (Bitmap& bitmap : depths_.bitmaps()) {
    for (std::size_t i = 0; i * chunk_buckets(shape_) < share_.size(); ++i) {
      const BucketRange chunk = share_.part(i, chunk_buckets(shape_));
      out.append(
          std::as_bytes(std::span{bitmap.load(chunk, spare.data()), chunk.size() * shape_.limbs}));
    }
  }
}

void BitmapSearch::restore(std::span<const SealedReader> parts) {
  frontier_->clear(0);
  next_->clear(0);
  for (const SealedReader& part : parts) restore_part(part);
}

void BitmapSearch::restore_part(const SealedReader& part) {
  RecordReader in{part.record()};
  const BucketRange saved{in.number(), in.number()};
  depth_ = in.number();
  under_way_ = in.number() != 0;
  found_ = in.number();
  const space::Tally partial{in.number(), in.number()};
  // Each state that is kept goes to the rank that now owns it, and the counts to the first.
  const auto own_states = [&] {
    std::vector<space::State> states = in.list();
    if (part.version() == 1) {  // Its slots have 16 bits.
      for (space::State& state : states) state = space::make_state(state >> 16U, state & 0xFFFFU);
    }
    std::erase_if(states,
                  [&](space::State state) { return !share_.contains(space::bucket_of(state)); });
    return states;
  };
  frontier_->adopt({}, own_states());
  next_->adopt(placement_.rank() == 0 ? partial : space::Tally{}, own_states());
  if (puller_) puller_->resume_at(in.list());
  depths_.begin_layer(depth_ + (under_way_ ? 1 : 0));

  const BucketRange both{std::max(saved.first, share_.first), std::min(saved.last, share_.last)};
  if (both.first >= both.last) return;
  if (puller_) {
    part.read(
        both.first - saved.first,
        std::as_writable_bytes(puller_->flags().subspan(both.first - share_.first, both.size())),
        budget_);
  }
  const std::size_t bucket_bytes = shape_.limbs * sizeof(simd::Bits);
  const std::size_t at_once = placement_.on_disk() ? 4 * chunk_buckets(shape_) : both.size();
  std::vector<simd::Bits> spare(placement_.on_disk() ? at_once * shape_.limbs : 0);
  std::uint64_t start = saved.size();
  for (Bitmap& bitmap : depths_.bitmaps()) {
    for (std::size_t i = 0; i * at_once < both.size(); ++i) {
      const BucketRange chunk = both.part(i, at_once);
      simd::Bits* const limbs = placement_.on_disk() ? spare.data() : bitmap.load(chunk, nullptr);
      part.read(start + (chunk.first - saved.first) * bucket_bytes,
                std::as_writable_bytes(std::span{limbs, chunk.size() * shape_.limbs}), budget_);
      bitmap.store(chunk, limbs);
    }
    start += saved.size() * bucket_bytes;
  }
}

}  // namespace libgroup::detail::bfs
