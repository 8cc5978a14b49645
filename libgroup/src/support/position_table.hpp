// A set of written-out positions, packed into bits and numbered in order of arrival.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <libgroup/permutation.hpp>

#include "support/key_table.hpp"

namespace libgroup::detail::inline support {

/// Packs `length` labels, each below `labels`, from the lowest bit up. None straddles two limbs.
class Packing {
 public:
  Packing(std::size_t length, std::size_t labels)
      : length_(length),
        bits_(std::bit_width(std::max<std::size_t>(labels, 2) - 1)),
        limbs_((length + 64 / bits_ - 1) / (64 / bits_)) {}

  [[nodiscard]] std::size_t length() const { return length_; }
  [[nodiscard]] std::size_t limbs() const { return limbs_; }

  void pack(const Point* labels, std::uint64_t* key) const {
    for (std::size_t limb = 0, i = 0; limb < limbs_; ++limb) {
      std::uint64_t packed = 0;
      for (std::size_t shift = 0; shift + bits_ <= 64 && i < length_; shift += bits_) {
        packed |= std::uint64_t{labels[i++]} << shift;
      }
      key[limb] = packed;
    }
  }

  void unpack(const std::uint64_t* key, Point* labels) const {
    for (std::size_t limb = 0, i = 0; limb < limbs_; ++limb) {
      for (std::size_t shift = 0; shift + bits_ <= 64 && i < length_; shift += bits_) {
        labels[i++] = static_cast<Point>(key[limb] >> shift & ((std::uint64_t{1} << bits_) - 1));
      }
    }
  }

 private:
  std::size_t length_;
  std::size_t bits_;
  std::size_t limbs_;
};

class PositionTable {
 public:
  static constexpr std::size_t max_size = KeyTable::max_size;

  /// For positions of `length` labels, each below `labels`.
  PositionTable(std::size_t length, std::size_t labels)
      : packing_(length, labels), keys_(packing_.limbs()) {}

  [[nodiscard]] std::size_t size() const { return keys_.size(); }

  /// The most memory that a position takes, at the moment when the table doubles.
  [[nodiscard]] std::size_t bytes_per_position() const { return 8 * packing_.limbs() + 32; }

  /// The position's number, and whether it is new. Requires `size() < max_size`.
  std::pair<std::size_t, bool> insert(const std::vector<Point>& position);
  [[nodiscard]] std::optional<std::size_t> find(const std::vector<Point>& position) const;
  void read(std::size_t number, std::vector<Point>& position) const;

 private:
  [[nodiscard]] std::span<const std::uint64_t> key(const std::vector<Point>& position) const;

  Packing packing_;
  KeyTable keys_;
};

}  // namespace libgroup::detail::inline support
