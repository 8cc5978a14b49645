#include "words/program_chain.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <cassert>
#include <libgroup/error.hpp>

#include "chain/orbits.hpp"
#include "perm/factorisation.hpp"
#include "support/text.hpp"

namespace libgroup::detail::words {

ProgramChain::ProgramChain(std::span<const Perm> moves, const group::Structure& group,
                           Random& random, const Budget& budget)
    : metric_(moves, Metric::qtm), slots_(moves, std::max<std::size_t>(moves.size(), 8)) {
  for (const Perm& move : moves) moves_.push_back({move, {moves_.size(), 1}});
  for (std::size_t i = 0; i < slots_.size(); ++i) slot_names_.push_back({i % moves.size(), 1});

  const std::vector<chain::Orbit> all = chain::moved_orbits(moves);
  const std::size_t points = all.front().size();
  const bool giant = all.size() == 1 && points >= 8 && group.radices().size() + 2 >= points &&
                     2 * group.order() >= factorial(Integer{points});
  const std::size_t levels = giant ? 3 : group.radices().size();
  constexpr double most_work = 1e11;
  const auto degree = static_cast<double>(group.degree());
  if (static_cast<double>(levels * levels) * degree > most_work / 20) {
    throw LimitError(concat("even a straight-line program is out of reach: the group's chain has ",
                            levels, " levels on ", group.degree(), " points"));
  }
  if (giant) find_three_cycle(random, budget);
  const Integer wanted = giant ? Integer{points} * (points - 1) * (points - 2) : group.order();
  const auto is_done = [&] {
    Integer order = 1;
    std::size_t labels = 0;
    for (const Level& level : levels_) {
      order *= level.tree.size();
      labels += level.tree.labels() + 1;
    }
    check_storage(labels, group.degree());
    return order == wanted && std::ranges::all_of(levels_, &Level::is_shallow);
  };
  for (std::size_t i = 0; !is_done(); ++i) {
    budget.check_stop();
    absorb(i < moves_.size() ? moves_[i] : random_element(random), giant ? 3 : SIZE_MAX);
  }
}

// Only neighbours merge: `metric_` knows nothing of lines.
void ProgramChain::append(Word& word, Syllable syllable) const {
  if (!word.empty() && word.back().move == syllable.move && syllable.move < moves_.size()) {
    Word merged{word.back()};
    word.pop_back();
    metric_.append(merged, syllable);
    word.insert(word.end(), merged.begin(), merged.end());
  } else if (syllable.exponent != 0) {
    word.push_back(syllable);
  }
}

Syllable ProgramChain::name(Word word, Program& lines) const {
  if (word.size() <= 1) return word.empty() ? Syllable{0, 0} : word.front();
  lines.push_back(std::move(word));
  return {moves_.size() + lines.size() - 1, 1};
}

ProgramChain::Element ProgramChain::random_element(Random& random) {
  const auto [target, factor] = slots_.step(random);
  Word word;
  append(word, slot_names_[target]);
  append(word, slot_names_[factor]);
  slot_names_[target] = name(std::move(word), lines_);
  return {slots_[target], slot_names_[target]};
}

void ProgramChain::find_three_cycle(Random& random, const Budget& budget) {
  for (;;) {
    budget.check_stop();
    const Element element = random_element(random);
    std::vector<Point> triple;  // The points of all cycles whose lengths 3 divides.
    Factorisation rest;         // The least common multiple of the other lengths.
    for_each_cycle(element.perm, [&](std::span<const Point> cycle) {
      if (cycle.size() % 3 == 0) triple.insert(triple.end(), cycle.begin(), cycle.end());
      for (const auto& [prime, exponent] : factorise(cycle.size()))
        rest[prime] = std::max(rest[prime], exponent);
    });
    if (triple.size() != 3) continue;
    rest.erase(3);
    if (value(rest) % 3 == 2) std::swap(triple[1], triple[2]);
    Syllable cycle = element.name;
    for (const auto& [prime, exponent] : rest) {
      lines_.push_back({cycle});
      cycle = {moves_.size() + lines_.size() - 1, raise(prime, exponent).get_si()};
    }
    three_cycle_ = cycle;
    for (const Point point : triple) levels_.push_back({{point, element.perm.size()}});
    return;
  }
}

bool ProgramChain::Level::is_shallow() const {
  return tree.path_to_base(tree.orbit().back()).size() < 2 * std::bit_width(tree.size());
}

void ProgramChain::add_label(Level& level, Element label) {
  level.tree.add_label(std::make_shared<const Perm>(std::move(label.perm)));
  level.names.push_back(label.name);
  level.names.resize(level.tree.labels(), {label.name.move, -label.name.exponent});
  level.tree.grow(level.tree.degree());
}

void ProgramChain::home(std::span<Point> points, const Level& level, Point point,
                        Word& word) const {
  for (const std::size_t label : level.tree.path_to_base(point)) append(word, level.names[label]);
  level.tree.divide(points, point);
}

// A residue joins the first level that lacks its point, or whose tree is too deep.
void ProgramChain::absorb(const Element& element, std::size_t most_levels) {
  Perm rest = element.perm;
  Word word;
  append(word, element.name);
  for (std::size_t i = 0; i < most_levels && !is_identity(rest); ++i) {
    if (i == levels_.size())
      levels_.push_back({{*std::ranges::mismatch(rest, identity(rest.size())).in1, rest.size()}});
    Level& level = levels_[i];
    const Point image = rest[level.tree.base()];
    if (image == level.tree.base()) continue;
    if (!level.tree.contains(image) || !level.is_shallow()) {
      return add_label(level, {std::move(rest), name(std::move(word), lines_)});
    }
    home(rest, level, image, word);
  }
}

void ProgramChain::solve_giant(Perm element, Program& lines, Word& word) const {
  if (!is_even(element)) {
    const Element& odd =
        *std::ranges::find_if(moves_, [](const Element& move) { return !is_even(move.perm); });
    map_points(element, odd.perm.data());
    append(word, odd.name);
  }
  Perm source = inverse(element);
  for (Point p = 0, spare = 0; p < element.size(); ++p) {
    if (element[p] == p) continue;
    // The cycle (z y p) brings p home, and y too unless the two were swapped.
    const Point y = element[p];
    Point z = element[y];
    if (z == p) {
      while (element[spare] == spare || spare == p || spare == y)
        spare = (spare + 1) % static_cast<Point>(element.size());
      z = spare;
    }
    const std::array<Point, 3> cycle{z, y, p};
    const std::array<Point, 3> from{source[z], source[y], source[p]};
    for (std::size_t i = 0; i < 3; ++i)
      source[element[from.at(i)] = cycle.at((i + 1) % 3)] = from.at(i);

    std::array<Point, 3> carried = cycle;
    Word carrier;
    for (std::size_t i = 0; i < 3; ++i) home(carried, levels_[i], carried.at(i), carrier);
    const Syllable there = name(std::move(carrier), lines);
    for (const Syllable syllable : {there, *three_cycle_, Syllable{there.move, -there.exponent}})
      append(word, syllable);
  }
}

Program ProgramChain::solve(Perm element) const {
  Program lines = lines_;
  Word word;
  if (three_cycle_) {
    solve_giant(std::move(element), lines, word);
  } else {
    for (const Level& level : levels_) home(element, level, element[level.tree.base()], word);
    assert(is_identity(element));
  }
  lines.push_back(std::move(word));
  return prune(lines);
}

// Keeps the lines that the last one needs.
Program ProgramChain::prune(const Program& lines) const {
  const std::size_t first = moves_.size();
  std::vector<bool> needed(first + lines.size());
  needed.back() = true;
  for (std::size_t i = lines.size(); i-- > 0;) {
    for (const Syllable& syllable : lines[i])
      needed[syllable.move] = needed[syllable.move] || needed[first + i];
  }
  Perm number = identity(first + lines.size());
  Program result;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!needed[first + i]) continue;
    number[first + i] = static_cast<Point>(first + result.size());
    for (Syllable& syllable : result.emplace_back(lines[i])) syllable.move = number[syllable.move];
  }
  return result;
}

}  // namespace libgroup::detail::words
