#include "bfs/bitmap_search.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>
#include <utility>

#include "bfs/host_device.hpp"
#include "support/parallel.hpp"

namespace libgroup::detail::bfs {
namespace {

// A push costs about as much as pulling 16 limbs, but large lists would rival the bitmaps.
std::size_t list_limit(const space::Shape& shape, const Placement& placement) {
  if (!placement.is_whole() || shape.symmetries > 1 || !shape.expands) return 0;
  const std::size_t limbs = shape.total_limbs();
  return 16 + std::min(limbs / 16, (std::size_t{1} << 16) + limbs / 128);
}

// A table wants the parity of each state, even where its bucket implies it.
space::Shape shape_for(space::Shape shape, const Retention& retention) {
  shape.bipartite = shape.bipartite && !retention.depths;
  return shape;
}

// States that move one at a time need a bit for whether they have.
std::size_t all_bitmaps(const space::Shape& shape, const Retention& retention) {
  return DepthMap::count_bitmaps(shape_for(shape, retention), retention) +
         (shape.moves_limbs ? 0 : 1);
}

}  // namespace

Integer BitmapSearch::bytes(const space::Shape& shape, const Retention& retention,
                            const Placement& placement, const Budget& budget) {
  const Integer wanted = std::min<std::uint64_t>(retention.farthest, shape.states);
  // Two layers, each in parts and then joined.
  const Integer listed = 4 * (list_limit(shape, placement) + wanted * budget.threads());
  const Integer engine = shape.moves_limbs ? Puller::bytes(shape, placement) +
                                                 host_device_bytes(shape, placement, budget)
                         : placement.is_whole() ? Integer{0}
                                                : Scatterer::bytes(shape, placement);
  return placement.bitmap_bytes(shape) * (placement.on_disk() ? 0 : all_bitmaps(shape, retention)) +
         engine + listed * sizeof(space::State);
}

Integer BitmapSearch::disk_bytes(const space::Shape& shape, const Retention& retention,
                                 const Placement& placement) {
  return placement.bitmap_bytes(shape) * (placement.on_disk() ? all_bitmaps(shape, retention) : 0);
}

BitmapSearch::BitmapSearch(const space::Space& space, const Retention& retention,
                           Placement placement, const simd::SimdOps& simd, const Budget& budget)
    : space_(space),
      shape_(shape_for(space.shape(), retention)),
      placement_(std::move(placement)),
      share_(placement_.share(shape_)),
      wanted_(std::min<std::uint64_t>(retention.farthest, shape_.states)),
      budget_(budget),
      depths_(shape_, retention, placement_, budget) {
  if (shape_.moves_limbs) {
    const auto& buckets = dynamic_cast<const space::BucketSpace&>(space);
    puller_.emplace(buckets, make_host_device(buckets, depths_, placement_, simd, budget),
                    placement_, budget);
  } else if (!placement_.is_whole()) {
    scatterer_.emplace(space, depths_, placement_, simd, budget);
  } else {
    pushed_ = Buffer<simd::Bits>{shape_.total_limbs()};
  }
  const auto threads = static_cast<std::size_t>(budget.threads());
  const std::size_t limit = list_limit(shape_, placement_);
  for (std::size_t i = 0; limit > 0 && i < threads; ++i) pushers_.emplace_back(space, depths_, i);
  frontier_ = std::make_unique<Layer>(limit, wanted_, threads);
  next_ = std::make_unique<Layer>(limit, wanted_, threads);

  depths_.begin_layer(0);
  const space::State root = space.root();
  if (puller_) puller_->start_from({&root, 1});
  frontier_->count({1, 1}, 0, 0);
  if (!share_.contains(space::bucket_of(root))) return;
  frontier_->add(root, 0);
  std::vector<Bitmap*> bitmaps{&depths_.own()};
  bitmaps.insert(bitmaps.end(), depths_.records().begin(), depths_.records().end());
  std::vector<simd::Bits> spare(shape_.limbs);
  const BucketRange bucket{space::bucket_of(root), space::bucket_of(root) + 1};
  for (Bitmap* const bitmap : bitmaps) {
    simd::Bits* const limbs = bitmap->load(bucket, spare.data());
    limbs[space::slot_of(root) >> 6U] |= simd::Bits{1} << (root & 63U);
    bitmap->store(bucket, limbs);
  }
}

space::Tally BitmapSearch::advance(const Control& control) {
  assert(!is_complete());
  depths_.begin_layer(depth_ + 1);
  if (!std::exchange(under_way_, true))
    next_->clear(std::min(frontier_->size(), shape_.states - found_));
  if (frontier_->is_listed() && !pushers_.empty() &&
      !(puller_ && puller_->takes_over(frontier_->states()))) {
    push(control);
    if (puller_ && !next_->is_listed()) puller_->resume_after(frontier_->states());
  } else if (puller_) {
    puller_->pull(*next_, control);
  } else if (scatterer_) {
    scatterer_->push(*next_, control);
  } else {
    push_from_bitmap(control);
  }
  next_->finish();
  frontier_.swap(next_);
  under_way_ = false;
  ++depth_;
  const space::Tally tally{placement_.sum(frontier_->size()),
                           placement_.sum(frontier_->tally().fixed)};
  found_ += tally.states;
  // The order was proven apart from the search, so each checks the other.
  if (tally.states == 0 || found_ > shape_.states || tally.fixed % shape_.symmetries != 0) {
    throw std::logic_error("a search contradicts the proven number of states");
  }
  return tally;
}

std::vector<FarthestState> BitmapSearch::farthest(const space::StateGraph& graph) {
  std::vector<space::State> states = placement_.gather(frontier_->lowest());
  states.resize(std::min(states.size(), wanted_));
  std::vector<FarthestState> paths;
  paths.reserve(states.size());
  for (const space::State state : states) {
    for (const space::StateVector& position : space_.positions(state)) {
      if (paths.size() < wanted_) paths.push_back({position, walk_down(graph, position)});
    }
  }
  return paths;
}

void BitmapSearch::visit_layer(const std::function<void(const space::StateVector&)>& visit) {
  std::vector<simd::Bits> spare(shape_.limbs);
  std::vector<space::State> states;
  for (std::size_t first = 0; first < shape_.buckets; first += chunk_buckets(shape_)) {
    budget_.check_stop();
    states.clear();
    for (std::size_t bucket = first; bucket < first + chunk_buckets(shape_); ++bucket) {
      if (!share_.contains(bucket)) continue;
      for_each_state(bucket,
                     {depths_.layer().load({bucket, bucket + 1}, spare.data()), shape_.limbs},
                     [&](space::State state) { states.push_back(state); });
    }
    for (const space::State state : placement_.gather(states)) {
      for (const space::StateVector& position : space_.positions(state)) visit(position);
    }
  }
}

void BitmapSearch::push(const Control& control) {
  const std::span<const space::State> states = frontier_->states();
  const std::size_t grain = 1 + 16384 / (shape_.steps + 1);
  const bool shared = budget_.threads() > 1 && states.size() > grain;
  parallel_ranges(budget_, states.size(), grain, [&](auto begin, auto end, auto thread) {
    pushers_[thread].push(states.subspan(begin, end - begin), *next_, shared);
    if (thread == 0 && begin > 0) control.tick(next_->size());
  });
}

// Pushes from the bitmap. The few states that were pushed from lists push again, in vain.
void BitmapSearch::push_from_bitmap(const Control& control) {
  const std::size_t between_pauses = 2048 * static_cast<std::size_t>(budget_.threads());
  for (std::size_t first = 0; first < shape_.buckets; first += between_pauses) {
    parallel_ranges(
        budget_, std::min(between_pauses, shape_.buckets - first), 4,
        [&](auto begin, auto end, auto thread) {
          std::vector<simd::Bits> frontier(shape_.limbs);
          std::vector<space::State> states;
          for (std::size_t bucket = first + begin; bucket < first + end; ++bucket) {
            const simd::Bits* const reached = depths_.other().memory() + bucket * shape_.limbs;
            simd::Bits* const pushed = &pushed_[bucket * shape_.limbs];
            for (std::size_t u = 0; u < frontier.size(); ++u) {
              frontier[u] = reached[u] & ~pushed[u];
              pushed[u] |= reached[u];
            }
            states.clear();
            for_each_state(bucket, frontier, [&](space::State state) { states.push_back(state); });
            pushers_[thread].push(states, *next_, budget_.threads() > 1);
          }
          if (thread == 0) control.tick(next_->size());
        });
    control.pause(true);
  }
}

// Under symmetries a state's steps are not those of the position that it stands for.
std::vector<std::size_t> BitmapSearch::walk_down(const space::StateGraph& graph,
                                                 space::StateVector position) {
  space::State state = space_.locate(position);
  space::StateVector moved;
  const auto follow = [&](std::size_t step) -> std::optional<space::State> {
    if (shape_.symmetries == 1) return space_.step(state, step);
    if (!graph.advance(moved = position, step)) return std::nullopt;
    return space_.locate(moved);
  };
  std::vector<std::size_t> steps;
  for (std::size_t depth = depth_; depth-- > 0;) {
    for (std::size_t step = 0;; ++step) {
      if (step == shape_.steps) throw std::logic_error("a state has no way to the root");
      const std::optional<space::State> next = follow(step);
      if (!next || !depths_.has_depth(*next, depth)) continue;
      state = *next;
      position.swap(moved);
      steps.push_back(step);
      break;
    }
  }
  return steps;
}

}  // namespace libgroup::detail::bfs
