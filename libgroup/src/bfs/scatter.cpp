#include "bfs/scatter.hpp"

#include <algorithm>
#include <atomic>
#include <functional>

#include "support/parallel.hpp"

namespace libgroup::detail::bfs {
namespace {

// The buckets that are expanded between two exchanges.
std::size_t round_buckets(const space::Shape& shape, const Placement& placement) {
  const std::size_t chunk = chunk_buckets(shape);
  return placement.ranks() == 1 ? chunk : std::min(chunk, 1 + 16 / (shape.steps + 1));
}

std::size_t most_sent(const space::Shape& shape, const Placement& placement) {
  if (placement.ranks() == 1) return 0;
  return round_buckets(shape, placement) * shape.limbs * 64 * shape.steps;
}

}  // namespace

Integer Scatterer::bytes(const space::Shape& shape, const Placement& placement) {
  constexpr std::size_t chunks = 4;
  return (placement.on_disk() ? 0 : placement.bitmap_bytes(shape)) +
         Integer{chunks * chunk_buckets(shape) * shape.limbs + 3 * most_sent(shape, placement)} * 8;
}

Scatterer::Scatterer(const space::Space& space, const DepthMap& depths, const Placement& placement,
                     const simd::SimdOps& simd, const Budget& budget)
    : space_(space),
      depths_(depths),
      placement_(placement),
      simd_(simd),
      budget_(budget),
      shape_(space.shape()),
      share_(placement.share(shape_)),
      slab_buckets_(placement.slab_buckets(shape_)),
      pushed_(shape_, placement),
      marks_(slab_buckets_ * shape_.limbs),
      frontier_(chunk_buckets(shape_) * shape_.limbs),
      spare_(frontier_.size()),
      outboxes_(static_cast<std::size_t>(budget.threads()), std::vector<States>(placement.ranks())),
      incoming_(most_sent(shape_, placement)) {}

void Scatterer::push(Layer& layer, const Control& control) {
  const std::size_t slabs = placement_.slabs(shape_);
  const std::size_t round = round_buckets(shape_, placement_);
  for (std::size_t slab = 0; slab < slabs; ++slab) {
    for (std::size_t i = 0; i < parts_in(placement_.largest_share(shape_), round); ++i) {
      take_frontier(share_.part(i, round), slab + 1 == slabs);
      expand(share_.part(i, round), slab);
      exchange(slab);
      control.tick(layer.size());
      control.pause(false);
    }
    merge(share_.part(slab, slab_buckets_), layer);
    control.pause(true);
  }
}

void Scatterer::take_frontier(BucketRange buckets, bool for_good) {
  if (buckets.size() == 0) return;
  const simd::Bits* const reached = depths_.other().load(buckets, frontier_.data());
  simd::Bits* const pushed = pushed_.load(buckets, spare_.data());
  simd::Bits any = 0;
  for (std::size_t u = 0; u < buckets.size() * shape_.limbs; ++u)
    any |= frontier_[u] = reached[u] & ~pushed[u];
  if (!for_good || any == 0) return;
  simd_.unite(pushed, pushed, frontier_.data(), buckets.size() * shape_.limbs);
  pushed_.store(buckets, pushed);
}

void Scatterer::expand(BucketRange buckets, std::size_t slab) {
  const std::size_t share = placement_.largest_share(shape_);
  const std::size_t rank = placement_.rank();
  const std::size_t limbs = shape_.limbs;
  const std::size_t grain = 1 + 1024 / (shape_.steps + 1);
  parallel_ranges(budget_, buckets.size() * limbs, grain, [&](auto u, auto end, auto thread) {
    States states;
    for (; u < end; ++u) {
      if (frontier_[u] == 0) continue;
      for_each_state(buckets.first + u / limbs, {&frontier_[u], 1},
                     [&](space::State state) { states.push_back(state + u % limbs * 64); });
    }
    States neighbours(states.size() * shape_.steps);
    neighbours.resize(space_.expand(states, neighbours.data()));
    for (const space::State state : neighbours) {
      const std::size_t owner = space::bucket_of(state) / share;
      if (space::bucket_of(state) - owner * share - slab * slab_buckets_ >= slab_buckets_) continue;
      owner == rank ? mark(state, slab) : outboxes_[thread][owner].push_back(state);
    }
  });
}

void Scatterer::exchange(std::size_t slab) {
  const std::size_t ranks = placement_.ranks();
  for (std::size_t shift = 1; shift < ranks; ++shift) {
    const std::size_t to = (placement_.rank() + shift) % ranks;
    States outgoing;
    for (std::vector<States>& outbox : outboxes_) {
      outgoing.insert(outgoing.end(), outbox[to].begin(), outbox[to].end());
      States{}.swap(outbox[to]);
    }
    const std::size_t received =
        placement_.cluster->exchange(to, outgoing, (placement_.rank() + ranks - shift) % ranks,
                                     {incoming_.data(), incoming_.size()});
    parallel_ranges(budget_, received, 16384, [&](std::size_t i, std::size_t end, auto) {
      for (; i < end; ++i) mark(incoming_[i], slab);
    });
  }
}

void Scatterer::mark(space::State state, std::size_t slab) {
  const std::size_t first = share_.first + slab * slab_buckets_;
  const std::atomic_ref limb{marks_[shape_.limb_of(state) - first * shape_.limbs]};
  limb.fetch_or(simd::Bits{1} << (state & 63U), std::memory_order_relaxed);
}

// Leaves the marks clear.
void Scatterer::merge(BucketRange slab, Layer& layer) {
  const std::size_t limbs = shape_.limbs;
  for (std::size_t i = 0; i < parts_in(slab.size(), chunk_buckets(shape_)); ++i) {
    const BucketRange chunk = slab.part(i, chunk_buckets(shape_));
    const std::span marks{&marks_[(chunk.first - slab.first) * limbs], chunk.size() * limbs};
    if (std::ranges::all_of(marks, std::logical_not{})) continue;
    simd::Bits* const own = depths_.own().load(chunk, frontier_.data());
    const simd::Bits* const other = depths_.other().load(chunk, spare_.data());
    for (std::size_t bucket = chunk.first, u = 0; bucket < chunk.last; ++bucket, u += limbs) {
      // Whether a bucket is full does not matter here, so any mask will do.
      const std::uint64_t fresh = simd_.commit(&marks[u], own + u, other + u, limbs, other).fresh;
      if (fresh > 0 && layer.count({fresh, fresh}, space::make_state(bucket, 0), 0))
        for_each_state(bucket, marks.subspan(u, limbs),
                       [&](space::State state) { layer.add(state, 0); });
    }
    depths_.own().store(chunk, own);
    for (Bitmap* const bitmap : depths_.records()) {
      simd::Bits* const record = bitmap->load(chunk, spare_.data());
      simd_.unite(record, record, marks.data(), marks.size());
      bitmap->store(chunk, record);
    }
    std::ranges::fill(marks, 0);
  }
}

}  // namespace libgroup::detail::bfs
