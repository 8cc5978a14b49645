#include "puzzle/sliding/beam_search.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <tuple>
#include <utility>

#include "support/stopwatch.hpp"

namespace libgroup::detail::puzzle::sliding {
namespace {

class BeamSearch {
 public:
  BeamSearch(const Board& board, std::size_t columns, double seconds, const Budget& budget)
      : board_(board), columns_(static_cast<Point>(columns)), seconds_(seconds), budget_(budget) {}

  [[nodiscard]] bool has_time() const { return clock_.seconds() < seconds_; }

  /// A walk of fewer than `limit` moves that solves the position, if the beam finds one in time.
  std::optional<Walk> search(const space::StateVector& start, std::size_t width,
                             std::size_t limit) {
    const std::size_t cells = start.size();
    Node root{0, 0, 0, find_blank(start)};
    for (Point cell = 0; cell < cells; ++cell) {
      root.cost += cost(start[cell], cell);
      root.hash ^= hash(start[cell], cell);
    }
    std::vector<Node> beam{root};
    Points tiles = start;  // a row for each node of the beam
    Points moved;
    std::vector<std::vector<std::pair<Point, Point>>> trail{{{0, root.blank}}};  // parent and blank
    for (std::size_t depth = 1; depth < limit && !beam.empty() && has_time(); ++depth) {
      budget_.check_stop();
      std::vector<Node> next = successors(beam, tiles, trail, width);
      moved.resize(next.size() * cells);
      auto& links = trail.emplace_back();
      for (std::size_t i = 0; i < next.size(); ++i) {
        Point* const row = &moved[i * cells];
        std::copy_n(&tiles[next[i].parent * cells], cells, row);
        std::swap(row[beam[next[i].parent].blank], row[next[i].blank]);
        links.emplace_back(next[i].parent, next[i].blank);
      }
      if (!next.empty() && next.front().cost == 0) return walk_back(trail);
      beam = std::move(next);
      tiles.swap(moved);
    }
    return std::nullopt;
  }

 private:
  struct Node {
    std::int64_t cost;
    std::uint64_t hash;
    Point parent;
    Point blank;
  };
  using Trail = std::vector<std::vector<std::pair<Point, Point>>>;

  // Far tiles count for more, or the beam would leave a few stranded among those that are home.
  [[nodiscard]] std::int64_t cost(Point tile, Point cell) const {
    if (tile == 0) return 0;
    const std::int64_t distance = std::abs(std::int64_t{(tile - 1) / columns_} - cell / columns_) +
                                  std::abs(std::int64_t{(tile - 1) % columns_} - cell % columns_);
    return distance * (distance + 5);
  }

  static std::uint64_t hash(Point tile, Point cell) {
    const std::uint64_t mixed = (std::uint64_t{tile} << 32U | cell) * 0x9E3779B97F4A7C15U;
    return tile == 0 ? 0 : (mixed ^ mixed >> 29U) * 0xBF58476D1CE4E5B9U;
  }

  // The best so many, without repeats. Two positions with one hash only make the beam narrower.
  [[nodiscard]] std::vector<Node> successors(const std::vector<Node>& beam, const Points& tiles,
                                             const Trail& trail, std::size_t width) const {
    std::vector<Node> next;
    for (Point i = 0; i < beam.size(); ++i) {
      const Node& node = beam[i];
      const Point before = trail.size() > 1 ? trail.end()[-2][node.parent].second : no_point;
      for (const Point cell : board_.neighbours(node.blank)) {
        if (cell == before) continue;
        const Point tile = tiles[i * board_.size() + cell];
        next.push_back({node.cost - cost(tile, cell) + cost(tile, node.blank),
                        node.hash ^ hash(tile, cell) ^ hash(tile, node.blank), i, cell});
      }
    }
    std::ranges::sort(next, {}, [](const Node& node) { return std::pair{node.cost, node.hash}; });
    next.erase(std::unique(next.begin(), next.end(),
                           [](const Node& a, const Node& b) { return a.hash == b.hash; }),
               next.end());
    next.resize(std::min(next.size(), width));
    return next;
  }

  static Walk walk_back(const Trail& trail) {
    Walk walk(trail.size());
    Point node = 0;
    for (std::size_t depth = trail.size(); depth-- > 0;)
      std::tie(node, walk[depth]) = std::pair{trail[depth][node]};
    return walk;
  }

  const Board& board_;
  Point columns_;
  double seconds_;
  const Budget& budget_;
  Stopwatch clock_;
};

}  // namespace

Walk shorten_walk(const Board& board, std::size_t columns, const space::StateVector& position,
                  Walk walk, double seconds, const Budget& budget) {
  BeamSearch beam{board, columns, seconds, budget};
  // The moves at the end that the next search is to replace. It doubles while searches succeed.
  std::size_t reach = 64;
  for (std::size_t width = 256; beam.has_time();) {
    const std::size_t tail = std::min(reach, walk.size() - 1);
    if (width * (8 * board.size() + 16 * tail + 256) > budget.memory() / 2) break;
    Walk kept(walk.begin(), walk.end() - static_cast<std::ptrdiff_t>(tail));
    space::StateVector start = position;
    walk_blank(start, kept);
    const std::optional<Walk> shorter = beam.search(start, width, tail - 1);
    if (shorter) {
      kept.insert(kept.end(), shorter->begin() + 1, shorter->end());
      walk = std::move(kept);
    }
    if (reach + 1 < walk.size() && (shorter || tail <= 128)) {
      reach *= 2;
    } else {
      width *= 2;
      reach = 128;
    }
  }
  return walk;
}

}  // namespace libgroup::detail::puzzle::sliding
