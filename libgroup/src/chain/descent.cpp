#include "chain/descent.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "support/union_find.hpp"

namespace libgroup::detail::chain {

Descent::Descent(Sampler group, std::size_t attempt, Random& random, const Budget& budget)
    : group_(std::move(group)),
      random_(&random),
      budget_(&budget),
      chain_(group_.degree),
      fixed_from_(group_.degree, no_point) {
  if (attempt > 30) throw std::logic_error("a chain contradicts a proven order");
  if (group_.order == 1) return;
  const std::size_t most_levels =
      std::min(group_.degree, mpz_sizeinbase(group_.order.get_mpz_t(), 2));
  refills_ = attempt > 0 || Integer{most_levels} * most_levels * group_.degree < 1e9;
  pool_.resize(4 + 2 * std::bit_width(1 + most_levels / 4) + 4 * attempt);
  for (Perm& element : pool_) element = group_.draw(random);
}

// An element that became a generator would be its own representative, and be lost to the pool.
Perm Descent::take_generator(std::size_t index) {
  if (refills_) {
    Perm fresh = group_.draw(*random_);
    std::size_t i = 0;
    for (; i + 1 < chain_.length(); ++i) {
      const Transversal& level = chain_.level(i);
      if (!level.contains(fresh[level.base()])) break;
      level.divide(fresh, fresh[level.base()]);
    }
    if (i + 1 == chain_.length()) return std::exchange(pool_[index], std::move(fresh));
  }
  const auto any = [&] { return below(*random_, pool_.size()); };
  Perm generator = product(pool_[index], pool_[any()]);
  if (below(*random_, 2) == 0) map_points(generator, pool_[any()].data());
  return generator;
}

bool Descent::fix(Point point) {
  if (fixed_from_[point] != no_point) return false;
  const bool moves =
      std::ranges::any_of(pool_, [&](const Perm& element) { return element[point] != point; });
  const std::size_t last = chain_.length();
  fixed_from_[point] = static_cast<Point>(moves ? last + 1 : last);
  if (!moves) return false;
  budget_->check_stop();
  chain_.insert_level(last, point);
  const Transversal& level = chain_.level(last);
  for (;;) {
    // A choice by the point's image alone leaves the others uniform in the stabiliser.
    auto open =
        std::ranges::find_if(pool_, [&](const Perm& each) { return !level.contains(each[point]); });
    if (open == pool_.end())
      open = std::ranges::find_if(pool_, [&](const Perm& each) { return !level.keeps(each); });
    if (open == pool_.end()) break;
    Perm generator = take_generator(static_cast<std::size_t>(open - pool_.begin()));
    if (!level.keeps(generator)) chain_.add_generator(last, std::move(generator), *budget_);
  }
  if ((reached_ *= level.size()) == group_.order) pool_.clear();
  for (Perm& element : pool_) level.divide(element, element[point]);
  for (std::size_t i = 0; !refills_ && i < pool_.size(); ++i) {
    const std::size_t other = (i + 1 + below(*random_, pool_.size() - 1)) % pool_.size();
    map_points(pool_[i], pool_[other].data());
  }
  return true;
}

Perm Descent::orbits() {
  Perm least = orbit_minima(pool_, group_.degree);
  std::size_t count = 0;
  for (Point point = 0; point < least.size(); ++point) count += least[point] == point ? 1 : 0;
  seen_.emplace_back(chain_.length(), count);
  return least;
}

// The pool's orbits lie within the true ones, so it is enough that they are as many.
bool Descent::finish() {
  for (Point point = 0; point < group_.degree && !pool_.empty(); ++point) fix(point);
  if (reached_ != group_.order) return false;
  UnionFind joined{group_.degree};
  std::size_t count = group_.degree;
  for (std::size_t level = chain_.length(); level-- > 0;) {
    for (const SharedPerm& generator : chain_.level(level).generators()) {
      for (Point point = 0; point < group_.degree; ++point) {
        const Point image = (*generator)[point];
        if (image == point) continue;
        if (fixed_from_[point] <= level) return false;
        if (!seen_.empty() && joined.unite(point, image)) --count;
      }
    }
    for (; !seen_.empty() && seen_.back().first >= level; seen_.pop_back()) {
      if (seen_.back().first == level && seen_.back().second != count) return false;
    }
  }
  return true;
}

}  // namespace libgroup::detail::chain
