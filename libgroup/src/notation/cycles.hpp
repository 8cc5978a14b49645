// Cycle notation: `(1,2,3)(4,5)` or `(1 2 3)(4 5)`.
#pragma once

#include <string_view>
#include <vector>

#include <libgroup/permutation.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::notation {

/// Whether a line end between two cycles continues the permutation. Inside a cycle it always does.
enum class LineEnds { stop, skip };

/// Reads one point of a text that counts from `first_point`, and gives it counted from 1. Throws
/// InputError below the first, and LimitError past `max_degree`.
Point read_point(Scanner& in, Point first_point = 1);

/// Reads a point or a range of them, as `41..48` or `8..1`, and calls `visit` for each.
template <class Visit>
void read_point_range(Scanner& in, Point first_point, const Visit& visit) {
  Point point = read_point(in, first_point);
  const Point last = in.peek() == '.' && in.accept("..") ? read_point(in, first_point) : point;
  for (visit(point); point != last;) visit(point < last ? ++point : --point);
}

/// Disjoint cycles as they were written. They take memory by the length of their text and not by
/// their degree, so a reader can refuse a file before it lays out any images.
struct Cycles {
  std::vector<Point> points;  ///< Each cycle that moves points, and then 0.
  Point degree = 0;           ///< The largest moved point.
  Point largest = 0;          ///< The largest point named, moved or not.
  /// Whether these lone points would also be a textbook's cycles of digits, as `(123)(45)`.
  bool run_together = false;

  [[nodiscard]] Permutation permutation() const;
};

/// What to tell the author of such cycles.
inline constexpr std::string_view run_together_hint =
    "a number alone in brackets is one fixed point: write the cycle (123) as (1,2,3), and the "
    "identity as ()";

inline constexpr std::string_view from_zero_note =
    "the source's points are taken to count from 0, so its point k is k + 1 here; if not, pass "
    "`first-point=1`";

/// A whole position of a puzzle on so many points, from a '('.
Permutation read_position_cycles(Scanner& in, std::size_t degree);

/// Reads from a '('. `owner` names the permutation in errors, as "move L".
Cycles read_cycles(Scanner& in, LineEnds line_ends, std::string_view owner = {},
                   Point first_point = 1);

}  // namespace libgroup::detail::notation
