// Random draws that repeat on every standard library, which std's distributions do not.
#pragma once

#include <cassert>
#include <cstdint>
#include <random>

namespace libgroup::detail::inline support {

using Random = std::mt19937_64;

/// Uniform on 0..bound-1.
inline std::uint64_t below(Random& random, std::uint64_t bound) {
  assert(bound > 0);
  const std::uint64_t biased = (0 - bound) % bound;  // 2^64 mod bound
  for (;;) {
    const std::uint64_t draw = random();
    if (draw >= biased) return draw % bound;
  }
}

}  // namespace libgroup::detail::inline support
