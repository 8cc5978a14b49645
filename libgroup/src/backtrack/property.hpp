// What a search is to keep, or to take to another of its kind.
#pragma once

#include <cstdint>
#include <vector>

#include "perm/perm.hpp"

namespace libgroup::detail::backtrack {

/// A label for each point.
using Colouring = std::vector<std::uint32_t>;

/// Its parts speak of the same points, and each may be empty.
struct Property {
  Colouring colours{};
  std::vector<Perm> perms{};  ///< Elements act on these by conjugation.
  /// Distinct sets, which elements may permute.
  std::vector<std::vector<Point>> sets{};
};

struct Subgroup {
  std::vector<Perm> generators;
  Factorisation order;
};

}  // namespace libgroup::detail::backtrack
