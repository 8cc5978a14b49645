#include "chain/product_replacement.hpp"

#include <algorithm>
#include <bit>

namespace libgroup::detail::chain {

ProductReplacement::ProductReplacement(std::span<const Perm> generators, Random& random)
    : random_(&random), accumulator_(identity(generators.front().size())) {
  const std::size_t count = std::max<std::size_t>(generators.size() + 2, 8);
  for (std::size_t i = 0; i < count; ++i) slots_.push_back(generators[i % generators.size()]);
  // Running products carry every generator into every slot, which random steps do only slowly.
  for (std::size_t i = 1; i < 2 * count; ++i) {
    map_points(slots_[i % count], slots_[(i - 1) % count].data());
  }
  for (std::size_t i = 0; i < count * std::bit_width(count); ++i) step();
}

void ProductReplacement::step() {
  const std::size_t target = below(*random_, slots_.size());
  const std::size_t other = (target + 1 + below(*random_, slots_.size() - 1)) % slots_.size();
  map_points(slots_[target], slots_[other].data());
  map_points(accumulator_, slots_[target].data());
}

const Perm& ProductReplacement::next() {
  step();
  step();
  return accumulator_;
}

}  // namespace libgroup::detail::chain
