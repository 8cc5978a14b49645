// The part of <libgroup/subgroups.hpp> that takes a search.
#include <libgroup/subgroups.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "backtrack/factorwise.hpp"
#include "backtrack/search.hpp"
#include "group/normal_structure.hpp"
#include "perm/factorisation.hpp"

namespace libgroup {
namespace {

using detail::Perm;
using detail::backtrack::Ambient;
using detail::backtrack::Colouring;
using detail::backtrack::PartitionSearch;
using detail::group::GroupCall;
using Kept = detail::backtrack::Property;

Group as_group(detail::backtrack::Subgroup found, const GroupCall& call) {
  return call.generate(detail::to_permutations(std::move(found.generators)),
                       detail::value(found.order));
}

Group stabiliser(const Group& group, const Kept& property, GroupCall& call) {
  return as_group(
      find_stabiliser(group.data().structure, property, detail::backtrack::Wanted::generators,
                      call.random(), call.budget()),
      call);
}

std::optional<Permutation> mover(const Group& group, const Kept& source, const Kept& target) {
  GroupCall call{group};
  std::optional<Perm> found =
      find_transporter(group.data().structure, source, target, call.random(), call.budget());
  if (!found) return std::nullopt;
  return detail::to_permutation(std::move(*found));
}

// Points get one colour if they are in the same sets.
Colouring colours_of(const std::vector<Points>& sets, std::size_t degree) {
  Colouring colours(degree);
  std::uint32_t used = 0;
  for (const Points& set : sets) {
    detail::check_points(set);
    std::map<std::uint32_t, std::uint32_t> renamed;
    for (const Point point : set) {
      if (point > degree) continue;
      const auto [entry, is_new] = renamed.try_emplace(colours[point - 1], used + 1);
      used += is_new ? 1 : 0;
      colours[point - 1] = entry->second;
    }
  }
  return colours;
}

}  // namespace

Group pointwise_stabiliser(const Group& group, const Points& points) {
  detail::check_points(points);
  std::vector<Points> singletons;
  singletons.reserve(points.size());
  for (const Point point : points) singletons.push_back({point});
  return stabiliser_of_each(group, singletons);
}

Group setwise_stabiliser(const Group& group, const Points& points) {
  return stabiliser_of_each(group, {points});
}

Group stabiliser_of_each(const Group& group, const std::vector<Points>& sets) {
  GroupCall call{group};
  return stabiliser(group, {colours_of(sets, group.degree())}, call);
}

Group stabiliser_of_family(const Group& group, const std::vector<Points>& sets) {
  // Points past the degree are fixed, so only their identity matters.
  std::map<Point, Point> beyond;
  std::set<Points> distinct;
  for (Points set : sets) {
    detail::check_points(set);
    for (Point& point : set) {
      point = point <= group.degree()
                  ? point - 1
                  : beyond.try_emplace(point, group.degree() + beyond.size()).first->second;
    }
    std::ranges::sort(set);
    distinct.insert(std::move(set));
  }
  GroupCall call{group};
  return stabiliser(group, {.sets = {distinct.begin(), distinct.end()}}, call);
}

std::optional<Permutation> transporter(const Group& group, const Points& from, const Points& to) {
  const Kept source{colours_of({from}, group.degree())};
  const Kept target{colours_of({to}, group.degree())};
  const auto beyond = [&](const Points& set) {
    std::set<Point> points{set.begin(), set.end()};
    std::erase_if(points, [&](Point point) { return point <= group.degree(); });
    return points;
  };
  if (beyond(from) != beyond(to)) return std::nullopt;
  return mover(group, source, target);
}

std::optional<Permutation> conjugator(const Group& group, const Permutation& from,
                                      const Permutation& to) {
  if (from.cycle_type() != to.cycle_type()) return std::nullopt;
  const std::size_t degree = std::max({group.degree(), from.degree(), to.degree()});
  return mover(group, {.perms = {detail::to_perm(from, degree)}},
               {.perms = {detail::to_perm(to, degree)}});
}

Group centraliser(const Group& group, const Permutation& element) {
  GroupCall call{group};
  return stabiliser(group, {.perms = detail::to_perms({&element, 1}, group.degree())}, call);
}

Group centraliser(const Group& group, const Group& other) {
  GroupCall call{group};
  std::vector<Permutation> elements = with_few_generators(other, call).generators();
  // The cycles of random elements tell most points apart at once.
  for (int i = 0; i < 2 && elements.size() > 1; ++i)
    elements.insert(elements.begin(), other.random_element(call.random()));
  return stabiliser(group, {.perms = detail::to_perms(elements, group.degree())}, call);
}

Group centre(const Group& group) { return centraliser(group, group); }

Group intersection(const Group& group, const Group& other) {
  GroupCall call{group};
  if (is_subgroup(group, other)) return GroupCall::plain(group);
  if (is_subgroup(other, group)) return GroupCall::plain(other);
  const Ambient ambient{{&group.data().structure, &other.data().structure},
                        std::max(group.degree(), other.degree()),
                        call.random(),
                        call.budget()};
  return as_group(
      PartitionSearch{ambient, ambient.digraph({}), call.random(), call.budget()}.stabiliser(),
      call);
}

Group normaliser(const Group& group, const Group& other) {
  namespace chain = detail::chain;
  GroupCall call{group};
  if (!conjugate_outside(other, group, call)) return GroupCall::plain(group);
  if (other.order() == 2) return centraliser(group, other.unrank(1));
  const Ambient ambient{{&group.data().structure},
                        std::max(group.degree(), other.degree()),
                        call.random(),
                        call.budget()};
  // A subgroup permutes the blocks too, and its orbits on them are of use.
  const bool is_inside = is_subgroup(other, group);
  const chain::Sampler on_vertices{
      ambient.vertices(), other.order(), [&](detail::Random& random) {
        Perm element = other.data().structure.random_element(random);
        if (is_inside) return ambient.extend(std::move(element));
        detail::append(element, detail::identity(ambient.vertices() - element.size()));
        return element;
      }};
  detail::backtrack::Normalised normalised{chain_of(on_vertices, call.random(), call.budget()),
                                           call.random(), call.budget()};
  return as_group(
      PartitionSearch{ambient, ambient.digraph({}), call.random(), call.budget(), &normalised}
          .stabiliser(),
      call);
}

}  // namespace libgroup
