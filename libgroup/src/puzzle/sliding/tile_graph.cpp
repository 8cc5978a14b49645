#include "puzzle/sliding/tile_graph.hpp"

#include <algorithm>
#include <utility>

#include <libgroup/error.hpp>

#include "perm/perm.hpp"
#include "space/cover/pattern_cover.hpp"

namespace libgroup::detail::puzzle::sliding {
namespace {

constexpr Point in_region = 0;
constexpr Point cut_off = 1;
constexpr Point first_tile = 2;

void mark_region(const Neighbours& neighbours, Point cell, space::StateVector& position) {
  position[cell] = in_region;
  for (const Point next : neighbours[cell]) {
    if (position[next] == cut_off) mark_region(neighbours, next, position);
  }
}

class TileGraph final : public space::StateGraph {
 public:
  TileGraph(Neighbours neighbours, space::StateVector root)
      : neighbours_(std::move(neighbours)),
        root_(std::move(root)),
        width_(board_width(neighbours_)),
        labels_(std::ranges::max(root_) + 1) {}

  [[nodiscard]] const space::StateVector& root() const override { return root_; }
  [[nodiscard]] std::size_t steps() const override { return (labels_ - first_tile) * width_; }
  [[nodiscard]] std::size_t label_count() const override { return labels_; }
  [[nodiscard]] bool is_vertex_transitive() const override { return false; }

  std::optional<Syllable> advance(space::StateVector& position, std::size_t step) const override {
    Point cell = 0;
    for (std::size_t skipped = step / width_; position[cell] < first_tile || skipped-- > 0;) ++cell;
    const std::vector<Point>& around = neighbours_[cell];
    const std::size_t direction = step % width_;
    if (direction >= around.size() || position[around[direction]] != in_region) return std::nullopt;
    position[around[direction]] = position[cell];
    std::ranges::replace(position, in_region, cut_off);
    mark_region(neighbours_, cell, position);
    return Syllable{step, 1};
  }

  [[nodiscard]] Record content() const override {
    Record record{'t'};
    put_list(record, root_);
    for (const std::vector<Point>& around : neighbours_) put_list(record, around);
    return record;
  }

  [[nodiscard]] space::Candidates find_candidates(
      const space::SpaceContext& context) const override {
    const space::cover::PatternGraph graph{
        .root = root_,
        .shown = identity(labels_),
        .named = first_tile,
        .steps = steps(),
        .move = [this](space::StateVector& position, std::size_t step) {
          return advance(position, step).has_value();
        }};
    const std::size_t most_patterns = context.budget.memory() / graph.bytes_per_pattern();
    return space::cover::plan_pattern_cover(graph, most_patterns, context)
        .value_or(
            space::Candidates{.refusal = "these tiles have too many patterns for the memory"});
  }

 private:
  Neighbours neighbours_;
  space::StateVector root_;
  std::size_t width_;
  std::size_t labels_;
};

}  // namespace

std::size_t board_width(const Neighbours& neighbours) {
  return std::ranges::max(neighbours, {}, &std::vector<Point>::size).size();
}

space::StateVector tile_position(const Neighbours& neighbours, std::span<const Point> cells,
                                 Point blank) {
  space::StateVector position(neighbours.size(), cut_off);
  for (Point i = 0; i < cells.size(); ++i) position[cells[i]] = first_tile + i;
  mark_region(neighbours, blank, position);
  return position;
}

std::unique_ptr<space::StateGraph> make_tile_graph(Neighbours neighbours, space::StateVector root) {
  return std::make_unique<TileGraph>(std::move(neighbours), std::move(root));
}

}  // namespace libgroup::detail::puzzle::sliding
