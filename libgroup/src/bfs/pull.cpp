#include "bfs/pull.hpp"

#include <algorithm>

#include <atomic>
#include <utility>

#include "space/cost.hpp"
#include "support/parallel.hpp"

namespace libgroup::detail::bfs {
namespace {

// A parcel is some buckets, and then their numbers.
std::size_t parcel_limbs(const space::Shape& shape, const Placement& placement) {
  if (placement.ranks() == 1) return 0;
  const std::size_t most = (std::size_t{1} << 24) / shape.limbs;
  const std::size_t buckets = placement.on_disk()
                                  ? chunk_buckets(shape)
                                  : std::min(most, parts_in(placement.largest_share(shape), 16));
  return buckets * (shape.limbs + 1);
}

}  // namespace

Integer Puller::bytes(const space::Shape& shape, const Placement& placement) {
  const std::size_t per_own_bucket = 2 + sizeof(std::uint32_t) * (placement.ranks() == 1 ? 2 : 4);
  return Integer{shape.buckets} * sizeof(std::uint32_t) +
         Integer{placement.largest_share(shape)} * per_own_bucket +
         2 * parcel_limbs(shape, placement) * sizeof(simd::Bits);
}

Puller::Puller(const space::BucketSpace& space, std::unique_ptr<PullDevice> device,
               const Placement& placement, const Budget& budget)
    : space_(space),
      device_(std::move(device)),
      placement_(placement),
      budget_(budget),
      shape_(space.shape()),
      share_(placement.share(shape_)),
      slab_buckets_(placement.slab_buckets(shape_)),
      // About a fifth of a second on two threads. Ranks wait for each other at a pause, so make
      // fewer.
      segment_buckets_(1 + (std::size_t{1} << (placement.ranks() == 1 ? 29U : 32U)) /
                               ((shape_.limbs + 16) * (shape_.steps + 1))),
      flags_(share_.size()),
      due_(share_.size()),
      place_(shape_.buckets),

      outgoing_(parcel_limbs(shape_, placement)),
      incoming_(outgoing_.size()) {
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

bool Puller::takes_over(std::span<const space::State> frontier) {
  namespace cost = space::cost;
  const auto steps = static_cast<double>(shape_.steps);
  const double left = cost::pushed_neighbour * steps * static_cast<double>(frontier.size()) -
                      cost::bucket_flags * static_cast<double>(shape_.buckets);
  const double each = steps * cost::lone_bucket(shape_.limbs);
  if (left < each) return false;
  start_from(frontier);
  const auto sources =
      std::ranges::count_if(flags_, [](std::uint8_t flag) { return (flag & grew) != 0; });
  return static_cast<double>(sources) * each < left;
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
  for (std::size_t i = 0; i < placement_.slabs(shape_); ++i)
    pull_slab(share_.part(i, slab_buckets_), {layer, control});
  for (std::uint8_t& flag : flags_) flag = (flag & full) | ((flag & growing) != 0 ? grew : 0);
  pauses_ = skipped_ = 0;
}

void Puller::pull_slab(BucketRange slab, const Level& level) {
  device_->open_slab(slab);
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
    if (is_due() && !segment.empty())
      device_->pull({segment, place_, nullptr, flags_, level.layer, level.control});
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
    const auto parcel = std::span{wanted}.subspan(sent, count);
    device_->copy_sources(parcel, outgoing_.data());
    std::ranges::copy(parcel, outgoing_.data() + count * limbs);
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
    device_->pull({agenda_, place_, incoming_.data(), flags_, level.layer, level.control});
    for (const std::uint32_t bucket : sources) place_[bucket] = 0;
  }
}

}  // namespace libgroup::detail::bfs
