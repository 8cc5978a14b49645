#include "space/shift/shift_order.hpp"

#include <algorithm>
#include <cassert>

#include "chain/orbits.hpp"

namespace libgroup::detail::space::shift {

StringStep::StringStep(const Perm& takes_from, std::span<const Point> places) {
  Perm index(takes_from.size());
  for (Point i = 0; i < places.size(); ++i) index[places[i]] = i;
  for (const Point place : places) from.push_back(index[takes_from[place]]);
  std::size_t still = 0;
  std::size_t left = 1;
  std::size_t right = 1;
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (from[i] != i) still = i + 1;
    if (from[i] != i + 1 && i + 1 < from.size()) left = i + 2;
    if (from[i] + 1 != i) right = i + 1;
  }
  head = std::min({still, left, right});
  if (head < still) shift = head == left ? Shift::left : Shift::right;
}

StringStep StringStep::undone() const {
  assert(shift == Shift::right);
  StringStep result = *this;
  result.from = inverse(from);
  result.shift = Shift::left;
  return result;
}

// The order follows the longest cycle of any step, and may start anywhere on it.
std::optional<Perm> find_shift_order(std::span<const Perm> steps, std::size_t most_head) {
  constexpr std::size_t most_places = 2048;
  const std::vector<chain::Orbit> orbits = chain::moved_orbits(steps);
  if (orbits.size() != 1 || orbits.front().size() > most_places) return std::nullopt;
  Perm cycle;
  for (const Perm& step : steps) {
    for_each_cycle(step, [&](std::span<const Point> points) {
      if (points.size() > cycle.size()) cycle.assign(points.begin(), points.end());
    });
  }
  Perm places = orbits.front();
  if (cycle.size() + most_head < places.size()) return std::nullopt;
  std::erase_if(places, [&](Point point) { return std::ranges::count(cycle, point) > 0; });
  places.insert(places.end(), cycle.begin(), cycle.end());

  std::optional<Perm> best;
  std::size_t bound = std::min(most_head + 1, places.size());
  const auto start = places.end() - std::ssize(cycle);
  for (std::size_t turn = 0; turn < cycle.size(); ++turn) {
    std::size_t head = 0;
    for (std::size_t i = 0; i < steps.size() && head < bound; ++i)
      head = std::max(head, StringStep{steps[i], places}.head);
    if (head < bound) {
      bound = head;
      best = places;
    }
    std::rotate(start, start + 1, places.end());
  }
  return best;
}

}  // namespace libgroup::detail::space::shift
