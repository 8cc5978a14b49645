// A set of keys of a few limbs each, numbered in order of arrival. Keys are compared whole, never
// by their hashes alone.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace libgroup::detail::inline support {

class KeyTable {
 public:
  static constexpr std::size_t max_size = UINT32_MAX - 1;

  explicit KeyTable(std::size_t limbs) : limbs_(limbs), entries_(16) {}

  /// The table uses the upper half. The lower is free to pick among several tables.
  static std::uint64_t hash(std::span<const std::uint64_t> key) {
    std::uint64_t mixed = 0;
    for (const std::uint64_t limb : key) {
      mixed = (mixed ^ limb) * 0x9E3779B97F4A7C15;
      mixed ^= mixed >> 32U;
    }
    mixed *= 0x9E3779B97F4A7C15;
    return mixed ^ mixed >> 32U;
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] std::span<const std::uint64_t> key(std::size_t number) const {
    return {chunks_[number / chunk_keys].data() + number % chunk_keys * limbs_, limbs_};
  }

  /// The key's number, and whether it is new. Requires `size() < max_size`.
  std::pair<std::size_t, bool> insert(std::span<const std::uint64_t> key, std::uint64_t hash);
  [[nodiscard]] std::optional<std::size_t> find(std::span<const std::uint64_t> key,
                                                std::uint64_t hash) const;

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&entries_[home(upper(hash))]); }

  /// After `prefetch` has had time: the key that a look-up will probably compare with, or any
  /// place. The caller prefetches it, since GCC drops a call whose only effect is that.
  [[nodiscard]] const void* likely_key(std::uint64_t hash) const {
    for (std::size_t i = home(upper(hash)); entries_[i].number != 0;
         i = (i + 1) & (entries_.size() - 1)) {
      if (entries_[i].hash == upper(hash)) return key(entries_[i].number - 1).data();
    }
    return this;
  }

 private:
  struct Entry {
    std::uint32_t hash = 0;
    std::uint32_t number = 0;  // plus 1; 0 where the entry is free
  };
  static constexpr std::size_t chunk_keys = 1024;

  static std::uint32_t upper(std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 32U); }
  [[nodiscard]] std::size_t home(std::uint32_t hash) const {
    return hash * (entries_.size() / 2) >> 31U;
  }
  [[nodiscard]] std::size_t probe(std::span<const std::uint64_t> key, std::uint32_t hash) const;
  void grow();

  std::size_t limbs_;
  std::size_t size_ = 0;
  std::vector<std::vector<std::uint64_t>> chunks_;  // so that growing never copies all keys
  std::vector<Entry> entries_;                      // 3/8 to 3/4 full
};

}  // namespace libgroup::detail::inline support
