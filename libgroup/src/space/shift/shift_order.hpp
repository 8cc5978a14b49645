// Looks for an order of the places in which each step changes only a short head of the position,
// and may also shift all the rest by one place.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "perm/perm.hpp"

namespace libgroup::detail::space::shift {

/// A step of a string, whose letter i then is the old letter `from[i]`.
struct StringStep {
  enum class Shift { none, left, right };

  StringStep(const Perm& takes_from, std::span<const Point> places);

  /// Requires a shift to the right, and gives the one to the left that undoes it.
  [[nodiscard]] StringStep undone() const;

  Perm from;
  Shift shift = Shift::none;
  /// A shift to the left sends one of so many first letters to the end, and one to the right brings
  /// the last among them.
  std::size_t head;
};

/// The moved points, in the order that gives the shortest heads. Nothing unless the steps connect
/// them all, and every head has at most `most_head` places. A step brings to each point p what was
/// on `step[p]`.
std::optional<Perm> find_shift_order(std::span<const Perm> steps, std::size_t most_head);

}  // namespace libgroup::detail::space::shift
