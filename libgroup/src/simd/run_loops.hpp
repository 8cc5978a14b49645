// The loops over runs of bits that start anywhere in a limb. They are shared as loops.hpp
// describes. An instruction set that has pext and pdep defines LIBGROUP_BMI2.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>

#include "simd/simd.hpp"

namespace libgroup::detail::simd {

/// `Owner` is any type of the including file's own, which keeps the copies apart.
template <class Owner>
struct RunLoops {
#ifdef LIBGROUP_BMI2
  LIBGROUP_TARGET static Bits compress(Bits bits, Bits mask) { return _pext_u64(bits, mask); }
  LIBGROUP_TARGET static Bits spread(Bits bits, Bits mask) { return _pdep_u64(bits, mask); }

  // Before Zen 3, AMD's take several cycles for each bit of the mask.
  static bool is_quick() {
    return !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
  }
#else
  static Bits compress(Bits bits, Bits mask) {
    Bits result = 0;
    for (unsigned i = 0; mask != 0; mask &= mask - 1, ++i)
      result |= (bits >> std::countr_zero(mask) & 1U) << i;
    return result;
  }
  static Bits spread(Bits bits, Bits mask) {
    Bits result = 0;
    for (; mask != 0; mask &= mask - 1, bits >>= 1U)
      result |= (bits & 1U) << std::countr_zero(mask);
    return result;
  }
  static bool is_quick() { return false; }
#endif

  LIBGROUP_TARGET static void add_run(Bits* to, std::size_t to_bit, const Bits* from,
                                      std::size_t from_bit, std::size_t count) {
    const auto add_within_limb = [&](std::size_t bits) {
      if (bits == 0) return;
      const std::size_t shift = from_bit % 64;
      Bits part = from[from_bit / 64] >> shift;
      if (shift + bits > 64) part |= from[from_bit / 64 + 1] << (64 - shift);
      to[to_bit / 64] |= (part & ~Bits{0} >> (64 - bits)) << to_bit % 64;
      to_bit += bits;
      from_bit += bits;
      count -= bits;
    };
    add_within_limb(std::min(count, (64 - to_bit % 64) % 64));
    const std::size_t limbs = count / 64;
    const std::size_t shift = from_bit % 64;
    Bits* const out = to + to_bit / 64;
    const Bits* const in = from + from_bit / 64;
    // With no shift there may be no next limb, and none of it is wanted.
    const Bits* const next = shift == 0 ? in : in + 1;
    const Bits wanted = shift == 0 ? 0 : ~Bits{0};
#pragma omp simd
    for (std::size_t u = 0; u < limbs; ++u)
      out[u] |= in[u] >> shift | (next[u] << (64 - shift) % 64 & wanted);
    to_bit += 64 * limbs;
    from_bit += 64 * limbs;
    add_within_limb(count % 64);
  }

  // These two address the run by bytes, so that one unaligned word holds 56 bits that start
  // anywhere. A mask that picks more is taken in two halves.
  static_assert(std::endian::native == std::endian::little);
  static constexpr int most_picked = 56;
  static constexpr Bits low_half = 0xffffffff;

  LIBGROUP_TARGET static void extract(Bits* run, const Bits* from, Sieve sieve) {
    auto* out = reinterpret_cast<unsigned char*>(run);
    Bits last = 0;
    std::size_t held = 0;
    const auto take = [&](Bits bits, Bits mask) LIBGROUP_TARGET {
      last |= compress(bits, mask) << held;
      std::memcpy(out, &last, sizeof last);
      held += static_cast<unsigned>(std::popcount(mask));
      out += held / 8;
      last >>= held & 56U;
      held %= 8;
    };
#pragma GCC unroll 2
    for (std::size_t u = 0; u < sieve.limbs; ++u) {
      Bits mask = sieve.mask[u] ^ sieve.flip;
      if (std::popcount(mask) > most_picked) [[unlikely]] {
        take(from[u], mask & low_half);
        mask &= ~low_half;
      }
      take(from[u], mask);
    }
  }

  LIBGROUP_TARGET static void deposit(Bits* to, const Bits* run, Sieve sieve) {
    const auto* const in = reinterpret_cast<const unsigned char*>(run);
    std::size_t start = 0;
    const auto give = [&](Bits mask) LIBGROUP_TARGET {
      Bits bits = 0;
      std::memcpy(&bits, in + start / 8, sizeof bits);
      bits >>= start % 8;
      start += static_cast<unsigned>(std::popcount(mask));
      return spread(bits, mask);
    };
#pragma GCC unroll 2
    for (std::size_t u = 0; u < sieve.limbs; ++u) {
      Bits mask = sieve.mask[u] ^ sieve.flip;
      if (std::popcount(mask) > most_picked) [[unlikely]] {
        to[u] |= give(mask & low_half);
        mask &= ~low_half;
      }
      to[u] |= give(mask);
    }
  }

  static RunOps ops() { return {add_run, extract, deposit, is_quick()}; }
};

}  // namespace libgroup::detail::simd
