// Permutes a limb with one vpshufbitqmb.
#include <algorithm>

// The tests define this, to run these loops on emulated intrinsics on any CPU.
#ifndef LIBGROUP_TARGET
#include <immintrin.h>
#define LIBGROUP_TARGET \
  __attribute__((target("avx512f,avx512bw,avx512bitalg,avx512vpopcntdq,popcnt")))
#endif
#include "simd/loops.hpp"

namespace libgroup::detail::simd {
namespace {

class BitShuffle {
 public:
  static Buffer<std::uint8_t> prepare(std::span<const BitPermutation> maps) {
    Buffer<std::uint8_t> tables{maps.size() * 64};
    for (std::size_t m = 0; m < maps.size(); ++m) std::ranges::copy(maps[m], &tables[m * 64]);
    return tables;
  }

  LIBGROUP_TARGET void add(const std::uint8_t* tables, std::size_t map, const Bits* limb) {
    sum_ |= _mm512_bitshuffle_epi64_mask(_mm512_set1_epi64(static_cast<long long>(*limb)),
                                         _mm512_loadu_si512(tables + map * 64));
  }

  [[nodiscard]] Bits result() const { return sum_; }

 private:
  Bits sum_ = 0;
};

}  // namespace

const SimdOps& avx512_ops() { return Loops<BitShuffle>::ops(Kernel::avx512); }

}  // namespace libgroup::detail::simd
