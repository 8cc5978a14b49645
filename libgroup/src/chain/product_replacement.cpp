#include "chain/product_replacement.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace libgroup::detail::chain {

ReplacementSlots::ReplacementSlots(std::span<const Perm> generators, std::size_t count) {
  assert(!generators.empty() && count >= std::max<std::size_t>(generators.size(), 2));
  for (std::size_t i = 0; i < count; ++i) slots_.push_back(generators[i % generators.size()]);
}

void ReplacementSlots::make(Step step) {
  assert(step.target != step.factor);
  map_points(slots_[step.target], slots_[step.factor].data());
}

ReplacementSlots::Step ReplacementSlots::step(Random& random) {
  const std::size_t target = below(random, size());
  const Step chosen{target, (target + 1 + below(random, size() - 1)) % size()};
  make(chosen);
  return chosen;
}

ProductReplacement::ProductReplacement(std::span<const Perm> generators, Random& random)
    : random_(&random),
      slots_(generators, std::max<std::size_t>(generators.size() + 2, 8)),
      accumulator_(identity(generators.front().size())) {
  const std::size_t count = slots_.size();
  // Running products carry every generator into every slot, which random steps do only slowly.
  for (std::size_t i = 1; i < 2 * count; ++i) slots_.make({i % count, (i - 1) % count});
  for (std::size_t i = 0; i < count * std::bit_width(count); ++i) step();
}

void ProductReplacement::step() {
  map_points(accumulator_, slots_[slots_.step(*random_).target].data());
}

const Perm& ProductReplacement::next() {
  step();
  step();
  return accumulator_;
}

}  // namespace libgroup::detail::chain
