// Permutes a limb by one table look-up for each of its nibbles. Tables for whole bytes would take
// 1 MB, and miss the cache.
#include <cstring>

#define LIBGROUP_TARGET
#include "simd/loops.hpp"

namespace libgroup::detail::simd {
namespace {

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

}  // namespace

const SimdOps& portable_ops() { return Loops<NibbleTables>::ops(Kernel::portable); }

}  // namespace libgroup::detail::simd
