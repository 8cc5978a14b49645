// Nearly uniform elements of a group that has no chain yet: product replacement with an
// accumulator (Celler, Leedham-Green, Murray, Niemeyer and O'Brien, 1995).
#pragma once

#include <span>
#include <vector>

#include "perm/perm.hpp"
#include "support/random.hpp"

namespace libgroup::detail::chain {

class ProductReplacement {
 public:
  /// Requires at least one generator. Keeps a reference to `random`.
  ProductReplacement(std::span<const Perm> generators, Random& random);

  /// Valid until the next call.
  const Perm& next();

 private:
  void step();

  Random* random_;
  std::vector<Perm> slots_;  // always generate the group
  Perm accumulator_;
};

}  // namespace libgroup::detail::chain
