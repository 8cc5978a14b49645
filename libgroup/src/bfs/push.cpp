#include "bfs/push.hpp"

#include <algorithm>
#include <atomic>

namespace libgroup::detail::bfs {
namespace {

// Sets a bit, and returns whether this call did.
bool claim(simd::Bits& limb, simd::Bits bit, bool shared) {
  if (shared) return (std::atomic_ref{limb}.fetch_or(bit, std::memory_order_relaxed) & bit) == 0;
  const bool clear = (limb & bit) == 0;
  limb |= bit;
  return clear;
}

}  // namespace

Pusher::Pusher(const space::Space& space, const DepthMap& depths, std::size_t thread)
    : space_(space),
      depths_(depths),
      shape_(space.shape()),
      thread_(thread),
      batch_(1 + 1024 / (shape_.steps + 1)),
      neighbours_(batch_ * shape_.steps),
      keep_(neighbours_.size() + 1) {}

void Pusher::push(std::span<const space::State> states, Layer& layer, bool shared) {
  while (!states.empty()) {
    const std::span<const space::State> batch = states.first(std::min(batch_, states.size()));
    states = states.subspan(batch.size());
    admit({neighbours_.data(), space_.expand(batch, neighbours_.data())}, layer, shared);
  }
}

void Pusher::admit(std::span<space::State> states, Layer& layer, bool shared) {
  simd::Bits* const own = depths_.own().memory();
  const simd::Bits* const other = depths_.other().memory();
  const space::Shape shape = shape_;
  // The loads come first and alone, so that their cache misses overlap. A store whose address
  // depends on one of them would hold up all that follow.
  std::uint8_t* const keep = keep_.data();
  const auto compact = [&] {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < states.size(); ++i) {
      states[kept] = states[i];
      kept += keep[i];
    }
    states = states.first(kept);
  };
  for (std::size_t i = 0; i < states.size(); ++i) {
    const std::size_t limb = shape.limb_of(states[i]);
    const simd::Bits seen = __atomic_load_n(own + limb, __ATOMIC_RELAXED) |
                            __atomic_load_n(other + limb, __ATOMIC_RELAXED);
    keep[i] = ~seen >> (states[i] & 63U) & 1U;
  }
  compact();
  for (std::size_t i = 0; i < states.size(); ++i) {
    keep[i] =
        claim(own[shape.limb_of(states[i])], simd::Bits{1} << (states[i] & 63U), shared) ? 1 : 0;
  }
  compact();
  for (Bitmap* const bitmap : depths_.records()) {
    simd::Bits* const record = bitmap->memory();
    for (const space::State state : states) {
      claim(record[shape.limb_of(state)], simd::Bits{1} << (state & 63U), shared);
    }
  }
  if (states.empty() || !layer.count({states.size(), states.size()}, 0, thread_)) return;
  for (const space::State state : states) layer.add(state, thread_);
}

}  // namespace libgroup::detail::bfs
