// Permutes a limb with one vpshufbitqmb, and a line of bytes with vpermb and gf2p8affineqb.
#include <algorithm>

// The tests define this, to run these loops on emulated intrinsics on any CPU.
#ifndef LIBGROUP_TARGET
#include <immintrin.h>
#define LIBGROUP_BMI2
#define LIBGROUP_TARGET \
  __attribute__((       \
      target("avx512f,avx512bw,avx512bitalg,avx512vpopcntdq,avx512vbmi,gfni,bmi2,popcnt")))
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

class VectorLine {
 public:
  static constexpr std::size_t table_bytes = 64;

  static Buffer<std::uint8_t> prepare(std::span<const BitPermutation> maps, std::size_t /*width*/) {
    return BitShuffle::prepare(maps);
  }

  LIBGROUP_TARGET explicit VectorLine(const std::uint8_t* bytes)
      : sum_(_mm512_loadu_si512(bytes)) {}

  LIBGROUP_TARGET void add(const std::uint8_t* table, const std::uint8_t* line, std::size_t width,
                           const Twist& twist) {
    const Bits used = ~Bits{0} >> (64 - width);
    const __m512i bytes = _mm512_maskz_loadu_epi8(used, line);
    const __m512i moved = _mm512_maskz_permutexvar_epi8(used, _mm512_loadu_si512(table), bytes);
    const __m512i matrix = _mm512_set1_epi64(static_cast<long long>(twist.matrix));
    sum_ = _mm512_or_si512(sum_, _mm512_gf2p8affine_epi64_epi8(moved, matrix, 0));
  }

  [[nodiscard]] LIBGROUP_TARGET bool is_full(std::size_t width) const {
    return ~_mm512_cmpeq_epi8_mask(sum_, _mm512_set1_epi8(-1)) << (64 - width) == 0;
  }

  LIBGROUP_TARGET void store(std::uint8_t* bytes) const { _mm512_storeu_si512(bytes, sum_); }

 private:
  __m512i sum_;
};

// Each bit has a byte lane, which takes its byte from the last vector of the line that it reaches.
class VectorLimb {
 public:
  static constexpr bool is_quick(std::size_t limbs) { return limbs <= 8; }

  LIBGROUP_TARGET void add(const LimbSources& sources, const Bits* line, std::size_t limbs) {
    const __m512i index = _mm512_loadu_si512(&sources.byte);
    __m512i bytes = _mm512_setzero_si512();
    for (std::size_t first = 0; first < limbs; first += 8) {
      const Bits loaded = ~Bits{0} >> (64 - 8 * std::min<std::size_t>(8, limbs - first));
      const Bits reached =
          first == 0 ? ~Bits{0}
                     : _mm512_cmpge_epu8_mask(_mm512_loadu_si512(&sources.window),
                                              _mm512_set1_epi8(static_cast<char>(first / 2)));
      bytes = _mm512_mask_permutexvar_epi8(bytes, reached, index,
                                           _mm512_maskz_loadu_epi8(loaded, line + first));
    }
    sum_ = _mm512_or_si512(sum_, _mm512_and_si512(bytes, _mm512_loadu_si512(&sources.mask)));
  }

  [[nodiscard]] LIBGROUP_TARGET Bits result() const { return _mm512_test_epi8_mask(sum_, sum_); }

 private:
  __m512i sum_{};
};

LIBGROUP_TARGET std::uint64_t least_image(std::span<const ImageBlock> blocks,
                                          std::span<const std::uint32_t> labels,
                                          std::uint8_t* ties) {
  alignas(64) std::array<std::uint8_t, ImageBlock::max_places> bytes{};
#pragma omp simd
  for (std::size_t i = 0; i < labels.size(); ++i) bytes[i] = static_cast<std::uint8_t>(labels[i]);
  const __m512i low = _mm512_loadu_si512(bytes.data());
  const __m512i high = _mm512_loadu_si512(&bytes[64]);
  alignas(64) std::array<std::uint64_t, 8 * max_image_blocks> images;

  for (std::size_t b = 0; b < blocks.size(); ++b) {
    const __m512i taken =
        _mm512_permutex2var_epi8(low, _mm512_loadu_si512(&blocks[b].sources), high);
    __m512i image = taken;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i)
      image = _mm512_mask_permutexvar_epi8(image, Bits{0xFFFF} << 16 * i, taken,
                                           _mm512_loadu_si512(&blocks[b].relabels[i]));
    _mm512_storeu_si512(&images[8 * b], image);
  }
  std::uint64_t result = UINT64_MAX;
  for (std::size_t i = 0; i < 8 * blocks.size(); ++i) result = std::min(result, images[i]);
  const __m512i least = _mm512_set1_epi64(static_cast<long long>(result));
  for (std::size_t b = 0; b < blocks.size(); ++b)
    ties[b] = _mm512_cmpeq_epi64_mask(_mm512_loadu_si512(&images[8 * b]), least);
  return result;
}

}  // namespace

const SimdOps& avx512_ops() {
  return Loops<BitShuffle, VectorLine, VectorLimb>::ops(Kernel::avx512, least_image);
}

}  // namespace libgroup::detail::simd
