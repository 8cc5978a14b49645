// Permutes bits and bytes by table look-ups, on any CPU.
#include <cstring>

#define LIBGROUP_TARGET
#include "simd/loops.hpp"

namespace libgroup::detail::simd {
namespace {

// One look-up for each nibble of a limb. Tables for whole bytes would take 1 MB, and miss the
// cache.
class NibbleTables {
 public:
  static Buffer<std::uint8_t> prepare(std::span<const BitPermutation> maps) {
    Buffer<std::uint8_t> tables{maps.size() * sizeof(Table)};
    for (std::size_t m = 0; m < maps.size(); ++m) {
      Table table{};
      for (std::size_t bit = 0; bit < 64; ++bit) {
        for (std::size_t value = 0; value < 16; ++value) {
          table[maps[m][bit] / 4][value] |= (Bits{value} >> (maps[m][bit] % 4) & 1U) << bit;
        }
      }
      std::memcpy(&tables[m * sizeof(Table)], &table, sizeof(Table));
    }
    return tables;
  }

  void add(const std::uint8_t* tables, std::size_t map, const Bits* limb) {
    const std::uint8_t* const table = tables + map * sizeof(Table);
#pragma GCC unroll 16
    for (std::size_t nibble = 0; nibble < 16; ++nibble) {
      Bits part = 0;
      const std::size_t value = (*limb >> (4 * nibble)) & 15U;
      std::memcpy(&part, table + (nibble * 16 + value) * sizeof(Bits), sizeof(Bits));
      sum_ |= part;
    }
  }

  [[nodiscard]] Bits result() const { return sum_; }

 private:
  using Table = std::array<std::array<Bits, 16>, 16>;
  Bits sum_ = 0;
};

class PlainLine {
 public:
  static constexpr std::size_t table_bytes = 64;

  static Buffer<std::uint8_t> prepare(std::span<const BitPermutation> maps, std::size_t /*width*/) {
    Buffer<std::uint8_t> tables{maps.size() * table_bytes};
    std::memcpy(tables.data(), maps.data(), tables.size());
    return tables;
  }

  explicit PlainLine(const std::uint8_t* bytes) { std::memcpy(&sum_, bytes, sizeof(sum_)); }

  void add(const std::uint8_t* table, const std::uint8_t* line, std::size_t width,
           const Twist& twist) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < width; ++i) sum_[i] |= twist.image[line[table[i]]];
  }

  [[nodiscard]] bool is_full(std::size_t width) const {
    return std::ranges::all_of(std::span{sum_}.first(width),
                               [](std::uint8_t byte) { return byte == 0xFF; });
  }

  void store(std::uint8_t* bytes) const { std::memcpy(bytes, &sum_, sizeof(sum_)); }

 private:
  std::array<std::uint8_t, 64> sum_;
};

class PlainLimb {
 public:
  static constexpr bool is_quick(std::size_t /*limbs*/) { return false; }

  void add(const LimbSources& sources, const Bits* line, std::size_t /*limbs*/) {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(line);
    Bits limb = 0;
    for (std::size_t i = 64; i-- > 0;) {
      const std::uint8_t byte = bytes[sources.window[i] * 16U + sources.byte[i] % 16U];
      limb = 2 * limb + ((byte & sources.mask[i]) != 0 ? 1 : 0);
    }
    sum_ |= limb;
  }

  [[nodiscard]] Bits result() const { return sum_; }

 private:
  Bits sum_ = 0;
};

}  // namespace

const SimdOps& portable_ops() {
  return Loops<NibbleTables, PlainLine, PlainLimb>::ops(Kernel::portable);
}

}  // namespace libgroup::detail::simd
