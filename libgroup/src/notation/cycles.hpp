// Cycle notation: `(1,2,3)(4,5)` or `(1 2 3)(4 5)`.
#pragma once

#include <string_view>
#include <vector>

#include <libgroup/permutation.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::notation {

/// Whether a line end between two cycles continues the permutation. Inside a cycle it always does.
enum class LineEnds { stop, skip };

/// Reads one point: InputError for 0, LimitError past `max_degree`.
Point read_point(Scanner& in);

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

/// A whole position of a puzzle on so many points, from a '('.
Permutation read_position_cycles(Scanner& in, std::size_t degree);

/// Reads from a '('. `owner` names the permutation in errors, as "move L".
Cycles read_cycles(Scanner& in, LineEnds line_ends, std::string_view owner = {});

}  // namespace libgroup::detail::notation
