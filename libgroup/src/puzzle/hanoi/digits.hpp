// Hanoi's positions as numbers.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "space/space.hpp"

namespace libgroup::detail::puzzle::hanoi {

/// Some consecutive discs, as the digits of a number.
struct Digits {
  std::uint32_t pegs = 0;
  std::size_t discs = 0;
  std::size_t values = 1;

  /// As many of the discs as have at most `limit` values.
  static Digits fitting(std::size_t pegs, std::size_t discs, std::size_t limit) {
    Digits result{static_cast<std::uint32_t>(pegs), 0, 1};
    for (; result.discs < discs && result.values * pegs <= limit; ++result.discs)
      result.values *= pegs;
    return result;
  }

  void append_pegs(std::size_t value, space::StateVector& position) const {
    for (std::size_t i = 0; i < discs; ++i, value /= pegs)
      position.push_back(static_cast<Point>(value % pegs));
  }

  [[nodiscard]] std::size_t value(std::span<const Point> position) const {
    std::size_t result = 0;
    for (std::size_t i = discs; i-- > 0;) result = result * pegs + position[i];
    return result;
  }

  /// The same discs, each on the image of its peg.
  [[nodiscard]] std::size_t image(std::size_t value, const Point* peg_images) const {
    std::size_t result = 0;
    for (std::size_t stride = 1; stride < values; stride *= pegs, value /= pegs)
      result += stride * peg_images[value % pegs];
    return result;
  }

  /// A bit for each peg that holds one of the discs.
  [[nodiscard]] simd::Bits occupied(std::size_t value) const {
    simd::Bits result = 0;
    for (std::size_t i = 0; i < discs; ++i, value /= pegs) result |= simd::Bits{1} << value % pegs;
    return result;
  }

  /// Calls `visit(moved value, from, to)` for each move of these discs, and adds their pegs to
  /// `occupied`, the pegs that smaller discs block.
  template <class Visit>
  void for_each_move(std::size_t value, simd::Bits& occupied, const Visit& visit) const {
    const simd::Bits all = ~simd::Bits{0} >> (64 - pegs);
    auto rest = static_cast<std::uint32_t>(value);
    for (std::size_t stride = 1; stride < values; stride *= pegs, rest /= pegs) {
      const simd::Bits free = all & ~occupied;
      if ((free & (free - 1)) == 0) return;
      const Point from = rest % pegs;
      if ((free >> from & 1U) == 0) continue;
      occupied |= simd::Bits{1} << from;
      for (simd::Bits targets = all & ~occupied; targets != 0; targets &= targets - 1) {
        const auto to = static_cast<Point>(std::countr_zero(targets));
        visit(value + to * stride - from * stride, from, to);
      }
    }
  }
};

}  // namespace libgroup::detail::puzzle::hanoi
