// Nearly uniform elements of a group that has no chain yet: product replacement with an
// accumulator (Celler, Leedham-Green, Murray, Niemeyer and O'Brien, 1995).
#pragma once

#include <span>
#include <vector>

#include "perm/perm.hpp"
#include "support/random.hpp"

namespace libgroup::detail::chain {

/// Elements that always generate the group, and get more random with each step.
class ReplacementSlots {
 public:
  /// Slot i starts as generator i, modulo their number, which must not be 0.
  ReplacementSlots(std::span<const Perm> generators, std::size_t count);

  [[nodiscard]] std::size_t size() const { return slots_.size(); }
  const Perm& operator[](std::size_t slot) const { return slots_[slot]; }

  struct Step {
    std::size_t target;
    std::size_t factor;
  };

  /// Multiplies the target slot by the factor, another slot.
  void make(Step step);

  /// Makes a random step, and says which.
  Step step(Random& random);

 private:
  std::vector<Perm> slots_;
};

class ProductReplacement {
 public:
  /// Requires at least one generator. Keeps a reference to `random`.
  ProductReplacement(std::span<const Perm> generators, Random& random);

  /// Valid until the next call.
  const Perm& next();

 private:
  void step();

  Random* random_;
  ReplacementSlots slots_;
  Perm accumulator_;
};

}  // namespace libgroup::detail::chain
