#include "backtrack/factorwise.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "backtrack/search.hpp"
#include "perm/factorisation.hpp"

namespace libgroup::detail::backtrack {
namespace {

// Cycles of one length and colour, one after the other. Sym(n) may turn each, and permute them.
struct Kind {
  [[nodiscard]] std::size_t cycles() const { return points.size() / length; }
  [[nodiscard]] bool allows_odd() const { return length % 2 == 0 || cycles() > 1; }

  // Moves the first so many points on by so many places, round and round.
  [[nodiscard]] Perm rotation(std::size_t count, std::size_t places, std::size_t degree) const {
    Perm result = identity(degree);
    for (std::size_t i = 0; i < count; ++i) result[points[i]] = points[(i + places) % count];
    return result;
  }

  std::size_t length = 1;
  std::vector<Point> points{};
};

// A property on one giant, by colour and length.
struct GiantView {
  GiantView(const Colouring& colours, const Perm& perm) : degree(colours.size()) {
    for (Point point = 0; point < degree; ++point) {
      if (perm.empty() || perm[point] == point) kinds[{colours[point], 1}].points.push_back(point);
    }
    for_each_cycle(perm, [&](std::span<const Point> cycle) {
      Kind& kind = kinds[{0, cycle.size()}];
      kind.length = cycle.size();
      kind.points.insert(kind.points.end(), cycle.begin(), cycle.end());
    });
  }

  // An odd permutation that keeps the property, or an empty one.
  [[nodiscard]] Perm odd() const {
    for (const auto& [key, kind] : kinds) {
      if (!kind.allows_odd()) continue;
      return kind.length % 2 == 0 ? kind.rotation(kind.length, 1, degree)
                                  : kind.rotation(2 * kind.length, kind.length, degree);
    }
    return {};
  }

  [[nodiscard]] std::vector<Perm> generators() const {
    std::vector<Perm> result;
    for (const auto& [key, kind] : kinds) {
      if (kind.length > 1) result.push_back(kind.rotation(kind.length, 1, degree));
      if (kind.cycles() > 1) result.push_back(kind.rotation(2 * kind.length, kind.length, degree));
      if (kind.cycles() > 2)
        result.push_back(kind.rotation(kind.points.size(), kind.length, degree));
      check_storage(result.size(), degree);
    }
    return result;
  }

  // Of the even permutations that keep the property.
  [[nodiscard]] Factorisation even_order() const {
    Factorisation order;
    for (const auto& [key, kind] : kinds) {
      multiply(order, factorise_factorial(kind.cycles()));
      multiply(order, factorise(kind.length), kind.cycles());
    }
    if (!odd().empty()) divide(order, {{2, 1}});
    return order;
  }

  [[nodiscard]] std::optional<Perm> map_to(const GiantView& other) const {
    Perm result(degree);
    for (const auto& [key, kind] : kinds) {
      const auto found = other.kinds.find(key);
      if (found == other.kinds.end() || found->second.points.size() != kind.points.size())
        return std::nullopt;
      for (std::size_t i = 0; i < kind.points.size(); ++i)
        result[kind.points[i]] = found->second.points[i];
    }
    return result;
  }

  std::size_t degree;
  std::map<std::pair<std::uint32_t, std::size_t>, Kind> kinds;
};

struct FactorView {
  Property quotient;
  std::vector<GiantView> giants;
};

using ColourNumbers = std::map<Colouring, std::uint32_t>;

// A point and its copies move as one, so they count as one point whose colour is the list of
// theirs. Nothing if the property's permutation does not respect the factor.
std::optional<FactorView> view(const group::Factor& factor, const Property& property,
                               ColourNumbers& numbers) {
  FactorView result;
  group::Reduction::Parts parts{{}, std::vector<Perm>(factor.reduction.giants().size())};
  if (!property.perms.empty()) {
    Perm local = product(factor.points, property.perms.front());
    for (Point& image : local) {
      const auto found = std::ranges::lower_bound(factor.points, image);
      if (found == factor.points.end() || *found != image) return std::nullopt;
      image = static_cast<Point>(found - factor.points.begin());
    }
    std::optional<group::Reduction::Parts> split = factor.reduction.split(local);
    if (!split) return std::nullopt;
    parts = std::move(*split);
    result.quotient.perms.push_back(std::move(parts.quotient));
  }
  const auto merged = [&](const group::OrbitClass& orbits) {
    Colouring colours(orbits.original.size());
    Colouring list;
    for (std::size_t i = 0; i < colours.size() && !property.colours.empty(); ++i) {
      list.assign(1, property.colours[factor.points[orbits.original[i]]]);
      for (const chain::Orbit& copy : orbits.copies)
        list.push_back(property.colours[factor.points[copy[i]]]);
      colours[i] = numbers.try_emplace(list, numbers.size()).first->second;
    }
    return colours;
  };
  Colouring& colours = result.quotient.colours;
  for (const group::OrbitClass& orbits : factor.reduction.others())
    std::ranges::copy(merged(orbits), std::back_inserter(colours));
  for (const group::OrbitClass& orbits : factor.reduction.giants()) {
    result.giants.emplace_back(merged(orbits), parts.giants[result.giants.size()]);
    // An odd permutation that keeps the property changes the sign unseen. Else the sign must stay.
    colours.insert(colours.end(),
                   {no_point, no_point - (result.giants.back().odd().empty() ? 1 : 0)});
  }
  return result;
}

// Empty if the property does not fall apart into one for each factor.
std::vector<FactorView> views(const group::Structure& group, const Property& property,
                              ColourNumbers& numbers) {
  if (!property.sets.empty() || property.perms.size() + (property.colours.empty() ? 0 : 1) != 1)
    return {};
  std::vector<FactorView> result;
  for (const group::Factor& factor : group.factors()) {
    std::optional<FactorView> seen = view(factor, property, numbers);
    if (!seen) return {};
    result.push_back(std::move(*seen));
  }
  return result;
}

std::size_t points_of(const group::Structure& group, const Property& property) {
  std::size_t points = std::max(group.degree(), property.colours.size());
  for (const Perm& perm : property.perms) points = std::max(points, perm.size());
  for (const std::vector<Point>& set : property.sets) {
    for (const Point point : set) points = std::max<std::size_t>(points, point + 1);
  }
  return points;
}

std::optional<Perm> search_transporter(const Ambient& ambient, const Property& source,
                                       const Property& target, Random& random,
                                       const Budget& budget) {
  Digraph from = ambient.digraph(source);
  const Digraph to = ambient.digraph(target);
  if (from.shape != to.shape) return std::nullopt;
  return PartitionSearch{ambient, std::move(from), random, budget}.transporter(to);
}

std::optional<group::Reduction::Parts> factor_transporter(const group::Factor& factor,
                                                          const FactorView& from, FactorView to,
                                                          Random& random, const Budget& budget) {
  group::Reduction::Parts parts;
  for (std::size_t j = 0; j < from.giants.size(); ++j) {
    std::optional<Perm> match = from.giants[j].map_to(to.giants[j]);
    if (!match) return std::nullopt;
    const Point sign = factor.reduction.sign_point(j);
    if (!is_even(*match)) std::swap(to.quotient.colours[sign], to.quotient.colours[sign + 1]);
    parts.giants.push_back(std::move(*match));
  }
  std::optional<Perm> quotient = search_transporter({factor.borrowed_quotient(), random, budget},
                                                    from.quotient, to.quotient, random, budget);
  if (!quotient) return std::nullopt;
  parts.quotient = std::move(*quotient);
  for (std::size_t j = 0; j < from.giants.size(); ++j) {
    const Point sign = factor.reduction.sign_point(j);
    if (is_even(parts.giants[j]) != (parts.quotient[sign] == sign))
      parts.giants[j] = product(from.giants[j].odd(), parts.giants[j]);
  }
  return parts;
}

}  // namespace

// The Schreier generators of the even subgroup, for the transversal {1, odd}.
std::vector<Perm> even_generators(std::span<const Perm> generators, const Perm& odd) {
  std::vector<Perm> result;
  const Perm back = inverse(odd);
  for (const Perm& generator : generators) {
    const bool even = is_even(generator);
    for (Perm each : {even ? conjugate(generator, back) : product(odd, generator),
                      even ? generator : product(generator, back)}) {
      if (!is_identity(each) && std::ranges::find(result, each) == result.end())
        result.push_back(std::move(each));
    }
  }
  return result;
}

void add_lifts(const group::Factor& factor, std::span<const std::vector<Perm>> on_giants,
               std::span<const Perm> on_quotient, std::size_t degree, std::vector<Perm>& out) {
  const group::Reduction& reduction = factor.reduction;
  const auto add = [&](const group::Reduction::Parts& parts) {
    check_storage(out.size() + 1, degree);
    factor.place(parts, out.emplace_back(identity(degree)));
  };
  group::Reduction::Parts trivial{identity(reduction.quotient_degree()), {}};
  std::vector<Perm> odd;
  for (std::size_t j = 0; j < on_giants.size(); ++j) {
    trivial.giants.push_back(identity(reduction.giants()[j].original.size()));
    const auto found = std::ranges::find_if_not(on_giants[j], is_even);
    odd.push_back(found == on_giants[j].end() ? trivial.giants.back() : *found);
  }
  for (std::size_t j = 0; j < odd.size(); ++j) {
    group::Reduction::Parts parts = trivial;
    for (Perm& generator : even_generators(on_giants[j], odd[j])) {
      parts.giants[j] = std::move(generator);
      add(parts);
    }
  }
  for (const Perm& generator : on_quotient) {
    group::Reduction::Parts parts{generator, trivial.giants};
    for (std::size_t j = 0; j < odd.size(); ++j) {
      const Point sign = reduction.sign_point(j);
      if (generator[sign] != sign) parts.giants[j] = odd[j];
    }
    add(parts);
  }
}

Subgroup find_stabiliser(const group::Structure& group, const Property& property, Wanted wanted,
                         Random& random, const Budget& budget) {
  const auto search = [&](const Ambient& ambient, const Property& kept) {
    return PartitionSearch{ambient, ambient.digraph(kept), random, budget}.stabiliser();
  };
  if (group.factors().empty()) return {};
  ColourNumbers numbers;
  const std::vector<FactorView> seen = views(group, property, numbers);
  if (seen.empty()) return search({{&group}, points_of(group, property), random, budget}, property);
  Subgroup result;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const group::Factor& factor = group.factors()[i];
    const Subgroup quotient =
        search({factor.borrowed_quotient(), random, budget}, seen[i].quotient);
    multiply(result.order, quotient.order);
    for (const GiantView& giant : seen[i].giants) multiply(result.order, giant.even_order());
    if (wanted == Wanted::order) continue;
    std::vector<std::vector<Perm>> on_giants;
    for (const GiantView& giant : seen[i].giants) on_giants.push_back(giant.generators());
    add_lifts(factor, on_giants, quotient.generators, group.degree(), result.generators);
  }
  return result;
}

std::optional<Perm> find_transporter(const group::Structure& group, const Property& source,
                                     const Property& target, Random& random, const Budget& budget) {
  ColourNumbers numbers;
  const std::vector<FactorView> from = views(group, source, numbers);
  std::vector<FactorView> to = views(group, target, numbers);
  const std::size_t points = std::max(points_of(group, source), points_of(group, target));
  if (from.empty() || to.empty()) {
    std::optional<Perm> found =
        search_transporter({{&group}, points, random, budget}, source, target, random, budget);
    if (found) found->resize(group.degree());
    return found;
  }
  Perm result = identity(points);
  for (std::size_t i = 0; i < from.size(); ++i) {
    const group::Factor& factor = group.factors()[i];
    const auto parts = factor_transporter(factor, from[i], std::move(to[i]), random, budget);
    if (!parts) return std::nullopt;
    factor.place(*parts, result);
  }
  // What is left to check is the points that the group fixes.
  if (source.perms.empty() ? product(result, target.colours) != source.colours
                           : conjugate(source.perms.front(), result) != target.perms.front())
    return std::nullopt;
  result.resize(group.degree());
  return result;
}

}  // namespace libgroup::detail::backtrack
