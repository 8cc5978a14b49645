// Permutes bits and bytes with pshufb, which reaches 16 bytes at a time.
#include <immintrin.h>

#define LIBGROUP_BMI2
#define LIBGROUP_TARGET __attribute__((target("avx2,bmi2,popcnt")))
#include "simd/loops.hpp"

namespace libgroup::detail::simd {
namespace {

LIBGROUP_TARGET __m256i window_at(const void* bytes) {
  return _mm256_broadcastsi128_si256(_mm_loadu_si128(static_cast<const __m128i*>(bytes)));
}

// Spreads a limb over 64 byte lanes, each masked to the bit that it is to take. Several limbs are
// ORed in that form, and packed back into bits just once.
class ByteLanes {
 public:
  static constexpr bool is_quick(std::size_t limbs) { return limbs <= 2; }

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

  LIBGROUP_TARGET void add(const LimbSources& sources, const Bits* line, std::size_t limbs) {
    const auto* const table = reinterpret_cast<const __m256i*>(&sources);
    __m256i low{};
    __m256i high{};
    for (std::size_t first = 0; first < limbs; first += 2) {
      const __m256i window = first + 1 < limbs
                                 ? window_at(line + first)
                                 : _mm256_set1_epi64x(static_cast<long long>(line[first]));
      const __m256i number = _mm256_set1_epi8(static_cast<char>(first / 2));
      low |= _mm256_shuffle_epi8(window, table[0]) & _mm256_cmpeq_epi8(table[4], number);
      high |= _mm256_shuffle_epi8(window, table[1]) & _mm256_cmpeq_epi8(table[5], number);
    }
    low_ |= low & table[2];
    high_ |= high & table[3];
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

// Shuffles each of four windows of a line into both halves, and twists the bytes by their nibbles.
class WindowedLine {
 public:
  static constexpr std::size_t table_bytes = 256;

  // An index with its top bit set gives 0.
  static Buffer<std::uint8_t> prepare(std::span<const BitPermutation> maps, std::size_t width) {
    Buffer<std::uint8_t> tables{maps.size() * table_bytes};
    std::fill_n(tables.data(), tables.size(), 0x80);
    for (std::size_t m = 0; m < maps.size(); ++m) {
      for (std::size_t i = 0; i < width; ++i) {
        const std::size_t window = maps[m][i] / 16;
        tables[m * table_bytes + window * 64 + i] =
            static_cast<std::uint8_t>(maps[m][i] - start(window, width));
      }
    }
    return tables;
  }

  LIBGROUP_TARGET explicit WindowedLine(const std::uint8_t* bytes)
      : low_(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes))),
        high_(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes + 32))) {}

  LIBGROUP_TARGET void add(const std::uint8_t* table, const std::uint8_t* line, std::size_t width,
                           const Twist& twist) {
    const auto* const indices = reinterpret_cast<const __m256i*>(table);
    __m256i low{};
    __m256i high{};
#pragma GCC unroll 4
    for (std::size_t w = 0; w < 4; ++w) {
      const __m256i window = window_at(line + start(w, width));
      low |= _mm256_shuffle_epi8(window, indices[2 * w]);
      high |= _mm256_shuffle_epi8(window, indices[2 * w + 1]);
    }
    low_ |= twisted(low, twist);
    high_ |= twisted(high, twist);
  }

  [[nodiscard]] LIBGROUP_TARGET bool is_full(std::size_t width) const {
    const __m256i ones = _mm256_set1_epi8(-1);
    const Bits low =
        static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(low_, ones)));
    const Bits high =
        static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(high_, ones)));
    return ~(high << 32U | low) << (64 - width) == 0;
  }

  LIBGROUP_TARGET void store(std::uint8_t* bytes) const {
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(bytes), low_);
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(bytes + 32), high_);
  }

 private:
  // No window runs past the line.
  static std::size_t start(std::size_t window, std::size_t width) {
    return 16 * window + 16 <= min_line_bytes ? 16 * window : std::min(16 * window, width - 16);
  }

  LIBGROUP_TARGET static __m256i twisted(__m256i bytes, const Twist& twist) {
    const __m256i nibble = _mm256_set1_epi8(15);
    return _mm256_shuffle_epi8(window_at(&twist.image), bytes & nibble) |
           _mm256_shuffle_epi8(window_at(&twist.high), _mm256_srli_epi16(bytes, 4) & nibble);
  }

  __m256i low_;
  __m256i high_;
};

}  // namespace

const SimdOps& avx2_ops() { return Loops<ByteLanes, WindowedLine, ByteLanes>::ops(Kernel::avx2); }

}  // namespace libgroup::detail::simd
