#include "puzzle/sliding/rectangle_solver.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <utility>

namespace libgroup::detail::puzzle::sliding {
namespace {

// The cells not yet locked always stay connected when any one is taken away, but for the dead end
// next to a locked tile that `finish` deals with. So the blank can always get round a tile.
class RectangleSolver {
 public:
  RectangleSolver(space::StateVector position, std::size_t columns, const Budget& budget)
      : width_(static_cast<Point>(columns)),
        height_(static_cast<Point>(position.size() / columns)),
        budget_(budget),
        tiles_(std::move(position)),
        places_(inverse(tiles_)),
        locked_(tiles_.size()),
        came_from_(tiles_.size(), no_point),
        walk_{places_[0]} {}

  Walk solve() {
    for (Point row = 0; row + 2 < height_; ++row) {
      for (Point column = 0; column + 2 < width_; ++column) place(cell(row, column));
      finish(cell(row, width_ - 2), cell(row, width_ - 1), window(row, width_ - 2, 3, 2));
    }
    const Point top = height_ - 2;
    for (Point column = 0; column + 2 < width_; ++column) {
      finish(cell(top, column), cell(top + 1, column), window(top, column, 2, 3));
    }
    const std::vector<Point> last = window(top, width_ - 2, 2, 2);
    search(last, {last[0], last[1], last[2]});
    return std::move(walk_);
  }

 private:
  [[nodiscard]] Point cell(Point row, Point column) const { return row * width_ + column; }
  [[nodiscard]] Point blank() const { return places_[0]; }

  [[nodiscard]] std::vector<Point> window(Point row, Point column, Point rows,
                                          Point columns) const {
    std::vector<Point> cells;
    for (Point i = 0; i < rows * columns; ++i)
      cells.push_back(cell(row + i / columns, column + i % columns));
    return cells;
  }

  [[nodiscard]] long distance(Point a, Point b) const {
    return std::labs(long{a / width_} - b / width_) + std::labs(long{a % width_} - b % width_);
  }

  template <class Visit>
  void for_each_free_neighbour(Point at, const Visit& visit) const {
    const std::array next{at % width_ > 0 ? at - 1 : no_point,
                          (at + 1) % width_ > 0 ? at + 1 : no_point,
                          at >= width_ ? at - width_ : no_point, at + width_};
    for (const Point other : next) {
      if (other < tiles_.size() && !locked_[other]) visit(other);
    }
  }

  void step(Point to) {
    const Point from = blank();
    std::swap(tiles_[from], tiles_[to]);
    places_[tiles_[from]] = from;
    places_[0] = to;
    walk_.push_back(to);
  }

  // By a shortest walk that leaves the tile on `avoided` alone.
  template <class Wanted>
  void lead_blank(Point avoided, const Wanted& wanted) {
    std::vector<Point> queue{blank()};
    came_from_[blank()] = blank();
    std::size_t i = 0;
    for (; !wanted(queue.at(i)); ++i) {
      for_each_free_neighbour(queue[i], [&](Point next) {
        if (next == avoided || came_from_[next] != no_point) return;
        came_from_[next] = queue[i];
        queue.push_back(next);
      });
    }
    Walk back;
    for (Point at = queue[i]; at != blank(); at = came_from_[at]) back.push_back(at);
    for (const Point visited : queue) came_from_[visited] = no_point;
    std::for_each(back.rbegin(), back.rend(), [&](Point next) { step(next); });
  }

  // One cell nearer, by whichever way the blank gets to first.
  void advance(Point tile, Point target) {
    const Point at = places_[tile];
    lead_blank(at, [&](Point c) {
      return distance(c, at) == 1 && distance(c, target) < distance(at, target);
    });
    step(at);
  }

  void place(Point home) {
    budget_.check_stop();
    while (places_[home + 1] != home) advance(home + 1, home);
    locked_[home] = true;
  }

  void finish(Point first, Point second, const std::vector<Point>& cells) {
    place(first);
    const auto inside = [&](Point c) { return std::ranges::find(cells, c) != cells.end(); };
    while (!inside(places_[second + 1])) advance(second + 1, cells.back());
    lead_blank(places_[second + 1], inside);
    locked_[first] = false;
    search(cells, {first, second});
    locked_[first] = locked_[second] = true;
  }

  // Breadth first over the places of the blank and of the tiles that belong on `homes`.
  void search(const std::vector<Point>& cells, const std::vector<Point>& homes) {
    using Places = std::vector<Point>;  // of the tiles, then of the blank
    Places start;
    for (const Point home : homes) start.push_back(places_[home + 1]);
    start.push_back(blank());
    std::map<Places, Walk> walks{{start, {}}};
    std::vector<Places> queue{start};
    for (std::size_t i = 0; i < queue.size(); ++i) {
      const Places now = queue[i];
      if (std::equal(homes.begin(), homes.end(), now.begin())) {
        for (const Point next : walks[now]) step(next);
        return;
      }
      for (const Point next : cells) {
        if (distance(next, now.back()) != 1) continue;
        Places moved = now;
        std::ranges::replace(moved, next, now.back());
        moved.back() = next;
        const auto [entry, is_new] = walks.emplace(moved, walks[now]);
        if (!is_new) continue;
        entry->second.push_back(next);
        queue.push_back(std::move(moved));
      }
    }
    throw std::logic_error("a solvable position is stuck in a window");
  }

  Point width_;
  Point height_;
  const Budget& budget_;
  space::StateVector tiles_;
  Perm places_;
  std::vector<bool> locked_;
  std::vector<Point> came_from_;
  Walk walk_;
};

}  // namespace

Walk solve_rectangle(space::StateVector position, std::size_t columns, const Budget& budget) {
  assert(columns >= 2 && position.size() >= 2 * columns && position.size() % columns == 0);
  // A tile crosses the board at five moves a cell at worst, and a move takes up to 32 bytes.
  const std::size_t span = columns + position.size() / columns;
  budget.require(Integer{position.size()} * span * 5 * 32, "a solution for so large a board");
  return RectangleSolver{std::move(position), columns, budget}.solve();
}

}  // namespace libgroup::detail::puzzle::sliding
