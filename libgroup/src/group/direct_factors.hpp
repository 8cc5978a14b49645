// Generators whose supports do not meet, even through others, generate a direct product.
#pragma once

#include <span>
#include <vector>

#include "perm/perm.hpp"

namespace libgroup::detail::group {

struct DirectFactor {
  std::vector<Point> points;     ///< Increasing. Point i of the generators stands for `points[i]`.
  std::vector<Perm> generators;  ///< None is the identity.
};

/// In order of their least points. Fixed points belong to no factor.
std::vector<DirectFactor> direct_factors(std::span<const Perm> generators);

}  // namespace libgroup::detail::group
