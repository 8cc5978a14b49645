#include "puzzle/sliding/tile_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "optimal/ida.hpp"
#include "puzzle/sliding/board.hpp"

namespace libgroup::detail::puzzle::sliding {
namespace {

constexpr std::size_t splits = 2;

// The goal cells of each group of tiles.
using Split = std::vector<std::vector<Point>>;

std::vector<std::size_t> distances_from(const Neighbours& neighbours, Point start) {
  std::vector<std::size_t> distances(neighbours.size(), SIZE_MAX);
  distances[start] = 0;
  std::vector<Point> queue{start};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const Point next : neighbours[queue[i]]) {
      if (distances[next] != SIZE_MAX) continue;
      distances[next] = distances[queue[i]] + 1;
      queue.push_back(next);
    }
  }
  return distances;
}

// Each group starts as far from the blank as it can, and takes next the cell that it touches most.
// What is left over then lies around the blank, where tiles hinder each other least.
Split split_tiles(const Neighbours& neighbours, Point blank, std::size_t size, bool backwards) {
  std::vector<Point> open = identity(neighbours.size());
  std::erase(open, blank);
  if (backwards) std::ranges::reverse(open);
  const std::vector<std::size_t> from_blank = distances_from(neighbours, blank);
  Split split;
  while (!open.empty()) {
    std::vector<Point>& group = split.emplace_back();
    const Point seed = std::ranges::max(open, {}, [&](Point cell) { return from_blank[cell]; });
    const std::vector<std::size_t> from_seed = distances_from(neighbours, seed);
    while (group.size() < size && !open.empty()) {
      group.push_back(std::ranges::max(open, {}, [&](Point cell) {
        const auto touching = std::ranges::count_if(
            neighbours[cell], [&](Point next) { return std::ranges::count(group, next) > 0; });
        return std::pair{touching, ~from_seed[cell]};
      }));
      std::erase(open, group.back());
    }
  }
  return split;
}

struct TileGroup {
  const optimal::DistanceTable* table;
  space::State state;
  std::uint32_t distance;
  std::uint64_t cells;  // that its tiles occupy
};

struct TileBoard {
  Neighbours neighbours;
  bool bipartite;
  space::StateVector goal;
  std::size_t width = board_width(neighbours);
};

// A position under search, which steps change in place.
class TileDepthFirstSearch {
 public:
  TileDepthFirstSearch(const TileBoard& board, const std::array<Split, splits>& parts,
                       const optimal::Tables& tables, const space::StateVector& start)
      : board_(board), tiles_(start), blank_(find_blank(start)) {
    const Perm cell_of = inverse(start);
    for (std::size_t s = 0; s < splits; ++s) {
      for (const std::vector<Point>& homes : parts.at(s)) {
        const std::vector<Point> cells = product(product(homes, board.goal), cell_of);
        const optimal::DistanceTable& table = *tables[groups_.size()];
        const space::State state =
            table.space().locate(tile_position(board.neighbours, cells, blank_));
        TileGroup group{&table, state, table.distance(state), 0};
        for (const Point cell : cells) {
          group.cells |= std::uint64_t{1} << cell;
          group_of_.at(start[cell]).at(s) = static_cast<std::uint8_t>(groups_.size());
        }
        sums_.at(s) += group.distance;
        groups_.push_back(group);
      }
    }
  }

  [[nodiscard]] std::size_t estimate() const { return std::ranges::max(sums_); }

  // Finds the paths of `depth` steps that start with `root`, and that the tables allow to be part
  // of a solution of `length`. With all tiles in groups, a sum of 0 is the goal.
  void run(const optimal::Path& root, std::size_t depth, std::size_t length,
           optimal::SubtreeResults& results) {
    root_ = &root;
    last_ = depth;
    length_ = length;
    results_ = &results;
    nodes_ = 0;
    descend(no_point);

    results.found.work += space::cost::tile_node * static_cast<double>(nodes_);
  }

 private:
  // Returns whether to go on.
  bool descend(Point previous) {
    const std::size_t depth = path_.size();
    if (depth == last_) results_->found.add(path_);
    if (depth == last_) return results_->is_wanted();
    const Point blank = blank_;
    const std::vector<Point>& around = board_.neighbours[blank];
    for (std::size_t step = 0; step < around.size(); ++step) {
      const Point cell = around[step];
      if (cell == previous || (depth < root_->size() && step != (*root_)[depth])) continue;
      if (++nodes_ % 4096 == 0 && !results_->is_wanted()) return false;
      const std::array<std::uint8_t, splits> owners = group_of_[tiles_[cell]];
      const auto direction = static_cast<std::size_t>(
          std::ranges::find(board_.neighbours[cell], blank) - board_.neighbours[cell].begin());
      std::array<TileGroup, splits> moved;
      std::array<std::size_t, splits> sums = sums_;
      bool allowed = true;
      for (std::size_t s = 0; allowed && s < splits; ++s) {
        const TileGroup& group = groups_[owners[s]];
        const auto index =
            static_cast<std::size_t>(std::popcount(group.cells & ((std::uint64_t{1} << cell) - 1)));
        const space::State state =
            *group.table->space().step(group.state, index * board_.width + direction);
        moved[s] = {group.table, state, group.table->distance_after(group.distance, state),
                    group.cells ^ std::uint64_t{1} << cell ^ std::uint64_t{1} << blank};
        sums[s] = sums[s] + moved[s].distance - group.distance;
        allowed = depth + 1 + sums[s] <= length_;
      }
      if (!allowed) continue;
      const auto exchange = [&] {
        for (std::size_t s = 0; s < splits; ++s) std::swap(moved[s], groups_[owners[s]]);
        std::swap(sums, sums_);
        std::swap(tiles_[cell], tiles_[blank]);
      };
      exchange();
      blank_ = cell;
      path_.push_back(step);
      const bool more = descend(blank);
      path_.pop_back();
      blank_ = blank;
      exchange();
      if (!more) return false;
    }
    return true;
  }

  const TileBoard& board_;
  space::StateVector tiles_;
  Point blank_;
  std::vector<TileGroup> groups_;
  std::array<std::array<std::uint8_t, splits>, 64> group_of_{};  // by tile
  std::array<std::size_t, splits> sums_{};
  optimal::Path path_;
  const optimal::Path* root_ = nullptr;
  std::size_t last_ = 0;
  std::size_t length_ = 0;
  optimal::SubtreeResults* results_ = nullptr;
  std::uint64_t nodes_ = 0;
};

class TileSearch final : public optimal::OptimalSearch {
 public:
  TileSearch(TileBoard board, std::array<Split, splits> parts, optimal::Tables tables)
      : board_(std::move(board)), parts_(std::move(parts)), tables_(std::move(tables)) {}

  [[nodiscard]] optimal::IterationResult iterate(const optimal::IterationRequest& request,
                                                 const Budget& budget) const override {
    const TileDepthFirstSearch start{board_, parts_, tables_, request.start};
    const std::size_t length = std::max(request.lower, start.estimate());
    if (length > request.upper) return {length};
    const auto search = [&](std::span<const optimal::Path> roots, std::size_t depth,
                            optimal::SubtreeResults& results, std::size_t /*thread*/) {
      TileDepthFirstSearch own = start;
      for (const optimal::Path& root : roots) {
        if (results.is_wanted()) own.run(root, depth, length, results);
      }
    };
    optimal::IterationResult result = optimal::run_ida_iteration(
        {.bound = length, .stride = 2, .batch = 64, .search = search}, request, budget);
    // On a bipartite board every step changes each sum by 1, so lengths have the parity of those.
    if (result.paths.empty()) result.lower += board_.bipartite ? 2 : 1;
    result.next = result.work * (board_.bipartite ? 7 : 3);
    return result;
  }

 private:
  TileBoard board_;
  std::array<Split, splits> parts_;
  optimal::Tables tables_;
};

}  // namespace

std::vector<optimal::HeuristicPlan> tile_heuristics(const Neighbours& neighbours, bool bipartite,
                                                    const space::StateVector& goal,
                                                    double most_states) {
  const std::size_t cells = neighbours.size();
  const Point blank = find_blank(goal);
  const auto states = [&](std::size_t tiles) {
    double count = 1.5;  // regions, for each arrangement
    for (std::size_t i = 0; i < tiles; ++i) count *= static_cast<double>(cells - i);
    return count;
  };
  std::vector<optimal::HeuristicPlan> plans;
  for (std::size_t size = 3; cells <= 64 && size + 3 <= cells && states(size) <= most_states;
       ++size) {
    const std::array parts{split_tiles(neighbours, blank, size, false),
                           split_tiles(neighbours, blank, size, true)};
    optimal::HeuristicPlan& plan = plans.emplace_back();
    for (const Split& split : parts) {
      for (const std::vector<Point>& homes : split) {
        plan.tables_needed.push_back(
            {make_tile_graph(neighbours, tile_position(neighbours, homes, blank)),
             states(homes.size())});
      }
    }
    plan.assemble = [=](optimal::Tables tables) {
      return std::make_unique<TileSearch>(TileBoard{neighbours, bipartite, goal}, parts,
                                          std::move(tables));
    };
  }
  return plans;
}

}  // namespace libgroup::detail::puzzle::sliding
