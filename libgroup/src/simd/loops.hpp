// The loops that all instruction sets share. Each one's file defines LIBGROUP_TARGET, the attribute
// that names its instruction set, and includes this, so the compiler tunes a private copy for that
// set. Attributes, unlike -m flags, cannot leak those instructions into inline code that others
// link to.
#pragma once

#include <bit>

#include "simd/line_loops.hpp"
#include "simd/run_loops.hpp"
#include "simd/simd.hpp"

namespace libgroup::detail::simd {

/// `Permuter` ORs permuted limbs together: `add(tables, map, limb)`, then `result()`.
/// line_loops.hpp describes the other two.
template <class Permuter, class ByteLine, class TabledLimb>
struct Loops {
  template <std::size_t Sources>
  LIBGROUP_TARGET static void gather_from(const Pass& pass) {
    std::array<Source, Sources> sources{};
    for (std::size_t i = 0; i < Sources; ++i) sources[i] = pass.sources[i];
    Bits* const seen = pass.seen;

    const auto gather_limb = [&](std::size_t u) LIBGROUP_TARGET {
      Permuter permuter;
#pragma GCC unroll 8
      for (const Source& source : sources) {
        const std::size_t slot = source.row[u];
        permuter.add(source.tables, slot & 63U, source.limbs + (slot >> 6U));
      }
      seen[u] |= permuter.result();
    };
    if (!pass.open.empty()) {
      for (const std::size_t u : pass.open) {
        // Eight limbs make a cache line, so this touches most lines of eight buckets.
        __builtin_prefetch(pass.ahead[u % 8] + u, 0, 2);
        gather_limb(u);
      }
      return;
    }
    const std::size_t limbs = pass.limbs;
    std::size_t u = 0;
    for (; u + 8 <= limbs; u += 8) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < 8; ++i) {
        __builtin_prefetch(pass.ahead[i] + u, 0, 2);
        gather_limb(u + i);
      }
    }
    for (; u < limbs; ++u) gather_limb(u);
  }

  static void gather(const Pass& pass) {
    constexpr std::array by_count{gather_from<1>, gather_from<2>, gather_from<3>, gather_from<4>};
    static_assert(by_count.size() == max_pass_sources);
    by_count[pass.sources.size() - 1](pass);
  }

  LIBGROUP_TARGET static void shift(Bits* seen, const Bits* source, std::size_t limbs,
                                    std::span<const MaskedShift> shifts) {
    for (const MaskedShift by : shifts) {
      const unsigned distance = by.distance;
      const Bits up = by.up;
      const Bits down = by.down;
#pragma omp simd
      for (std::size_t u = 0; u < limbs; ++u) {
        seen[u] |= (source[u] << distance & up) | (source[u] >> distance & down);
      }
    }
  }

  LIBGROUP_TARGET static std::size_t count_open(const Bits* seen, std::size_t limbs, Bits full) {
    std::size_t count = 0;
#pragma omp simd reduction(+ : count)
    for (std::size_t u = 0; u < limbs; ++u) count += seen[u] != full ? 1 : 0;
    return count;
  }

  LIBGROUP_TARGET static std::uint64_t count_common(const Bits* a, const Bits* b,
                                                    std::size_t limbs) {
    std::uint64_t count = 0;
#pragma GCC unroll 4
    for (std::size_t u = 0; u < limbs; ++u)
      count += static_cast<unsigned>(std::popcount(a[u] & b[u]));
    return count;
  }

  LIBGROUP_TARGET static void unite(Bits* out, const Bits* a, const Bits* b, std::size_t limbs) {
#pragma omp simd
    for (std::size_t u = 0; u < limbs; ++u) out[u] = a[u] | b[u];
  }

  LIBGROUP_TARGET static Outcome commit(Bits* seen, Bits* own, const Bits* other, std::size_t limbs,
                                        const Bits* full) {
    Bits everywhere = ~Bits{0};
#pragma omp simd reduction(& : everywhere)
    for (std::size_t u = 0; u < limbs; ++u) {
      const Bits fresh = seen[u] & ~(own[u] | other[u]);
      everywhere &= seen[u] | ~full[u];
      own[u] |= fresh;
      seen[u] = fresh;
    }
    std::uint64_t count = 0;
#pragma GCC unroll 4
    for (std::size_t u = 0; u < limbs; ++u) count += static_cast<unsigned>(std::popcount(seen[u]));
    return {count, everywhere == ~Bits{0}};
  }

  static const SimdOps& ops(Kernel instruction_set, SimdOps::LeastImage least_image = nullptr) {
    static const SimdOps table{instruction_set,
                               Permuter::prepare,
                               gather,
                               ByteLine::prepare,
                               gather_bytes<ByteLine>,
                               gather_rotated<TabledLimb>,
                               gather_tabled<TabledLimb>,
                               shift,
                               count_open,
                               count_common,
                               unite,
                               commit,
                               RunLoops<Permuter>::ops(),
                               least_image};
    return table;
  }
};

}  // namespace libgroup::detail::simd
