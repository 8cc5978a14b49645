// Block systems of a transitive group, by Atkinson's algorithm (1975).
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "perm/perm.hpp"
#include "support/budget.hpp"
#include "support/random.hpp"

namespace libgroup::detail::group {

/// Blocks are numbered in order of their least points.
struct BlockSystem {
  std::vector<Point> block_of;
  std::size_t count = 0;
};

/// How hard `minimal_blocks` looks.
enum class Effort {
  quick,  ///< Tries a bounded number of pairs, and may miss blocks when stabilisers are tiny.
  exact,
};

/// A system of the smallest blocks of two or more points, or nothing if the group is primitive.
std::optional<BlockSystem> minimal_blocks(std::span<const Perm> generators, Effort effort,
                                          Random& random, const Budget& budget);

/// The systems of all minimal blocks. None if the group is primitive.
std::vector<BlockSystem> all_minimal_blocks(std::span<const Perm> generators, Random& random,
                                            const Budget& budget);

std::vector<Perm> act_on_blocks(std::span<const Perm> generators, const BlockSystem& system);

}  // namespace libgroup::detail::group
