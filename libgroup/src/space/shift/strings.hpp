// All the strings that have so many of each letter, numbered in the order of a dictionary.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "perm/perm.hpp"
#include "simd/simd.hpp"

namespace libgroup::detail::space::shift {

class Strings {
 public:
  /// Requires fewer than 2^64 strings. It keeps a number for each way to use some of the letters.
  explicit Strings(std::vector<std::size_t> counts);

  [[nodiscard]] std::size_t letters() const { return counts_.size(); }

  struct Range {
    std::uint64_t first;
    std::uint64_t count;
  };

  /// Of the strings that start so. Requires that some do.
  [[nodiscard]] Range starting(std::span<const Point> head) const;

  [[nodiscard]] std::vector<Point> string(std::uint64_t number) const;

  /// In their order.
  void for_each_head(std::size_t length,
                     const std::function<void(std::span<const Point>)>& visit) const;

  /// Sets the bit of each string that ends in that letter.
  void mark_endings(Point letter, simd::Bits* bits, const simd::RunOps& runs) const;

 private:
  // A stock says how many of each letter are left, in mixed radix.
  [[nodiscard]] std::size_t whole_stock() const { return ways_.size() - 1; }
  [[nodiscard]] bool has(std::size_t stock, Point letter) const {
    return stock / strides_[letter] % (counts_[letter] + 1) != 0;
  }

  std::vector<std::size_t> counts_;
  std::vector<std::size_t> strides_;
  std::vector<std::uint64_t> ways_;  // by stock: the strings that use it up
};

}  // namespace libgroup::detail::space::shift
