#include "chain/chain.hpp"

#include <algorithm>
#include <cassert>
#include <optional>

#include "chain/orbits.hpp"
#include "perm/factorisation.hpp"
#include "support/union_find.hpp"

namespace libgroup::detail::chain {
namespace {

// A point of a longest cycle lies in a large orbit, and large orbits first make a short base.
Point choose_base_point(const Perm& generator) {
  Point best = 0;
  std::size_t longest = 0;
  for_each_cycle(generator, [&](std::span<const Point> cycle) {
    if (cycle.size() <= longest) return;
    longest = cycle.size();
    best = cycle.front();
  });
  return best;
}

bool is_union_of(const Transversal& level, UnionFind& classes, std::size_t degree) {
  for (Point point = 0; point < degree; ++point) {
    if (level.contains(point) != level.contains(classes.find(point))) return false;
  }
  return true;
}

[[maybe_unused]] bool fixes_base(const Perm& element, std::span<const Transversal> levels) {
  return std::ranges::all_of(
      levels, [&](const Transversal& level) { return element[level.base()] == level.base(); });
}

}  // namespace

Chain::Chain(std::size_t degree, std::span<const Point> base) : degree_(degree) {
  for (const Point point : base) insert_level(length(), point);
}

std::vector<Point> Chain::base() const {
  std::vector<Point> result;
  for (const Transversal& level : levels_) result.push_back(level.base());
  return result;
}

Integer Chain::order(std::size_t from) const {
  Integer result = 1;
  for (std::size_t i = from; i < length(); ++i) result *= levels_[i].size();
  return result;
}

Factorisation Chain::factorisation(std::size_t from) const {
  Factorisation result;
  for (std::size_t i = from; i < length(); ++i) multiply(result, factorise(levels_[i].size()));
  return result;
}

std::vector<Perm> Chain::strong_generators(std::size_t from) const {
  std::vector<Perm> result;
  for (std::size_t i = from; i < length(); ++i) {
    for (const auto& generator : levels_[i].generators()) result.push_back(*generator);
  }
  return result;
}

std::vector<Perm> Chain::few_generators(std::size_t from) const {
  std::vector<Perm> result;
  for (std::size_t i = length(); i-- > from;) {
    const Point base = levels_[i].base();
    for (const SharedPerm& generator : levels_[i].generators()) {
      // The last few nearly always reach as far as all would.
      const auto recent = std::span{result}.last(std::min<std::size_t>(result.size(), 4));
      if (orbits(recent, {&base, 1}, degree_).front().size() == levels_[i].size()) break;
      result.push_back(*generator);
    }
  }
  return result;
}

Perm Chain::random_element(Random& random, std::size_t from, std::size_t to) const {
  Perm result = identity(degree_);
  for (std::size_t i = from; i < std::min(to, length()); ++i) {
    levels_[i].divide(result, levels_[i].orbit()[below(random, levels_[i].size())]);
  }
  return inverse(result);
}

std::size_t Chain::sift(std::span<Point> element, std::size_t from) const {
  assert(from <= length());
  for (std::size_t i = from; i < length(); ++i) {
    const Point image = element[levels_[i].base()];
    if (!levels_[i].contains(image)) return i;
    levels_[i].divide(element, image);
  }
  return length();
}

bool Chain::contains(Perm element, std::size_t from) const {
  return sift(element, from) == length() && is_identity(element);
}

bool Chain::absorb(Perm element, const Budget& budget) {
  assert(element.size() == degree_);
  budget.check_stop();
  expect_sifts(1, budget);
  const std::size_t level = sift(element);
  if (level == length() && is_identity(element)) return false;
  add_generator(level, std::move(element), budget);
  return true;
}

void Chain::add_generator(std::size_t level, Perm generator, const Budget& budget) {
  assert(level <= length() && fixes_base(generator, std::span{levels_}.first(level)));
  if (level == length()) insert_level(level, choose_base_point(generator));
  add_generators(level, {&generator, 1}, budget);
}

void Chain::add_generators(std::size_t level, std::span<Perm> generators, const Budget& budget) {
  bytes_ -= levels_[level].bytes();
  levels_[level].add_generators(generators);
  bytes_ += levels_[level].bytes();
  if (bytes_ > budget.memory()) budget.require(bytes_, "the stabiliser chain so far");
}

bool Chain::close_orbits(const Budget& budget) {
  bool grew = false;
  std::vector<SharedPerm> deeper;
  std::optional<UnionFind> deeper_orbits;  // spares a closed level the look at every one of those
  if (is_long()) deeper_orbits.emplace(degree_);
  for (std::size_t i = length(); i-- > 0;) {
    const Transversal& level = levels_[i];
    const auto own = level.generators();
    const bool closed = deeper_orbits && is_union_of(level, *deeper_orbits, degree_);
    for (std::size_t next = 0; !closed && next < deeper.size();) {
      const Perm& generator = *deeper[next++];
      if (level.keeps(generator)) continue;
      add_generator(i, generator, budget);
      grew = true;
      next = 0;
    }
    deeper.insert(deeper.end(), own.begin(), own.end());
    if (!deeper_orbits) continue;
    for (const SharedPerm& generator : own) {
      for (Point point = 0; point < degree_; ++point) {
        if ((*generator)[point] != point) deeper_orbits->unite(point, (*generator)[point]);
      }
    }
  }
  return grew;
}

void Chain::expect_sifts(std::size_t count, const Budget& budget, std::size_t from) {
  // Flat transversals only save time, so they get a modest share of memory.
  const std::size_t allowance = std::min<std::size_t>(budget.memory() / 8, std::size_t{256} << 20);
  for (std::size_t i = length(); i-- > from;) {
    const std::size_t before = levels_[i].bytes();
    levels_[i].expect_divisions(count, allowance - std::min(allowance, bytes_));
    bytes_ += levels_[i].bytes() - before;
  }
}

void Chain::splice(std::size_t from, const Chain& tail, std::size_t tail_from) {
  assert(from <= length() && tail_from <= tail.length() && tail.degree_ == degree_);
  levels_.erase(levels_.begin() + static_cast<std::ptrdiff_t>(from), levels_.end());
  levels_.insert(levels_.end(), tail.levels_.begin() + static_cast<std::ptrdiff_t>(tail_from),
                 tail.levels_.end());
  bytes_ = 0;
  for (const Transversal& level : levels_) bytes_ += level.bytes();
}

void Chain::insert_level(std::size_t level, Point base) {
  assert(level <= length() && base < degree_);
  bytes_ +=
      levels_.emplace(levels_.begin() + static_cast<std::ptrdiff_t>(level), base, degree_)->bytes();
}

}  // namespace libgroup::detail::chain
