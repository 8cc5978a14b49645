#include "bfs/pull.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "support/parallel.hpp"

namespace libgroup::detail::bfs {
namespace {

std::size_t parts_in(std::size_t buckets, std::size_t part) { return (buckets + part - 1) / part; }

std::size_t slab_buckets(const space::Shape& shape, const Placement& placement) {
  const std::size_t share = placement.largest_share(shape);
  if (!placement.on_disk()) return share;
  const std::size_t most =
      chunk_buckets(shape) + placement.window_bytes / (shape.limbs * sizeof(simd::Bits));
  return parts_in(share, parts_in(share, most));
}

// A parcel is some buckets, and then their numbers.
std::size_t parcel_limbs(const space::Shape& shape, const Placement& placement) {
  if (placement.ranks() == 1) return 0;
  const std::size_t most = (std::size_t{1} << 24) / shape.limbs;
  const std::size_t buckets = placement.on_disk()
                                  ? chunk_buckets(shape)
                                  : std::min(most, parts_in(placement.largest_share(shape), 16));
  return buckets * (shape.limbs + 1);
}

// The kernels' scratch, and then a bucket with a cache line to spare.
std::size_t work_limbs(const space::Shape& shape) { return simd::scratch_limbs + shape.limbs + 16; }

}  // namespace

Integer Puller::bytes(const space::Shape& shape, const Placement& placement, const Budget& budget) {
  constexpr std::size_t chunks_per_thread = 4;
  const std::size_t per_own_bucket = 2 + sizeof(std::uint32_t) * (placement.ranks() == 1 ? 2 : 4);
  const std::size_t chunks =
      placement.on_disk() ? 1 + chunks_per_thread * static_cast<std::size_t>(budget.threads()) : 0;
  return Integer{shape.buckets} * sizeof(std::uint32_t) +
         Integer{placement.largest_share(shape)} * per_own_bucket +
         (chunks * chunk_buckets(shape) * shape.limbs + 2 * parcel_limbs(shape, placement) +
          static_cast<std::size_t>(budget.threads()) * work_limbs(shape)) *
             sizeof(simd::Bits);
}

std::size_t Puller::slabs(const space::Shape& shape, const Placement& placement) {
  return parts_in(placement.largest_share(shape), slab_buckets(shape, placement));
}

Puller::Puller(const space::BucketSpace& space, const DepthMap& depths, const Placement& placement,
               const simd::SimdOps& simd, const Budget& budget)
    : space_(space),
      depths_(depths),
      placement_(placement),
      simd_(simd),
      budget_(budget),
      shape_(space.shape()),
      share_(placement.share(shape_)),
      slab_buckets_(slab_buckets(shape_, placement)),
      // About a fifth of a second on two threads. Ranks wait for each other at a pause, so make
      // fewer.
      segment_buckets_(1 + (std::size_t{1} << (placement.ranks() == 1 ? 29U : 32U)) /
                               ((shape_.limbs + 16) * (shape_.steps + 1))),
      flags_(share_.size()),
      due_(share_.size()),
      place_(shape_.buckets),
      window_(placement.on_disk() ? slab_buckets_ * shape_.limbs : 0),
      outgoing_(parcel_limbs(shape_, placement)),
      incoming_(outgoing_.size()),
      spares_(static_cast<std::size_t>(budget.threads())),
      full_(space.full_bucket()) {
  while (work_.size() < spares_.size()) work_.emplace_back(work_limbs(shape_));
  sources_.reserve(slab_buckets_);
  agenda_.reserve(share_.size());
}

void Puller::start_from(std::span<const space::State> frontier) {
  for (std::uint8_t& flag : flags_) flag &= full;
  for (const space::State state : frontier) {
    if (share_.contains(space::bucket_of(state)))
      flags_[space::bucket_of(state) - share_.first] |= grew;
  }
}

void Puller::resume_after(std::span<const space::State> pushed) {
  start_from(pushed);
  sources_.clear();
  for (std::uint32_t bucket = 0; bucket < shape_.buckets; ++bucket) {
    if ((flags_[bucket] & grew) != 0) sources_.push_back(bucket);
  }
  mark_due_buckets(sources_);
  // Any bucket next to them may have grown.
  for (std::size_t i = 0; i < flags_.size(); ++i) flags_[i] = (flags_[i] & full) | due_[i];
}

Record Puller::cursor() const {
  return {std::max(pauses_, skipped_), placement_.ranks(), slab_buckets_, segment_buckets_};
}

void Puller::resume_at(const Record& cursor) {
  skipped_ = cursor.front();
  if (this->cursor() != cursor) skipped_ = 0;
}

void Puller::pause(const Level& level) { level.control.pause(pauses_++ >= skipped_); }

void Puller::mark_due_buckets(std::span<const std::uint32_t> sources) {
  // With so many sources, nearly all are.
  const bool all = placement_.is_whole() && 2 * sources.size() > shape_.buckets && shape_.steps > 2;
  std::ranges::fill(due_, all ? 1 : 0);
  if (all) return;
  parallel_ranges(budget_, sources.size(), 8192, [&](std::size_t begin, std::size_t end, auto) {
    std::vector<std::size_t> dependants;
    for (const std::size_t source : sources.subspan(begin, end - begin)) {
      dependants.clear();
      space_.dependants(source, dependants);
      for (const std::size_t dependant : dependants) {
        if (!share_.contains(dependant)) continue;
        // Reading first spares the threads a fight over cache lines.
        const std::atomic_ref due{due_[dependant - share_.first]};
        if (due.load(std::memory_order_relaxed) == 0) due.store(1, std::memory_order_relaxed);
      }
    }
  });
}

void Puller::list_agenda(std::span<const std::uint32_t> sources) {
  agenda_.clear();
  if (sources.empty()) return;
  mark_due_buckets(sources);
  for (std::size_t i = 0; i < due_.size(); ++i) {
    if (due_[i] != 0 && (flags_[i] & full) == 0)
      agenda_.push_back(static_cast<std::uint32_t>(share_.first + i));
  }
}

void Puller::pull(Layer& layer, const Control& control) {
  for (std::size_t i = 0; i < slabs(shape_, placement_); ++i)
    pull_slab(share_.part(i, slab_buckets_), {layer, control});
  for (std::uint8_t& flag : flags_) flag = (flag & full) | ((flag & growing) != 0 ? grew : 0);
  pauses_ = skipped_ = 0;
}

const simd::Bits* Puller::load_slab() {
  if (slab_limbs_ != nullptr) return slab_limbs_;
  if (!placement_.on_disk()) return slab_limbs_ = depths_.other().memory();
  parallel_ranges(budget_, slab_.size(), 8 * chunk_buckets(shape_),
                  [&](std::size_t begin, std::size_t end, auto) {
                    depths_.other().load({slab_.first + begin, slab_.first + end},
                                         &window_[begin * shape_.limbs]);
                  });
  return slab_limbs_ = window_.data();
}

void Puller::pull_slab(BucketRange slab, const Level& level) {
  slab_ = slab;
  slab_limbs_ = nullptr;
  sources_.clear();
  for (auto bucket = static_cast<std::uint32_t>(slab.first); bucket < slab.last; ++bucket) {
    if ((flags_[bucket - share_.first] & grew) == 0) continue;
    sources_.push_back(bucket);
    place_[bucket] = static_cast<std::uint32_t>(bucket - slab.first + 1);
  }
  list_agenda(sources_);
  std::span<const std::uint32_t> rest = agenda_;
  for (std::size_t i = 0; i < parts_in(placement_.largest_share(shape_), segment_buckets_); ++i) {
    const std::span<const std::uint32_t> segment{
        rest.begin(), std::ranges::lower_bound(rest, share_.part(i, segment_buckets_).last)};
    rest = rest.subspan(segment.size());
    if (is_due() && !segment.empty()) pull_buckets(segment, load_slab(), level);
    pause(level);
  }
  for (const std::uint32_t bucket : sources_) place_[bucket] = 0;
  if (placement_.ranks() == 1) return;

  std::vector<Buckets> wanted(placement_.ranks());
  std::vector<std::size_t> dependants;
  for (const std::uint32_t bucket : sources_) {
    dependants.clear();
    space_.dependants(bucket, dependants);
    for (const std::size_t dependant : dependants) {
      if (share_.contains(dependant)) continue;
      Buckets& list = wanted[dependant / placement_.largest_share(shape_)];
      if (list.empty() || list.back() != bucket) list.push_back(bucket);
    }
  }
  for (std::size_t shift = 1; shift < placement_.ranks(); ++shift) {
    if (is_due())
      pull_remote(wanted[(placement_.rank() + shift) % placement_.ranks()], shift, level);
    pause(level);
  }
}

// Sends `wanted` to the rank so far ahead, and pulls from what the rank so far behind sends.
void Puller::pull_remote(const Buckets& wanted, std::size_t shift, const Level& level) {
  const std::size_t limbs = shape_.limbs;
  const std::size_t ranks = placement_.ranks();
  const std::size_t to = (placement_.rank() + shift) % ranks;
  const std::size_t from = (placement_.rank() + ranks - shift) % ranks;
  for (std::size_t sent = 0; placement_.sum(wanted.size() - sent) > 0;) {
    const std::size_t count = std::min(wanted.size() - sent, outgoing_.size() / (limbs + 1));
    const simd::Bits* const slab = count > 0 ? load_slab() : nullptr;
    parallel_ranges(budget_, count, 1 + 32768 / limbs, [&](std::size_t i, std::size_t end, auto) {
      for (; i < end; ++i) {
        outgoing_[count * limbs + i] = wanted[sent + i];
        std::copy_n(slab + (wanted[sent + i] - slab_.first) * limbs, limbs, &outgoing_[i * limbs]);
      }
    });
    sent += count;
    const std::size_t received =
        placement_.cluster->exchange(to, {outgoing_.data(), count * (limbs + 1)}, from,
                                     {incoming_.data(), incoming_.size()}) /
        (limbs + 1);
    Buckets sources;
    for (std::uint32_t i = 0; i < received; ++i) {
      place_[sources.emplace_back(static_cast<std::uint32_t>(incoming_[received * limbs + i]))] =
          i + 1;
    }
    list_agenda(sources);
    pull_buckets(agenda_, incoming_.data(), level);
    for (const std::uint32_t bucket : sources) place_[bucket] = 0;
  }
}

// A thread takes a run of buckets at a time. On disk, a run lies within a chunk.
void Puller::pull_buckets(std::span<const std::uint32_t> agenda, const simd::Bits* window,
                          const Level& level) {
  // Neighbours by the early steps lie close, so a long run finds them in its own core's cache.
  const std::size_t least = 1 + 100000 / ((shape_.limbs + 16) * (shape_.steps + 1));
  const auto grain = [&] {
    return std::clamp(agenda.size() / (4 * spares_.size()), least, 256 * least);
  };
  std::vector<std::span<const std::uint32_t>> runs;
  for (; !agenda.empty(); agenda = agenda.subspan(runs.back().size())) {
    runs.push_back(
        placement_.on_disk()
            ? std::span{agenda.begin(),
                        std::ranges::lower_bound(agenda, agenda.front() + chunk_buckets(shape_))}
            : agenda.first(std::min(grain(), agenda.size())));
  }
  parallel_ranges(budget_, runs.size(), 1, [&](std::size_t i, std::size_t end, std::size_t thread) {
    if (i < end) pull_run(runs[i], window, level.layer, thread);
    if (thread == 0) level.control.tick(level.layer.size());
  });
}

void Puller::pull_run(std::span<const std::uint32_t> run, const simd::Bits* window, Layer& layer,
                      std::size_t thread) {
  const std::size_t limbs = shape_.limbs;
  const BucketRange range{run.front(), std::size_t{run.back()} + 1};
  const std::size_t spare_limbs = placement_.on_disk() ? chunk_buckets(shape_) * limbs : 0;
  std::vector<simd::Bits>& spare = spares_[thread];
  spare.resize((2 + depths_.records().size()) * spare_limbs);
  simd::Bits* const owns = depths_.own().load(range, spare.data());
  const simd::Bits* others = owns;
  if (&depths_.own() != &depths_.other()) {
    const bool in_slab =
        slab_limbs_ != nullptr && slab_.contains(range.first) && slab_.contains(run.back());
    others = in_slab ? slab_limbs_ + (range.first - slab_.first) * limbs
                     : depths_.other().load(range, spare.data() + spare_limbs);
  }
  std::vector<simd::Bits*> records;
  for (Bitmap* const bitmap : depths_.records())
    records.push_back(bitmap->load(range, spare.data() + (2 + records.size()) * spare_limbs));

  simd::Bits* const seen = work_[thread].data() + simd::scratch_limbs;
  space::PullContext context;
  context.window = window;
  context.place = place_.data();
  context.limbs = limbs;
  context.seen = seen;
  context.scratch = work_[thread].data();
  context.open.resize(limbs);
  bool changed = false;
  for (std::size_t i = 0; i < run.size(); ++i) {
    const std::size_t bucket = run[i];
    const std::size_t offset = (bucket - range.first) * limbs;
    context.next_bucket = run[std::min(i + 1, run.size() - 1)];
    const std::size_t next_offset = (context.next_bucket - range.first) * limbs;
    context.ahead.assign(1, owns + next_offset);
    if (owns != others) context.ahead.push_back(others + next_offset);
    simd_.unite(seen, owns + offset, others + offset, limbs);
    space_.pull(bucket, context);
    const simd::Outcome outcome =
        simd_.commit(seen, owns + offset, others + offset, limbs, full_.data());
    if (outcome.full) flags_[bucket - share_.first] |= full;
    if (outcome.fresh == 0) continue;
    flags_[bucket - share_.first] |= growing;
    changed = true;
    for (simd::Bits* const record : records)
      simd_.unite(record + offset, record + offset, seen, limbs);
    if (layer.count(space_.tally(bucket, seen, outcome.fresh), space::make_state(bucket, 0),
                    thread)) {
      for_each_state(bucket, {seen, limbs}, [&](space::State state) { layer.add(state, thread); });
    }
  }
  if (!changed) return;
  depths_.own().store(range, owns);
  for (std::size_t i = 0; i < records.size(); ++i) depths_.records()[i]->store(range, records[i]);
}

}  // namespace libgroup::detail::bfs
