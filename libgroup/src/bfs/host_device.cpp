#include "bfs/host_device.hpp"

#include <algorithm>
#include <vector>

#include "support/parallel.hpp"

namespace libgroup::detail::bfs {
namespace {

// The kernels' scratch, and then a bucket with a cache line to spare.
std::size_t work_limbs(const space::Shape& shape) { return simd::scratch_limbs + shape.limbs + 16; }

class HostDevice final : public PullDevice {
 public:
  HostDevice(const space::BucketSpace& space, const DepthMap& depths, const Placement& placement,
             const simd::SimdOps& simd, const Budget& budget)
      : space_(space),
        depths_(depths),
        placement_(placement),
        simd_(simd),
        budget_(budget),
        shape_(space.shape()),
        first_(placement.share(shape_).first),
        window_(placement.on_disk() ? placement.slab_buckets(shape_) * shape_.limbs : 0),
        spares_(static_cast<std::size_t>(budget.threads())),
        full_(space.full_bucket()) {
    while (work_.size() < spares_.size()) work_.emplace_back(work_limbs(shape_));
  }

  void open_slab(BucketRange slab) override {
    slab_ = slab;
    slab_limbs_ = nullptr;
  }

  void copy_sources(std::span<const std::uint32_t> buckets, simd::Bits* out) override {
    if (buckets.empty()) return;
    const simd::Bits* const slab = load_slab();
    const std::size_t limbs = shape_.limbs;
    parallel_ranges(budget_, buckets.size(), 1 + 32768 / limbs, [&](auto i, auto end, auto) {
      for (; i < end; ++i)
        std::copy_n(slab + (buckets[i] - slab_.first) * limbs, limbs, out + i * limbs);
    });
  }

  // A thread takes a run of buckets at a time. On disk, a run lies within a chunk.
  void pull(const PullOrder& order) override {
    std::span<const std::uint32_t> agenda = order.agenda;
    const simd::Bits* const window = order.parcel != nullptr ? order.parcel : load_slab();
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
    parallel_ranges(budget_, runs.size(), 1,
                    [&](std::size_t i, std::size_t end, std::size_t thread) {
                      if (i < end) pull_run(runs[i], window, order, thread);
                      if (thread == 0) order.control.tick(order.layer.size());
                    });
  }

 private:
  const simd::Bits* load_slab() {
    if (slab_limbs_ != nullptr) return slab_limbs_;
    if (!placement_.on_disk()) return slab_limbs_ = depths_.other().memory();
    parallel_ranges(budget_, slab_.size(), 8 * chunk_buckets(shape_),
                    [&](std::size_t begin, std::size_t end, auto) {
                      depths_.other().load({slab_.first + begin, slab_.first + end},
                                           &window_[begin * shape_.limbs]);
                    });
    return slab_limbs_ = window_.data();
  }

  void pull_run(std::span<const std::uint32_t> run, const simd::Bits* window,
                const PullOrder& order, std::size_t thread) {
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
    context.place = order.place.data();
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
      if (outcome.full) order.flags[bucket - first_] |= full;
      if (outcome.fresh == 0) continue;
      order.flags[bucket - first_] |= growing;
      changed = true;
      for (simd::Bits* const record : records)
        simd_.unite(record + offset, record + offset, seen, limbs);
      if (order.layer.count(space_.tally(bucket, seen, outcome.fresh), space::make_state(bucket, 0),
                            thread)) {
        for_each_state(bucket, {seen, limbs},
                       [&](space::State state) { order.layer.add(state, thread); });
      }
    }
    if (!changed) return;
    depths_.own().store(range, owns);
    for (std::size_t i = 0; i < records.size(); ++i) depths_.records()[i]->store(range, records[i]);
  }

  const space::BucketSpace& space_;
  const DepthMap& depths_;
  const Placement& placement_;
  const simd::SimdOps& simd_;
  const Budget& budget_;
  space::Shape shape_;
  std::size_t first_;  // bucket of the share

  BucketRange slab_;
  const simd::Bits* slab_limbs_ = nullptr;  // null until they are needed
  Buffer<simd::Bits> window_;
  std::vector<std::vector<simd::Bits>> spares_;  // by thread: a chunk of each bitmap
  std::vector<Buffer<simd::Bits>> work_;         // by thread
  std::vector<simd::Bits> full_;
};

}  // namespace

Integer host_device_bytes(const space::Shape& shape, const Placement& placement,
                          const Budget& budget) {
  constexpr std::size_t chunks_per_thread = 4;
  const auto threads = static_cast<std::size_t>(budget.threads());
  const std::size_t chunks = placement.on_disk() ? 1 + chunks_per_thread * threads : 0;
  return Integer{chunks * chunk_buckets(shape) * shape.limbs + threads * work_limbs(shape)} *
         sizeof(simd::Bits);
}

std::unique_ptr<PullDevice> make_host_device(const space::BucketSpace& space,
                                             const DepthMap& depths, const Placement& placement,
                                             const simd::SimdOps& simd, const Budget& budget) {
  return std::make_unique<HostDevice>(space, depths, placement, simd, budget);
}

}  // namespace libgroup::detail::bfs
