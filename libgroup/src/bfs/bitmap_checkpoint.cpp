// How a BitmapSearch is saved, and restored on any number of ranks.
//
// A part's payload is a byte of flags for each block of its share, and then each bitmap of the
// share.

#include <algorithm>

#include "bfs/bitmap_search.hpp"

namespace libgroup::detail {

void BitmapSearch::save(const PartOpener& open) {
  if (puller_ && !under_way_ && !pushers_.empty() && frontier_->is_listed())
    puller_->start_from(frontier_->states());
  const Tally partial = under_way_ ? next_->tally() : Tally{};
  Record record{share_.first, share_.last,    depth_,       under_way_ ? 1U : 0U,
                found_,       partial.states, partial.fixed};
  put_list(record, frontier_->lowest());
  put_list(record, under_way_ ? next_->lowest() : Record{});
  put_list(record, puller_ ? puller_->cursor() : Record{});

  const std::size_t block_bytes = shape_.words * sizeof(Bits);
  SealedWriter& out = open(record, share_.size() * (1 + depths_.planes().size() * block_bytes));
  std::vector<std::uint8_t> no_flags(puller_ ? 0 : share_.size());
  out.append(std::as_bytes(puller_ ? puller_->flags() : no_flags));
  std::vector<Bits> spare(chunk_blocks(shape_) * shape_.words);
  for (Plane& plane : depths_.planes()) {
    for (std::size_t i = 0; i * chunk_blocks(shape_) < share_.size(); ++i) {
      const BlockRange chunk = share_.part(i, chunk_blocks(shape_));
      out.append(
          std::as_bytes(std::span{plane.load(chunk, spare.data()), chunk.size() * shape_.words}));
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
  const BlockRange saved{in.number(), in.number()};
  depth_ = in.number();
  under_way_ = in.number() != 0;
  found_ = in.number();
  const Tally partial{in.number(), in.number()};
  // Each state that is kept goes to the rank that now owns it, and the counts to the first.
  const auto own_states = [&] {
    std::vector<State> states = in.list();
    std::erase_if(states, [&](State state) { return !share_.contains(block_of(state)); });
    return states;
  };
  frontier_->adopt({}, own_states());
  next_->adopt(placement_.rank() == 0 ? partial : Tally{}, own_states());
  if (puller_) puller_->resume_at(in.list());
  depths_.begin_layer(depth_ + (under_way_ ? 1 : 0));

  const BlockRange both{std::max(saved.first, share_.first), std::min(saved.last, share_.last)};
  if (both.first >= both.last) return;
  if (puller_) {
    part.read(
        both.first - saved.first,
        std::as_writable_bytes(puller_->flags().subspan(both.first - share_.first, both.size())),
        budget_);
  }
  const std::size_t block_bytes = shape_.words * sizeof(Bits);
  const std::size_t at_once = placement_.on_disk() ? 4 * chunk_blocks(shape_) : both.size();
  std::vector<Bits> spare(placement_.on_disk() ? at_once * shape_.words : 0);
  std::uint64_t start = saved.size();
  for (Plane& plane : depths_.planes()) {
    for (std::size_t i = 0; i * at_once < both.size(); ++i) {
      const BlockRange chunk = both.part(i, at_once);
      Bits* const words = placement_.on_disk() ? spare.data() : plane.load(chunk, nullptr);
      part.read(start + (chunk.first - saved.first) * block_bytes,
                std::as_writable_bytes(std::span{words, chunk.size() * shape_.words}), budget_);
      plane.store(chunk, words);
    }
    start += saved.size() * block_bytes;
  }
}

}  // namespace libgroup::detail
