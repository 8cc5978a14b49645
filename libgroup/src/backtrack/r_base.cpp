#include "backtrack/r_base.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace libgroup::detail::backtrack {
namespace {

// A search that took turns between independent parts of a problem would multiply their dead ends.
// So the next cell lies in a block with the last vertex, or has changed lately, and only then is it
// the smallest, which has the fewest images to try. That can put off a small cell for too long,
// so some attempts take no account of changes.
class CellChoice {
 public:
  CellChoice(std::span<const group::BlockForest> forests, std::size_t vertices,
             bool follows_changes)
      : forests_(forests),
        follows_changes_(follows_changes),
        sizes_(vertices),
        changed_(vertices) {}

  Point after(Point last, const ColourCells& cells, const Colours& colours) {
    if (follows_changes_) ++time_;
    const std::vector<Point> shared = blocks_shared_with(last);
    Point best = no_point;
    const auto key = [&](Point v) {
      return std::tuple{~shared[v], ~changed_[v], sizes_[v], colours[v]};
    };
    for (Point v = 0; v < sizes_.size(); ++v) {
      if (std::exchange(sizes_[v], cells.size(v)) != cells.size(v)) changed_[v] = time_;
      if (sizes_[v] > 1 && (best == no_point || key(v) < key(best))) best = v;
    }
    return best;
  }

 private:
  // By vertex. A parent comes after its children.
  [[nodiscard]] std::vector<Point> blocks_shared_with(Point vertex) const {
    std::vector<Point> shared(sizes_.size());
    for (const group::BlockForest& forest : forests_) {
      if (forest.layers.empty() || vertex >= forest.vertices()) continue;
      std::vector<Point> own(forest.vertices());
      for (Point above = vertex; above != no_point; above = forest.parent[above]) own[above] = 1;
      for (std::size_t v = own.size(); v-- > 0;) {
        if (forest.parent[v] != no_point) own[v] += own[forest.parent[v]];
        shared[v] += own[v];
      }
    }
    return shared;
  }

  std::span<const group::BlockForest> forests_;
  bool follows_changes_;
  std::vector<Point> sizes_;
  std::vector<Point> changed_;
  Point time_ = 0;
};

// Of the permutation that sorts the points by colour.
bool is_even_order(const chain::Orbit& points, const Colours& colours) {
  Perm order = identity(points.size());
  std::ranges::sort(order, {}, [&](Point i) { return colours[points[i]]; });
  return is_even(order);
}

// A cell may keep its colour from one level to the next, so each has a mark of its own.
void single_out(Point vertex, std::size_t level, Colours& colours) {
  colours[vertex] = blend(colours[vertex], level << 32U);
}

}  // namespace

RBase::RBase(const Ambient& ambient, const Digraph& source, Normalised* normalised,
             std::size_t attempt, Random& random, const Budget& budget)
    : ambient_(ambient), source_(source), normalised_(normalised) {
  if (attempt > 0) {
    const std::size_t valency = std::size_t{64} << std::min<std::size_t>(attempt, 16);
    orbital_graphs_ = ambient.orbital_graphs(valency, random, budget);
  }
  for (std::size_t care = 0;; ++care) {
    if (normalised_ != nullptr) normalised_->restart(attempt);
    descents_.clear();
    for (const Ambient::Part& part : ambient.parts())
      descents_.emplace_back(part.group, care, random, budget);
    build(attempt, random, budget);
    if (std::ranges::all_of(descents_, &chain::Descent::finish)) break;
  }
  for (const chain::Descent& descent : descents_) {
    const chain::Chain& chain = chains_.emplace_back(descent.chain());
    for (std::size_t i = 0; i < chain.length(); ++i) bytes_ += chain.level(i).bytes();
  }
  descents_.clear();
}

void RBase::build(std::size_t attempt, Random& random, const Budget& budget) {
  const bool at_random = attempt > 0 && attempt % 2 == 0;
  constexpr std::size_t random_levels = 4;
  levels_.clear();
  bytes_ = 0;
  rewind();

  Colours colours = source_.colours;
  const std::size_t size = colours.size();
  std::vector<bool> signed_giants(ambient_.giants().size());
  CellChoice choice{ambient_.forests(), size, attempt % 4 != 3};
  for (Point vertex = no_point;;) {
    Level level{vertex};
    if (vertex != no_point) single_out(vertex, levels(), colours);
    ColourCells cells{colours};
    while (cells.count() < size) {
      budget.check_stop();
      Round round = plan(colours, cells, signed_giants, random);
      Colours next = colours;
      apply(round, source_, next);
      ColourCells finer{next};
      if (finer.count() <= cells.count() && round.steps.empty() && round.giants.empty()) break;
      round.checksum = checksum(next);
      for (const ChainStep& step : round.steps) bytes_ += 2 * step.orbits.size() * sizeof(Point);
      level.rounds.push_back(std::move(round));
      colours = std::move(next);
      cells = std::move(finer);
    }
    level.colours = colours;
    for (std::size_t v = 0; v < size; ++v) level.alone.push_back(cells.size(v) == 1);
    levels_.push_back(std::move(level));
    budget.require(bytes_ += 2 * size * sizeof(Colour), "the backtrack search so far");
    if (cells.count() == size) return;

    vertex = choice.after(vertex, cells, colours);
    for (bool again = at_random && levels() <= random_levels; again;
         again = cells.size(vertex) == 1)
      vertex = static_cast<Point>(below(random, size));
    if (normalised_ != nullptr && normalised_->wanted(cells) != no_point)
      vertex = normalised_->wanted(cells);
  }
}

RBase::Round RBase::plan(const Colours& colours, const ColourCells& cells,
                         std::vector<bool>& signed_giants, Random& random) {
  const auto is_alone = [&](Point vertex) { return cells.size(vertex) == 1; };
  Round round;
  for (std::size_t i = 0; i < descents_.size(); ++i) {
    const Perm& vertices = ambient_.parts()[i].vertices;
    ChainStep step{i, descents_[i].chain().length(), {}};
    // Blocks come before their members, whose orbits are then short.
    for (auto local = static_cast<Point>(vertices.size()); local-- > 0;) {
      if (is_alone(vertices[local]) && descents_[i].fix(local))
        step.base.push_back(colours[vertices[local]]);
    }
    if (step.base.empty()) continue;
    step.orbits = descents_[i].orbits();
    round.steps.push_back(std::move(step));
  }
  for (std::size_t i = 0; i < signed_giants.size(); ++i) {
    if (signed_giants[i] || !std::ranges::all_of(ambient_.giants()[i].points, is_alone)) continue;
    signed_giants[i] = true;
    round.giants.push_back(i);
  }
  if (normalised_ != nullptr) round.probes = normalised_->plan(colours, cells, random);
  return round;
}

bool RBase::apply(const ChainStep& step, const Colours& before, Colours& colours) {
  const Perm& vertices = ambient_.parts()[step.part].vertices;
  const chain::Chain& chain = descents_.empty() ? chains_[step.part] : descents_[step.part].chain();
  std::vector<Perm>& stack = undo_[step.part];
  const std::size_t to = step.from + step.base.size();
  stack.resize(std::max(stack.size(), to + 1));
  Perm& undo = stack[to];
  undo = stack[step.from].empty() ? identity(vertices.size()) : stack[step.from];
  for (std::size_t i = 0; i < step.base.size(); ++i) {
    const auto found =
        std::ranges::find(vertices, step.base[i], [&](Point v) { return before[v]; });
    if (found == vertices.end()) return false;
    const Point image = undo[static_cast<std::size_t>(found - vertices.begin())];
    const chain::Transversal& level = chain.level(step.from + i);
    if (!level.contains(image)) return false;
    level.divide(undo, image);
  }
  for (std::size_t i = 0; i < vertices.size(); ++i)
    colours[vertices[i]] = blend(colours[vertices[i]], step.orbits[undo[i]]);
  return true;
}

// Vertices are named by the colours that they had when the round began.
bool RBase::apply(const Round& round, const Digraph& digraph, Colours& colours) {
  const bool recolours_first =
      round.steps.size() > 1 || !round.probes.empty() || !round.giants.empty();
  const Colours copy = recolours_first ? colours : Colours{};
  const Colours& before = recolours_first ? copy : colours;
  if (!round.probes.empty() && !normalised_->apply(round.probes, colours)) return false;
  for (const std::size_t i : round.giants) {
    const Ambient::Giant& giant = ambient_.giants()[i];
    single_out(giant.sign + (is_even_order(giant.points, before) ? 0 : 1), 0, colours);
  }
  for (const ChainStep& step : round.steps) {
    if (!apply(step, before, colours)) return false;
  }
  for (std::size_t i = 0; i < digraph.perms.size(); ++i)
    spread_along(digraph.perms[i], source_.longest_cycles[i] - 1, colours);
  for (const auto* const graphs :
       {&digraph.relations, &ambient_.relations(), &std::as_const(orbital_graphs_)}) {
    for (const Relation& relation : *graphs) relation.spread(colours);
  }
  return true;
}

void RBase::rewind() { undo_.assign(ambient_.parts().size(), {}); }

std::vector<Point> RBase::candidates(std::size_t level, const Colours& colours) const {
  const Point own = vertex(level);
  const Colour cell = levels_[level - 1].colours[own];
  std::vector<Point> result;
  for (Point v = 0; v < colours.size(); ++v) {
    if (colours[v] != cell) continue;
    result.push_back(v);
    // Solutions that move little show early.
    if (v == own) std::swap(result.front(), result.back());
  }
  return result;
}

bool RBase::follow(std::size_t level, Point image, const Digraph& target, Colours& colours) {
  if (level > 0) single_out(image, level, colours);
  return std::ranges::all_of(levels_[level].rounds, [&](const Round& round) {
    return apply(round, target, colours) && checksum(colours) == round.checksum;
  });
}

std::optional<Perm> RBase::solution(std::size_t level, const Digraph& target,
                                    const Colours& colours) const {
  const Level& first = levels_[level];
  std::vector<Point> moved;
  Colours theirs;
  for (Point v = 0; v < colours.size(); ++v) {
    if (colours[v] == first.colours[v]) continue;
    if (!first.alone[v]) return std::nullopt;
    moved.push_back(v);
    theirs.push_back(colours[v]);
  }
  const ColourCells cells{theirs};
  Perm map = identity(colours.size());
  for (const Point v : moved) {
    const Point index = cells.find(theirs, first.colours[v]);
    if (index == no_point) return std::nullopt;
    map[v] = moved[index];
  }
  // Distinct colours have found distinct vertices, so that is a permutation. The rest is exact.
  if (!ambient_.allows(map) || !source_.maps_to(target, map)) return std::nullopt;
  for (std::size_t i = 0; i < chains_.size(); ++i) {
    const Ambient::Part& part = ambient_.parts()[i];
    if (!chains_[i].contains(product(product(part.vertices, map), *part.local)))
      return std::nullopt;
  }
  if (normalised_ != nullptr && !normalised_->accepts(map)) return std::nullopt;
  return map;
}

}  // namespace libgroup::detail::backtrack
