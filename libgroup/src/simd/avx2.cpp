// Spreads a limb over 64 byte lanes with pshufb, each lane masked to the bit that it is to take.
// Several limbs are ORed in that form, and packed back into bits just once.
#include <immintrin.h>

#define LIBGROUP_TARGET __attribute__((target("avx2,bmi2,popcnt")))
#include "simd/loops.hpp"

namespace libgroup::detail::simd {
namespace {

class ByteLanes {
 public:
  // For each map: 64 byte indices, then 64 masks.
  static Buffer<std::uint8_t> prepare(std::span<const BitPermutation> maps) {
    Buffer<std::uint8_t> tables{maps.size() * 128};
    for (std::size_t m = 0; m < maps.size(); ++m) {
      for (std::size_t bit = 0; bit < 64; ++bit) {
        tables[m * 128 + bit] = maps[m][bit] / 8;
        tables[m * 128 + 64 + bit] = static_cast<std::uint8_t>(1U << (maps[m][bit] % 8));
      }
    }
    return tables;
  }

  LIBGROUP_TARGET void add(const std::uint8_t* tables, std::size_t map, const Bits* limb) {
    const auto* const table = reinterpret_cast<const __m256i*>(tables + map * 128);
    const __m256i copies = _mm256_set1_epi64x(static_cast<long long>(*limb));
    low_ |= _mm256_shuffle_epi8(copies, table[0]) & table[2];
    high_ |= _mm256_shuffle_epi8(copies, table[1]) & table[3];
  }

  [[nodiscard]] LIBGROUP_TARGET Bits result() const {
    const __m256i zero = _mm256_setzero_si256();
    const auto low =
        static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(low_, zero)));
    const auto high =
        static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(high_, zero)));
    return ~(Bits{high} << 32U | low);
  }

 private:
  __m256i low_{};
  __m256i high_{};
};

}  // namespace

const SimdOps& avx2_ops() { return Loops<ByteLanes>::ops(Kernel::avx2); }

}  // namespace libgroup::detail::simd
