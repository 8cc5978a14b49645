#include "backtrack/colourings.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "perm/factorisation.hpp"

namespace libgroup::detail::backtrack {
namespace {

using Cell = std::vector<Point>;

// A colouring as one factor sees it. A point and its copies move as one, so they count as one
// point whose colour is the list of theirs.
struct FactorColours {
  Colouring quotient;
  std::vector<Colouring> giants;
  std::vector<std::vector<Cell>> cells;  // for each giant: its sets of two or more equal colours
};

using ColourNumbers = std::map<Colouring, std::uint32_t>;

FactorColours factor_colours(const group::Factor& factor, const Colouring& colours,
                             ColourNumbers& numbers) {
  const auto merged = [&](const group::OrbitClass& orbits, std::size_t i) {
    Colouring list{colours[factor.points[orbits.original[i]]]};
    for (const chain::Orbit& copy : orbits.copies) list.push_back(colours[factor.points[copy[i]]]);
    return numbers.emplace(list, static_cast<std::uint32_t>(numbers.size())).first->second;
  };
  FactorColours result;
  for (const group::OrbitClass& orbits : factor.reduction.others()) {
    for (std::size_t i = 0; i < orbits.original.size(); ++i) {
      result.quotient.push_back(merged(orbits, i));
    }
  }
  for (const group::OrbitClass& orbits : factor.reduction.giants()) {
    std::map<std::uint32_t, Cell> by_colour;
    Colouring& own = result.giants.emplace_back();
    for (Point i = 0; i < orbits.original.size(); ++i) {
      by_colour[own.emplace_back(merged(orbits, i))].push_back(i);
    }
    std::vector<Cell>& cells = result.cells.emplace_back();
    for (auto& [colour, cell] : by_colour) {
      if (cell.size() > 1) cells.push_back(std::move(cell));
    }
    // Swapping two equal colours changes the sign unseen. Without such a pair it must stay even.
    result.quotient.insert(result.quotient.end(), {no_point, no_point - (cells.empty() ? 1 : 0)});
  }
  return result;
}

Perm cycle_on(std::span<const Point> points, std::size_t degree) {
  Perm result = identity(degree);
  for (std::size_t i = 0; i < points.size(); ++i)
    result[points[i]] = points[(i + 1) % points.size()];
  return result;
}

// Generates the even permutations that keep each cell: the Schreier generators of that subgroup of
// index 2, for the transversal {1, swap}.
std::vector<Perm> even_generators(const std::vector<Cell>& cells, const Perm& swap) {
  std::vector<Perm> result;
  for (const Cell& cell : cells) {
    for (const std::size_t length : {std::size_t{2}, cell.size()}) {
      Perm generator = cycle_on(std::span{cell}.first(length), swap.size());
      if (length % 2 == 0) map_points(generator, swap.data());
      for (Perm& even : std::array{conjugate(generator, swap), generator}) {
        if (!is_identity(even) && std::ranges::find(result, even) == result.end()) {
          result.push_back(std::move(even));
        }
      }
    }
  }
  return result;
}

// Any permutation that takes the colours to the target, if they hold the same colours.
std::optional<Perm> match_colours(const Colouring& colours, const Colouring& target) {
  const auto sorted = [](const Colouring& by) {
    Perm points = identity(by.size());
    std::ranges::stable_sort(points, {}, [&](Point point) { return by[point]; });
    return points;
  };
  Perm result = product(inverse(sorted(colours)), sorted(target));
  if (product(result, target) != colours) return std::nullopt;
  return result;
}

std::optional<group::Reduction::Parts> factor_transporter(const group::Factor& factor,
                                                          const Colouring& colours,
                                                          const Colouring& target, Random& random,
                                                          const Budget& budget) {
  ColourNumbers numbers;
  const FactorColours from = factor_colours(factor, colours, numbers);
  FactorColours to = factor_colours(factor, target, numbers);
  group::Reduction::Parts parts;
  for (std::size_t j = 0; j < from.giants.size(); ++j) {
    std::optional<Perm> match = match_colours(from.giants[j], to.giants[j]);
    if (!match) return std::nullopt;
    const Point sign = factor.reduction.sign_point(j);
    if (!is_even(*match)) std::swap(to.quotient[sign], to.quotient[sign + 1]);
    parts.giants.push_back(std::move(*match));
  }
  auto quotient =
      ColourSearch{factor.quotient, from.quotient, random, budget}.transporter(to.quotient);
  if (!quotient) return std::nullopt;
  parts.quotient = std::move(*quotient);
  for (std::size_t j = 0; j < from.giants.size(); ++j) {
    const Point sign = factor.reduction.sign_point(j);
    if (is_even(parts.giants[j]) == (parts.quotient[sign] == sign)) continue;
    const Cell& equal = from.cells[j].front();
    std::swap(parts.giants[j][equal[0]], parts.giants[j][equal[1]]);
  }
  return parts;
}

}  // namespace

std::optional<Perm> find_transporter(const group::Structure& group, const Colouring& colours,
                                     const Colouring& target, Random& random,
                                     const Budget& budget) {
  Perm result = identity(group.degree());
  for (const group::Factor& factor : group.factors()) {
    const auto parts = factor_transporter(factor, colours, target, random, budget);
    if (!parts) return std::nullopt;
    factor.place(*parts, result);
  }
  // What is left to check is the points that the group fixes.
  for (std::size_t point = 0; point < colours.size(); ++point) {
    if (target[point < result.size() ? result[point] : point] != colours[point])
      return std::nullopt;
  }
  return result;
}

Integer count_colourings(const group::Structure& group, const Colouring& colours, Random& random,
                         const Budget& budget) {
  Factorisation order;
  for (const group::Factor& factor : group.factors()) {
    ColourNumbers numbers;
    const FactorColours seen = factor_colours(factor, colours, numbers);
    multiply(order,
             ColourSearch{factor.quotient, seen.quotient, random, budget}.stabiliser().order);
    for (const std::vector<Cell>& cells : seen.cells) {
      for (const Cell& cell : cells) multiply(order, factorise_factorial(cell.size()));
      if (!cells.empty()) divide(order, {{2, 1}});
    }
  }
  return group.order() / value(order);
}

std::vector<Perm> stabiliser_generators(const group::Structure& group, const Colouring& colours,
                                        Random& random, const Budget& budget) {
  std::vector<Perm> result;
  for (const group::Factor& factor : group.factors()) {
    const group::Reduction& reduction = factor.reduction;
    const auto add = [&](const group::Reduction::Parts& parts) {
      check_storage(result.size() + 1, group.degree());
      factor.place(parts, result.emplace_back(identity(group.degree())));
    };
    ColourNumbers numbers;
    const FactorColours seen = factor_colours(factor, colours, numbers);
    group::Reduction::Parts trivial{identity(reduction.quotient_degree()), {}};
    std::vector<Perm> swaps;
    for (std::size_t j = 0; j < seen.cells.size(); ++j) {
      const std::size_t size = reduction.giants()[j].original.size();
      trivial.giants.push_back(identity(size));
      swaps.push_back(seen.cells[j].empty() ? identity(size)
                                            : cycle_on(std::span{seen.cells[j][0]}.first(2), size));
    }
    for (std::size_t j = 0; j < swaps.size(); ++j) {
      check_storage(Integer{seen.cells[j].size()} * 4, group.degree());
      group::Reduction::Parts parts = trivial;
      for (Perm& generator : even_generators(seen.cells[j], swaps[j])) {
        parts.giants[j] = std::move(generator);
        add(parts);
      }
    }
    const ColourSearch search{factor.quotient, seen.quotient, random, budget};
    for (Perm& generator : search.stabiliser().generators) {
      group::Reduction::Parts parts{std::move(generator), trivial.giants};
      for (std::size_t j = 0; j < swaps.size(); ++j) {
        const Point sign = reduction.sign_point(j);
        if (parts.quotient[sign] != sign) parts.giants[j] = swaps[j];
      }
      add(parts);
    }
  }
  return result;
}

std::vector<chain::Orbit> stabiliser_orbits(const group::Structure& group, const Colouring& colours,
                                            Random& random, const Budget& budget) {
  const std::size_t degree = colours.size();
  std::vector<Perm> generators = stabiliser_generators(group, colours, random, budget);
  for (Perm& generator : generators) append(generator, identity(degree - generator.size()));
  return chain::orbits(generators, identity(degree), degree);
}

}  // namespace libgroup::detail::backtrack
