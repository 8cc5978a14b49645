#include "backtrack/ambient.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

namespace libgroup::detail::backtrack {
namespace {

// Elsewhere the orbits of a few stabilisers show the blocks, for less than it takes to find them.
constexpr std::size_t levels_for_blocks = 8;

Point local_index(const Ambient::Part& part, Point vertex) {
  const Point index = vertex < part.local->size() ? (*part.local)[vertex] : no_point;
  return index < part.chain->degree() && part.vertices[index] == vertex ? index : no_point;
}

// Tells each point of the first basic orbit how it lies to the next few on its cycle: the orbit of
// each pair, and of longer tuples as far as the chain's base follows them.
void add_orbitals(const Ambient::Part& part, const Perm& perm, std::size_t cycle,
                  Colours& colours) {
  if (part.suborbits.empty()) return;
  // For an element of the group, that is the same all round a cycle.
  Perm local(part.chain->degree());
  for (Point i = 0; i < local.size(); ++i) local[i] = local_index(part, perm[part.vertices[i]]);
  const bool is_member = std::ranges::count(local, no_point) == 0 && part.chain->contains(local);
  std::vector<bool> done(local.size());
  std::array<Point, 5> tuple{};
  for (const Point start : part.chain->level(0).orbit()) {
    if (done[start]) continue;
    std::size_t size = 0;
    for (Point at = start; at != no_point && size < std::min(cycle, tuple.size()); at = local[at])
      tuple.at(size++) = at;
    Colour colour = size;
    for (std::size_t i = 0; i < part.suborbits.size() && i + 1 < size; ++i) {
      const chain::Transversal& level = part.chain->level(i);
      if (!level.contains(tuple.at(i))) break;
      const std::span<Point> rest = std::span{tuple}.subspan(i + 1, size - i - 1);
      level.divide(rest, tuple.at(i));
      for (const Point point : rest) colour = blend(colour, part.suborbits[i][point]);
    }
    for (Point at = start; !done[at]; at = is_member ? local[at] : at) {
      done[at] = true;
      colours[part.vertices[at]] = blend(colours[part.vertices[at]], colour);
    }
  }
}

}  // namespace

bool Digraph::maps_to(const Digraph& other, const Perm& map) const {
  for (std::size_t v = 0; v < labels.size(); ++v) {
    if (other.labels[map[v]] != labels[v]) return false;
  }
  for (std::size_t i = 0; i < perms.size(); ++i) {
    if (conjugate(perms[i], map) != other.perms[i]) return false;
  }
  return relations.empty() || relations.front().maps_to(other.relations.front(), map);
}

Ambient::Ambient(std::initializer_list<const group::Structure*> groups, std::size_t points,
                 Random& random, const Budget& budget)
    : points_(points), orbit_of_(points) {
  for (const group::Structure* const structure : groups) {
    start_group();
    for (const group::Factor& factor : structure->factors()) add_factor(factor, random, budget);
    finish_group();
  }
}

Ambient::Ambient(const chain::SharedChain& chain, Random& random, const Budget& budget)
    : points_(chain->degree()), orbit_of_(points_) {
  start_group();
  add_part(chain, identity(points_), random, budget);
  finish_group();
}

// A group fixes the points that it is not said to move, and is blind to the vertices of others.
void Ambient::start_group() {
  forests_.emplace_back(vertices());
  local_ = std::make_shared<Perm>(vertices(), no_point);
  leader_ = identity(points_);
  leader_.resize(vertices(), no_point);
}

void Ambient::finish_group() {
  std::vector<std::pair<std::uint64_t, Point>> keys;
  for (Point v = 0; v < vertices(); ++v)
    keys.emplace_back(std::uint64_t{orbit_of_[v]} << 32U | leader_[v], v);
  if (forests_.size() == 1) {
    orbit_of_ = leader_;
    return;
  }
  std::ranges::sort(keys);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const bool same = i > 0 && keys[i].first == keys[i - 1].first;
    orbit_of_[keys[i].second] = same ? orbit_of_[keys[i - 1].second] : keys[i].second;
  }
}

Point Ambient::add_vertices(std::size_t count) {
  const std::size_t first = vertices();
  for (Perm* const list : {&orbit_of_, &leader_, local_.get(), &forests_.back().parent})
    list->resize(first + count, no_point);
  return static_cast<Point>(first);
}

void Ambient::add_orbit(std::span<const Point> vertices) {
  for (const Point vertex : vertices) leader_[vertex] = vertices.front();
}

void Ambient::add_factor(const group::Factor& factor, Random& random, const Budget& budget) {
  const auto add_class = [&](const group::OrbitClass& orbits) {
    chain::Orbit original = product(orbits.original, factor.points);
    add_orbit(original);
    for (const chain::Orbit& own : orbits.copies) {
      const chain::Orbit copy = product(own, factor.points);
      add_orbit(copy);
      Relation tie;
      for (std::size_t i = 0; i < copy.size(); ++i) {
        tie.add(original[i], {&copy[i], 1});
        tie.add(copy[i], {&original[i], 1});
      }
      relations_.push_back(std::move(tie));
      copies_.emplace_back(original, copy);
    }
    return original;
  };
  Perm behind;
  for (const group::OrbitClass& orbits : factor.reduction.others())
    std::ranges::copy(add_class(orbits), std::back_inserter(behind));
  for (const group::OrbitClass& orbits : factor.reduction.giants()) {
    giants_.push_back({add_class(orbits), add_vertices(2)});
    behind.insert(behind.end(), {giants_.back().sign, giants_.back().sign + 1});
  }
  add_part(factor.borrowed_quotient(), std::move(behind), random, budget);
}

void Ambient::add_part(const chain::SharedChain& chain, Perm vertices, Random& random,
                       const Budget& budget) {
  const std::size_t degree = chain->degree();
  const std::vector<Perm> generators = chain->few_generators();
  const Perm least = chain::orbit_minima(generators, degree);
  for (Point i = 0; i < degree; ++i) leader_[vertices[i]] = vertices[least[i]];
  const group::BlockForest forest =
      chain->length() < levels_for_blocks
          ? group::BlockForest{degree}
          : group::BlockForest{generators, degree, group::Effort::quick, random, budget};
  vertices.resize(forest.vertices());
  std::iota(vertices.begin() + static_cast<std::ptrdiff_t>(degree), vertices.end(),
            add_vertices(forest.vertices() - degree));
  for (Point i = 0; i < vertices.size(); ++i) (*local_)[vertices[i]] = i;

  // Colours travel up each tower, and then down.
  std::vector<Relation> down;
  for (const group::BlockForest::Layer& layer : forest.layers) {
    const chain::Orbit members = product(layer.members, vertices);
    add_orbit(members);
    if (layer.parents == 0) continue;
    forests_.back().layers.push_back({members, vertices[layer.first_parent], layer.parents});
    down.emplace_back();
    for (const Point member : layer.members) {
      Point& parent = forests_.back().parent[vertices[member]];
      parent = vertices[forest.parent[member]];
      down.back().add(vertices[member], {&parent, 1});
    }
    relations_.push_back(down.back().reversed());
  }
  std::move(down.rbegin(), down.rend(), std::back_inserter(relations_));

  Part part{chain, forest.extend(chain::sampler_of(chain)), std::move(vertices), local_, {}};
  for (std::size_t i = 1; i <= std::min<std::size_t>(3, chain->length()) && !chain->is_long(); ++i)
    part.suborbits.push_back(chain::orbit_minima(chain->strong_generators(i), degree));
  parts_.push_back(std::move(part));
}

Perm Ambient::extend(Perm perm) const {
  for (const group::BlockForest& forest : forests_) perm = forest.extend(std::move(perm));
  return perm;
}

Digraph Ambient::digraph(const Property& property) const {
  const std::size_t size = vertices() + property.sets.size();
  Digraph result{property.colours, {}, {}, {}, Colours(size)};
  result.labels.resize(size);
  for (std::size_t v = 0; v < size; ++v)
    result.colours[v] = blend(blend(0, v < vertices() ? orbit_of_[v] : no_point), result.labels[v]);
  for (const Perm& given : property.perms) {
    Perm& perm = result.perms.emplace_back(extend(given));
    append(perm, identity(property.sets.size()));
    std::size_t& longest = result.longest_cycles.emplace_back(1);
    for_each_cycle(perm, [&](std::span<const Point> cycle) {
      longest = std::max(longest, cycle.size());
      for (const Point v : cycle)
        result.colours[v] = blend(result.colours[v], cycle.size() << 20U ^ result.perms.size());
    });
    for (const Part& part : parts_) add_orbitals(part, perm, longest, result.colours);
  }
  if (!property.sets.empty()) {
    Relation members;
    for (const std::vector<Point>& set : property.sets)
      members.add(static_cast<Point>(vertices() + members.vertices.size()), set);
    result.relations = {members, members.reversed()};
  }
  result.shape = checksum(result.colours);
  return result;
}

bool Ambient::allows(const Perm& map) const {
  for (Point v = 0; v < vertices(); ++v) {
    if (map[v] >= vertices() || orbit_of_[map[v]] != orbit_of_[v]) return false;
  }
  Perm position(giants_.empty() && copies_.empty() ? 0 : points_);
  const auto action = [&](const chain::Orbit& orbit) {
    for (Point i = 0; i < orbit.size(); ++i) position[orbit[i]] = i;
    return product(product(orbit, map), position);
  };
  return std::ranges::all_of(
             copies_,
             [&](const auto& pair) { return action(pair.first) == action(pair.second); }) &&
         std::ranges::all_of(giants_, [&](const Giant& giant) {
           return is_even(action(giant.points)) == (map[giant.sign] == giant.sign);
         });
}

std::vector<Relation> Ambient::orbital_graphs(std::size_t valency, Random& random,
                                              const Budget& budget) const {
  constexpr std::size_t most_orbits = 4;
  constexpr std::size_t most_graphs = 4;
  const std::size_t room = budget.memory() / 64 / (1 + points_);
  valency = std::min(valency, room);
  const bool several_groups = forests_.size() > 1;
  // Denser graphs are still worth one comparison with those of another group.
  const std::size_t compared =
      std::min(room, std::max(valency, several_groups ? 1'000'000 / (1 + points_) : 0));
  std::vector<Relation> graphs;
  std::vector<Relation> earlier;
  for (const Part& part : parts_) {
    const std::size_t of_others = earlier.size();
    const std::vector<Perm> generators = part.chain->few_generators();
    std::vector<chain::Orbit> orbits = chain::moved_orbits(generators);
    std::ranges::stable_sort(orbits, std::greater{}, &chain::Orbit::size);
    orbits.resize(std::min(orbits.size(), most_orbits));
    for (const chain::Orbit& orbit : orbits) {
      const chain::SharedChain rebased =
          chain::chain_of(chain::sampler_of(part.chain), random, budget, std::span{orbit}.first(1));
      std::vector<chain::Orbit> suborbits =
          chain::orbits(rebased->few_generators(1), orbit, part.chain->degree());
      suborbits.erase(suborbits.begin());
      std::ranges::stable_sort(suborbits, {}, &chain::Orbit::size);
      // The largest says nothing that the others do not.
      std::size_t arcs = 0;
      for (std::size_t i = 0;
           i + 1 < suborbits.size() && i < most_graphs && (arcs += suborbits[i].size()) <= compared;
           ++i) {
        Relation graph;
        for (const Point point : orbit) {
          chain::Orbit neighbours = suborbits[i];
          rebased->level(0).multiply(neighbours, point);
          graph.add(part.vertices[point], product(std::move(neighbours), part.vertices));
        }
        for (const Relation& other : std::span{earlier}.first(of_others)) {
          Relation sparse = graph.contrast(other, vertices());
          if (!sparse.neighbours.empty() && sparse.neighbours.size() <= valency * orbit.size())
            graphs.push_back(std::move(sparse));
        }
        if (arcs <= valency) graphs.push_back(graph);
        if (several_groups) earlier.push_back(std::move(graph));
      }
    }
  }
  return graphs;
}

}  // namespace libgroup::detail::backtrack
