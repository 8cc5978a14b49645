// Backtrack search in a chain for the elements that take one colouring to another (Holt, Eick and
// O'Brien, Handbook of Computational Group Theory, 4.6).
//
// A branch is cut as soon as some orbit of the stabiliser below holds the wrong colours. In the
// groups of puzzles that leaves little to backtrack over; in general the time can be exponential.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "chain/chain.hpp"

namespace libgroup::detail::backtrack {

/// A colour for each point.
using Colouring = std::vector<std::uint32_t>;

struct Subgroup {
  std::vector<Perm> generators;
  Factorisation order;
};

class ColourSearch {
 public:
  /// Keeps a reference to `budget`.
  ColourSearch(const chain::ProvenChain& group, Colouring colours, Random& random,
               const Budget& budget);

  /// The elements that take every point to one of its own colour.
  [[nodiscard]] Subgroup stabiliser() const;

  /// An element g with `target[p^g] == colours[p]` for all p, if there is one.
  [[nodiscard]] std::optional<Perm> transporter(const Colouring& target) const;

 private:
  [[nodiscard]] bool orbits_match(const Colouring& target, std::size_t level) const;
  [[nodiscard]] std::optional<Perm> search(const Colouring& target, std::size_t level) const;
  [[nodiscard]] std::optional<Perm> search_from(const Colouring& target, std::size_t level,
                                                Point image) const;

  Colouring colours_;
  const Budget& budget_;
  chain::Chain chain_;
  // By level, and one past the last: for each point, a random weight that its orbit shares.
  std::vector<std::vector<std::uint64_t>> orbit_weights_;
  std::vector<std::uint64_t> checksums_;
};

}  // namespace libgroup::detail::backtrack
