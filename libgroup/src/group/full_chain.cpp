#include "group/full_chain.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <set>
#include <utility>

#include "chain/schreier_sims.hpp"

namespace libgroup::detail::group {
namespace {

// A small chain is rebuilt even for no prefix, since people expect the least points as its base.
// `rest` lists all points in that order.
std::optional<chain::Chain> rebased(const chain::Chain& chain, const Points& prefix,
                                    const Points& rest, Random& random, const Budget& budget) {
  const bool small = chain.degree() <= 256;
  if (prefix.empty() && !small) return std::nullopt;
  if (chain.is_long() && !small) {
    check_storage(prefix.size(), chain.degree());
    return *chain::grow_to_order(
        chain::Chain{chain.degree(), prefix}, chain.order(),
        [&] { return chain.random_element(random); }, budget);
  }
  std::vector<bool> listed(chain.degree());
  for (const Point point : prefix) listed[point] = true;
  Points all = prefix;
  std::ranges::copy_if(rest, std::back_inserter(all), [&](Point point) { return !listed[point]; });
  return *chain::chain_in_order(chain, all, random, budget);
}

}  // namespace

FullChain::FullChain(std::shared_ptr<const Structure> structure, const Points& prefix,
                     Random& random, const Budget& budget)
    : structure_(std::move(structure)), places_(degree()), base_(prefix) {
  budget.check_stop();
  list_orbits();
  const std::vector<Points> wanted = place_prefix(prefix);

  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const chain::Chain& own = *structure_->factors()[i].quotient;
    Points by_point = identity(own.degree());
    std::ranges::sort(by_point, {}, [&](Point point) {
      const Point orbit = parts_[i].orbit_behind[point];
      return point_at(orbit, position_behind(orbit, point));
    });
    std::optional<chain::Chain> fresh = rebased(own, wanted[i], by_point, random, budget);
    parts_[i].quotient = fresh ? std::make_shared<const chain::Chain>(std::move(*fresh))
                               : std::shared_ptr<const chain::Chain>{structure_, &own};
  }

  // The quotient's chain may have no level for a point that the earlier ones fix.
  std::vector<Point> next(parts_.size());
  std::vector<Point> fixed(orbits_.size());  // by original orbit of a giant: its levels so far
  for (std::size_t i = 0; i < prefix.size(); ++i) {
    Level& level = levels_[i];
    if (level.kind == Kind::fixed) continue;
    const GroupOrbit& orbit = orbits_[level.orbit];
    const Part& part = parts_[orbit.factor];
    if (level.kind == Kind::giant) {
      const Reduction& reduction = structure_->factors()[orbit.factor].reduction;
      ++fixed[part.orbit_behind[reduction.sign_point(orbit.giant.value_or(0))]];
    } else if (Point& index = next[orbit.factor];
               index < part.quotient->length() &&
               part.quotient->level(index).base() == quotient_point(places_[prefix[i] - 1])) {
      level.index = index++;
    } else {
      level.kind = Kind::fixed;
    }
  }
  for (std::size_t i = 0; i < parts_.size(); ++i) finish_part(i, next[i], fixed);
}

void FullChain::list_orbits() {
  for (const Factor& factor : structure_->factors()) {
    Part& part = parts_.emplace_back();
    const auto add_class = [&](const OrbitClass& orbits, std::optional<std::size_t> giant) {
      const auto offset = static_cast<Point>(part.orbit_behind.size());
      part.orbit_behind.resize(offset + (giant ? 2 : orbits.original.size()),
                               static_cast<Point>(orbits_.size()));
      const auto add = [&](const chain::Orbit& points) {
        for (Point i = 0; i < points.size(); ++i)
          places_[factor.points[points[i]]] = {static_cast<Point>(orbits_.size()), i};
        orbits_.push_back({parts_.size() - 1, &points, giant, offset});
      };
      add(orbits.original);
      std::ranges::for_each(orbits.copies, add);
    };
    for (const OrbitClass& orbits : factor.reduction.others()) add_class(orbits, std::nullopt);
    for (const OrbitClass& orbits : factor.reduction.giants()) {
      add_class(orbits, part.giants.size());
      part.giants.push_back({{}, Perm(orbits.original.size(), no_point)});
    }
  }
}

// Orders the giants, and makes a level for each point of the prefix, though not yet its index in
// a quotient. Returns for each factor the points of its quotient that the prefix fixes in turn.
std::vector<Points> FullChain::place_prefix(const Points& prefix) {
  const auto append = [](Giant& giant, Point position) {
    if (giant.depth[position] != no_point) return false;
    giant.depth[position] = static_cast<Point>(giant.order.size());
    giant.order.push_back(position);
    return true;
  };
  std::vector<Points> wanted(parts_.size());
  std::set<std::pair<std::size_t, Point>> seen;
  for (const Point point : prefix) {
    const Place place = point <= degree() ? places_[point - 1] : Place{};
    Level& level = levels_.emplace_back(Level{Kind::fixed, place.orbit});
    if (place.orbit == no_point) continue;
    const GroupOrbit& orbit = orbits_[place.orbit];
    if (orbit.giant) {
      Giant& giant = parts_[orbit.factor].giants[*orbit.giant];
      if (!append(giant, place.position) || giant.order.size() == giant.depth.size()) continue;
      level.index = giant.depth[place.position];
      level.kind = Kind::giant;
      if (giant.order.size() + 1 < giant.depth.size()) continue;
    }
    // A copy of an orbit has the same points in the quotient as its original.
    const Point behind = quotient_point(place);
    if (!seen.emplace(orbit.factor, behind).second) continue;
    level.kind = Kind::quotient;
    wanted[orbit.factor].push_back(behind);
  }
  for (const Place place : places_) {
    if (place.orbit == no_point) continue;
    const GroupOrbit& orbit = orbits_[place.orbit];
    if (orbit.giant) append(parts_[orbit.factor].giants[*orbit.giant], place.position);
  }
  return wanted;
}

// Adds the factor's levels that the prefix has not used. A sign's comes after its giant's.
void FullChain::finish_part(std::size_t factor, std::size_t quotient_from,
                            const std::vector<Point>& fixed) {
  const Part& part = parts_[factor];
  for (std::size_t i = 0; i < part.giants.size(); ++i) {
    const Point orbit = part.orbit_behind[structure_->factors()[factor].reduction.sign_point(i)];
    const Perm& order = part.giants[i].order;
    for (Point depth = fixed[orbit]; depth + 2 < order.size(); ++depth)
      add_level({Kind::giant, orbit, depth}, order[depth]);
  }
  for (auto i = static_cast<Point>(quotient_from); i < part.quotient->length(); ++i) {
    const chain::Transversal& level = part.quotient->level(i);
    const Point orbit = part.orbit_behind[level.base()];
    if (level.size() > 1)
      add_level({Kind::quotient, orbit, i}, position_behind(orbit, level.base()));
  }
}

void FullChain::add_level(Level level, Point position) {
  levels_.push_back(level);
  base_.push_back(point_at(level.orbit, position));
}

Point FullChain::point_at(Point orbit, Point position) const {
  const GroupOrbit& own = orbits_[orbit];
  return structure_->factors()[own.factor].points[(*own.points)[position]] + 1;
}

// A giant's two points in the quotient stand for the last two in its order.
Point FullChain::quotient_point(Place place) const {
  const GroupOrbit& orbit = orbits_[place.orbit];
  if (!orbit.giant) return orbit.offset + place.position;
  const Perm& depth = parts_[orbit.factor].giants[*orbit.giant].depth;
  if (depth[place.position] + 2 < depth.size()) return no_point;
  return static_cast<Point>(orbit.offset + depth[place.position] + 2 - depth.size());
}

Point FullChain::position_behind(Point orbit, Point quotient_point) const {
  const GroupOrbit& own = orbits_[orbit];
  if (!own.giant) return quotient_point - own.offset;
  const Perm& order = parts_[own.factor].giants[*own.giant].order;
  return order[order.size() - 2 + quotient_point - own.offset];
}

// Where it is odd on a giant, it swaps the last two points, and so fixes every earlier base point.
Permutation FullChain::lift(std::size_t factor, Perm quotient) const {
  const Factor& own = structure_->factors()[factor];
  Reduction::Parts parts{std::move(quotient), {}};
  for (const Giant& giant : parts_[factor].giants) {
    const Point sign = own.reduction.sign_point(parts.giants.size());
    Perm& part = parts.giants.emplace_back(identity(giant.order.size()));
    if (parts.quotient[sign] != sign)
      std::swap(part[giant.order.back()], part[giant.order.end()[-2]]);
  }
  Perm element = identity(degree());
  own.place(parts, element);
  return PermutationAccess::adopt(std::move(element));
}

// Takes the point at one depth of a giant to that at a greater, by way of one of the last two.
Permutation FullChain::three_cycle(Point orbit, Point first, Point second) const {
  const GroupOrbit& own = orbits_[orbit];
  const std::size_t number = own.giant.value_or(0);
  const Factor& factor = structure_->factors()[own.factor];
  const Perm& order = parts_[own.factor].giants[number].order;
  assert(own.giant && first < second && first + 2 < order.size());
  const std::size_t third = order.size() - (second + 1 == order.size() ? 2 : 1);
  Perm element = identity(degree());
  const auto cycle = [&](const chain::Orbit& points) {
    const auto at = [&](std::size_t depth) { return factor.points[points[order[depth]]]; };
    element[at(first)] = at(second);
    element[at(second)] = at(third);
    element[at(third)] = at(first);
  };
  cycle(factor.reduction.giants()[number].original);
  std::ranges::for_each(factor.reduction.giants()[number].copies, cycle);
  return PermutationAccess::adopt(std::move(element));
}

std::size_t FullChain::orbit_size(std::size_t level) const {
  const auto [kind, orbit, index] = levels_[level];
  if (kind == Kind::fixed) return 1;
  if (kind == Kind::giant) return orbits_[orbit].points->size() - index;
  return parts_[orbits_[orbit].factor].quotient->level(index).size();
}

Points FullChain::orbit(std::size_t level) const {
  const auto [kind, orbit, index] = levels_[level];
  if (kind == Kind::fixed) return {base_[level]};
  const Part& part = parts_[orbits_[orbit].factor];
  Points result;
  if (kind == Kind::giant) {
    for (const Point position :
         std::span{part.giants[orbits_[orbit].giant.value_or(0)].order}.subspan(index))
      result.push_back(point_at(orbit, position));
  } else {
    for (const Point point : part.quotient->level(index).orbit())
      result.push_back(point_at(orbit, position_behind(orbit, point)));
  }
  return result;
}

std::optional<Permutation> FullChain::representative(std::size_t level, Point point) const {
  if (point == base_[level]) return Permutation{};
  const auto [kind, orbit, index] = levels_[level];
  if (kind == Kind::fixed || point - 1 >= degree() || places_[point - 1].orbit != orbit)
    return std::nullopt;
  const Place place = places_[point - 1];
  const GroupOrbit& own = orbits_[orbit];
  const Part& part = parts_[own.factor];
  if (kind == Kind::giant) {
    const Point depth = part.giants[own.giant.value_or(0)].depth[place.position];
    if (depth < index) return std::nullopt;
    return three_cycle(orbit, index, depth);
  }
  const Point behind = quotient_point(place);
  const chain::Transversal& transversal = part.quotient->level(index);
  if (behind == no_point || !transversal.contains(behind)) return std::nullopt;
  return lift(own.factor, transversal.representative(behind));
}

std::vector<Permutation> FullChain::strong_generators(std::size_t from) const {
  const std::span<const Level> levels = std::span{levels_}.subspan(from);
  auto count = static_cast<std::size_t>(std::ranges::count(levels, Kind::giant, &Level::kind));
  std::map<std::size_t, std::vector<Perm>> of_quotients;
  for (const Level& level : levels) {
    if (level.kind != Kind::quotient) continue;
    const std::size_t factor = orbits_[level.orbit].factor;
    if (of_quotients.contains(factor)) continue;
    count += (of_quotients[factor] = parts_[factor].quotient->few_generators(level.index)).size();
  }
  check_storage(count, degree());

  std::vector<Permutation> result;
  result.reserve(count);
  for (const auto& [kind, orbit, index] : levels) {
    if (kind != Kind::giant) continue;
    const auto last_but_one = static_cast<Point>(orbits_[orbit].points->size() - 2);
    result.push_back(three_cycle(orbit, index, last_but_one));
  }
  for (auto& [factor, generators] : of_quotients) {
    std::ranges::reverse(generators);  // The first level's first.
    for (Perm& generator : generators) result.push_back(lift(factor, std::move(generator)));
  }
  return result;
}

}  // namespace libgroup::detail::group
