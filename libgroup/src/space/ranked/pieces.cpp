#include "space/ranked/pieces.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "group/block_tower.hpp"
#include "group/equivalent_orbits.hpp"

namespace libgroup::detail::space::ranked {
namespace {

// Pieces are the blocks that can only be twisted, or else single points.
std::vector<std::vector<Point>> find_places(const Steps& steps, const group::OrbitClass& orbits,
                                            const SpaceContext& context) {
  const group::BlockTower tower{chain::restrict_to(steps.perms, orbits.original),
                                group::Effort::quick, context.random, context.budget};
  const group::LocalAction local = tower.local_action(0, 1);
  const std::size_t size = local.is_abelian() ? local.size() : 1;
  std::vector<std::vector<Point>> places(orbits.original.size() / size);
  for (std::size_t i = 0; i < orbits.original.size(); ++i) {
    const Point member = local.members(i / local.size())[i % local.size()];
    places[i / size].push_back(orbits.original[member]);
    for (const chain::Orbit& copy : orbits.copies) places[i / size].push_back(copy[member]);
  }
  return places;
}

std::vector<std::vector<std::vector<Point>>> places_by_orbit(const Steps& steps,
                                                             const SpaceContext& context) {
  std::vector<std::vector<std::vector<Point>>> result;
  if (!context.repeats(Scheme::arrangement)) {
    for (const group::OrbitClass& orbits : group::orbit_classes(steps.perms))
      result.push_back(find_places(steps, orbits, context));
    return result;
  }
  for (RecordReader in{context.numbering.subspan(1)}; !in.at_end();) {
    for (std::vector<Point>& place : result.emplace_back(in.number())) place = in.list<Point>();
  }
  return result;
}

struct Arrival {
  std::size_t place;
  Perm source;  // for each point of that place: the index of the point that comes to it
};

std::vector<Arrival> arrivals(const std::vector<std::vector<Point>>& places, const Perm& perm) {
  std::map<Point, std::pair<std::size_t, std::size_t>> where;
  for (std::size_t place = 0; place < places.size(); ++place) {
    for (std::size_t i = 0; i < places[place].size(); ++i) where[places[place][i]] = {place, i};
  }
  std::vector<Arrival> result;
  for (const std::vector<Point>& points : places) {
    Arrival& arrival =
        result.emplace_back(Arrival{where[perm[points[0]]].first, Perm(points.size())});
    for (Point i = 0; i < points.size(); ++i) arrival.source[where[perm[points[i]]].second] = i;
  }
  return result;
}

Point index_of(const std::vector<StateVector>& symbols, const StateVector& symbol) {
  return static_cast<Point>(std::ranges::find(symbols, symbol) - symbols.begin());
}

}  // namespace

std::vector<PieceOrbit> find_pieces(const Steps& steps, const StateVector& root,
                                    const SpaceContext& context) {
  std::vector<PieceOrbit> result;
  for (auto& places : places_by_orbit(steps, context)) {
    PieceOrbit orbit;
    orbit.places = std::move(places);
    std::set<Perm> twists;
    for (const Perm& step : steps.perms) {
      for (Arrival& arrival : arrivals(orbit.places, step))
        twists.insert(std::move(arrival.source));
    }
    std::map<StateVector, Point> numbers;
    const auto add = [&](const StateVector& symbol) {
      if (!numbers.emplace(symbol, orbit.symbols.size()).second) return;
      orbit.symbols.push_back(symbol);
      orbit.kind_of.push_back(orbit.counts.size());
    };
    for (const std::vector<Point>& points : orbit.places) {
      const StateVector shown = product(points, root);
      std::size_t next = orbit.symbols.size();
      add(shown);
      const bool new_kind = next < orbit.symbols.size();
      for (; next < orbit.symbols.size(); ++next) {
        for (const Perm& twist : twists) add(product(twist, orbit.symbols[next]));
      }
      if (new_kind) orbit.counts.push_back(0);
      ++orbit.counts[orbit.kind_of[orbit.root.emplace_back(numbers[shown])]];
    }
    if (orbit.symbols.size() > 1) result.push_back(std::move(orbit));
  }
  return result;
}

Record describe_pieces(std::span<const PieceOrbit> pieces) {
  Record record{static_cast<std::uint64_t>(Scheme::arrangement)};
  for (const PieceOrbit& orbit : pieces) {
    record.push_back(orbit.places.size());
    for (const std::vector<Point>& place : orbit.places) put_list(record, place);
  }
  return record;
}

std::vector<PieceImage> move_pieces(const PieceOrbit& orbit, const Perm& perm) {
  std::vector<PieceImage> result;
  for (const Arrival& arrival : arrivals(orbit.places, perm)) {
    PieceImage& move = result.emplace_back(PieceImage{arrival.place, {}});
    for (const StateVector& symbol : orbit.symbols) {
      move.symbols.push_back(index_of(orbit.symbols, product(arrival.source, symbol)));
    }
  }
  return result;
}

}  // namespace libgroup::detail::space::ranked
