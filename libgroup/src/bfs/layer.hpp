// Collects a new layer from all threads: its size always, and its states while they are few.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "space/space.hpp"

namespace libgroup::detail::bfs {

/// Calls `visit(state)` for each bit set in the limbs of a bucket.
template <class Visit>
void for_each_state(std::size_t bucket, std::span<const simd::Bits> limbs, const Visit& visit) {
  for (std::size_t u = 0; u < limbs.size(); ++u) {
    for (simd::Bits bits = limbs[u]; bits != 0; bits &= bits - 1) {
      visit(space::make_state(bucket, u * 64 + static_cast<std::size_t>(std::countr_zero(bits))));
    }
  }
}

class Layer {
 public:
  /// Lists a layer of up to `list_limit` states. Of any layer, keeps the `least` lowest.
  Layer(std::size_t list_limit, std::size_t least, std::size_t threads)
      : list_limit_(list_limit), least_(least), parts_(threads) {}

  [[nodiscard]] std::uint64_t size() const {
    std::uint64_t total = 0;
    for (const Part& part : parts_) total += part.size.load(std::memory_order_relaxed);
    return total;
  }

  [[nodiscard]] space::Tally tally() const {
    space::Tally total{size(), 0};
    for (const Part& part : parts_) total.fixed += part.fixed;
    return total;
  }

  /// The lowest states so far: as many as are to be kept, or all.
  [[nodiscard]] std::vector<space::State> lowest() const {
    std::vector<space::State> all;
    if (least_ == 0) return all;
    for (const Part& part : parts_) all.insert(all.end(), part.states.begin(), part.states.end());
    std::ranges::sort(all);
    all.resize(std::min(all.size(), least_));
    return all;
  }

  /// Takes over from a layer that is not listed.
  void adopt(space::Tally tally, std::span<const space::State> lowest) {
    listed_ = list_limit_ + 1;
    count(tally, 0, 0);
    for (const space::State state : lowest) add(state, 0);
  }

  [[nodiscard]] bool is_listed() const {
    return listed_.load(std::memory_order_relaxed) <= list_limit_;
  }

  /// After `finish`: all states if the layer is listed, else at least the lowest ones.
  [[nodiscard]] const std::vector<space::State>& states() const { return parts_.front().states; }

  /// Starts a layer. One that is expected to be far too large is not even begun as a list.
  void clear(std::uint64_t expected_size) {
    listed_ = expected_size / 4 > list_limit_ ? list_limit_ + 1 : 0;
    for (Part& part : parts_) {
      part.size = 0;
      part.fixed = 0;
      part.states.clear();
      part.cutoff = UINT64_MAX;
    }
  }

  /// Counts new states, the lowest of which is `lowest` or more. Returns whether to `add` them.
  bool count(space::Tally tally, space::State lowest, std::size_t thread) {
    const std::uint64_t fresh = tally.states;
    Part& part = parts_[thread];
    part.fixed += tally.fixed;
    part.size.store(part.size.load(std::memory_order_relaxed) + fresh, std::memory_order_relaxed);
    return (is_listed() && (listed_ += fresh) <= list_limit_) ||
           (least_ > 0 && lowest < part.cutoff);
  }

  void add(space::State state, std::size_t thread) {
    Part& part = parts_[thread];
    part.states.push_back(state);
    if (part.states.size() < 2 * least_ + 1 || is_listed()) return;
    const auto nth = part.states.begin() + static_cast<std::ptrdiff_t>(least_);
    std::nth_element(part.states.begin(), nth, part.states.end());
    part.cutoff = *nth;
    part.states.resize(least_);
  }

  void finish() {
    std::vector<space::State>& all = parts_.front().states;
    for (std::size_t i = 1; i < parts_.size(); ++i) {
      all.insert(all.end(), parts_[i].states.begin(), parts_[i].states.end());
      parts_[i].states.clear();
    }
  }

 private:
  struct alignas(64) Part {
    std::atomic<std::uint64_t> size{0};
    std::uint64_t fixed = 0;
    std::vector<space::State> states;
    space::State cutoff = UINT64_MAX;  // `least_` lower states are known
  };

  std::size_t list_limit_;
  std::size_t least_;
  std::vector<Part> parts_;
  alignas(64) std::atomic<std::uint64_t> listed_{0};  // stops counting once past the limit
};

}  // namespace libgroup::detail::bfs
