#include "group/block_tower.hpp"

#include <algorithm>
#include <cassert>
#include <set>
#include <utility>

namespace libgroup::detail::group {

LocalAction::LocalAction(std::span<const Perm> upper_generators,
                         std::span<const Perm> lower_generators, std::span<const Point> ancestor)
    : size_(ancestor.size() / upper_generators.front().size()),
      members_(ancestor.size(), no_point),
      label_(ancestor.size()) {
  std::size_t found = 0;
  for (Point member = 0; member < ancestor.size(); ++member) {
    if (ancestor[member] == 0) members_[found++] = member;
  }
  std::vector<Point> queue{0};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (std::size_t g = 0; g < upper_generators.size(); ++g) {
      const Point block = upper_generators[g][queue[i]];
      if (members_[block * size_] != no_point) continue;
      for (std::size_t j = 0; j < size_; ++j) {
        members_[block * size_ + j] = lower_generators[g][members(queue[i])[j]];
      }
      queue.push_back(block);
    }
  }
  for (std::size_t i = 0; i < members_.size(); ++i)
    label_[members_[i]] = static_cast<Point>(i % size_);

  std::set<Perm> distinct;
  for (const Perm& generator : lower_generators) {
    for (std::size_t block = 0; block < blocks(); ++block) {
      Perm local = on_block(generator, block);
      if (!is_identity(local)) distinct.insert(std::move(local));
    }
  }
  local_group_.assign(distinct.begin(), distinct.end());
}

Perm LocalAction::on_block(const Perm& element, std::size_t block) const {
  Perm result(members(block).begin(), members(block).end());
  map_points(result, element.data());
  map_points(result, label_.data());
  return result;
}

bool LocalAction::is_abelian() const {
  if (local_group_.size() >= size_) return false;  // A transitive abelian group is regular.
  for (std::size_t i = 0; i < local_group_.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (!is_identity(commutator(local_group_[i], local_group_[j]))) return false;
    }
  }
  return true;
}

Perm LocalAction::total_twist(const Perm& element) const {
  Perm total = identity(size_);
  for (std::size_t block = 0; block < blocks(); ++block) {
    map_points(total, on_block(element, block).data());
  }
  return total;
}

BlockTower::BlockTower(std::vector<Perm> generators, Effort effort, Random& random,
                       const Budget& budget) {
  assert(!generators.empty() && generators.front().size() >= 2);
  const std::size_t degree = generators.front().size();
  levels_.push_back({std::move(generators), {identity(degree), degree}});
  while (levels_.back().system.count > 1) {
    const Level& top = levels_.back();
    const BlockSystem step = minimal_blocks(top.generators, effort, random, budget)
                                 .value_or(BlockSystem{std::vector<Point>(top.system.count), 1});
    Level next{act_on_blocks(top.generators, step), {top.system.block_of, step.count}};
    map_points(next.system.block_of, step.block_of.data());
    levels_.push_back(std::move(next));
    if (height() >= 2 && local_action(height() - 2, height()).is_abelian()) {
      levels_.erase(levels_.end() - 2);
    }
  }
}

LocalAction BlockTower::local_action(std::size_t lower, std::size_t upper) const {
  const BlockSystem& below = system(lower);
  std::vector<Point> ancestor(below.count);
  for (std::size_t point = 0; point < below.block_of.size(); ++point) {
    ancestor[below.block_of[point]] = system(upper).block_of[point];
  }
  return {generators(upper), generators(lower), ancestor};
}

}  // namespace libgroup::detail::group
