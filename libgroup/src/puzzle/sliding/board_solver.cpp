#include "puzzle/sliding/board_solver.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <libgroup/laws.hpp>

#include "notation/word_reader.hpp"
#include "puzzle/permutation/group_solver.hpp"
#include "puzzle/sliding/rectangle_solver.hpp"
#include "puzzle/sliding/tile_search.hpp"

namespace libgroup::detail {
namespace {

// A step straight back cancels the one before.
void extend(Walk& walk, const Walk& more) {
  for (const Point cell : more) {
    if (walk.size() > 1 && walk[walk.size() - 2] == cell) {
      walk.pop_back();
    } else if (walk.empty() || walk.back() != cell) {
      walk.push_back(cell);
    }
  }
}

Walk reversed(const Walk& walk) { return {walk.rbegin(), walk.rend()}; }

class BoardMethod final : public Method {
 public:
  BoardMethod(const BoardModel& model, const Task& task)
      : model_(model),
        board_(model.board()),
        task_(task),
        goal_homing_(board_.way_home(find_blank(task.goal))) {
    Labels goal = task.goal;
    walk_blank(goal, goal_homing_);
    renaming_ = product(inverse(goal), model.solved());
  }

  [[nodiscard]] Verdict check(const Labels& position) const override {
    const Perm tiles = tiles_at_home(position);
    if (board_.is_bipartite() && !is_even(tiles)) {
      return {false,
              "with the blank at home, the tiles are an odd permutation of the goal's; but each "
              "move is one swap, and the blank needs an even number of moves to return"};
    }
    if (model_.rectangle() || group().contains(to_permutation(tiles))) return {};
    const auto law = laws_.get([&] { return Laws{group()}; }).broken_by(to_permutation(tiles));
    return {false, concat("with the blank at home, the tiles are not among the ",
                          format_count(group().order()), " arrangements that this board allows",
                          law ? ": " + *law : "")};
  }

  [[nodiscard]] Integer positions() const override {
    return model_.rectangle() ? Integer{factorial(Integer{board_.size()}) / 2}
                              : model_.positions(group());
  }

  // Distances add up only where a step moves a single tile.
  [[nodiscard]] std::vector<Offer> offers(double most_states) const override {
    Neighbours neighbours(board_.size());
    for (Point cell = 0; cell < board_.size(); ++cell) {
      for (const Slide& slide : model_.slides(cell, task_.metric)) {
        if (slide.walk.size() > 2) return {};
        neighbours[cell].push_back(slide.walk.back());
      }
    }
    return tile_offers(neighbours, board_.is_bipartite(), task_.goal, most_states);
  }

  [[nodiscard]] Solution solve(const Labels& position) const override {
    if (position == task_.goal) return make_solution({}, task_.metric);
    Walk walk;
    if (const auto size = model_.rectangle()) {
      extend(walk, solve_rectangle(product(position, renaming_), size->columns, task_.budget));
    } else {
      walk = board_.way_home(find_blank(position));
      const std::vector<Walk> loops = board_.loops();
      const Strategy& strategy = strategy_.get([&] {
        // Loops can be walked either way, whatever the metric.
        return word_chain_strategy(group(),
                                   {{}, Metric::qtm, task_.options, task_.budget, task_.seconds});
      });
      const std::vector<Stage> stages = strategy(tiles_at_home(position));
      for (const Syllable& syllable : stages.front().word) {
        const Walk& loop = loops[syllable.move];
        for (std::int64_t i = 0; i < std::abs(syllable.exponent); ++i) {
          extend(walk, syllable.exponent > 0 ? loop : reversed(loop));
        }
        FreeAlgebra::check_length(walk.size());
      }
    }
    extend(walk, reversed(goal_homing_));
    return make_solution(model_.spell(walk), task_.metric);
  }

 private:
  [[nodiscard]] const Group& group() const {
    return group_.get([&] { return Group{model_.generators(), task_.options}; });
  }

  [[nodiscard]] Perm tiles_at_home(const Labels& position) const {
    Labels renamed = product(position, renaming_);
    walk_blank(renamed, board_.way_home(find_blank(renamed)));
    return tile_places(renamed);
  }

  const BoardModel& model_;
  const Board& board_;
  const Task& task_;
  Walk goal_homing_;
  Perm renaming_;  // of the tiles, so that the goal with its blank at home reads as solved
  Lazy<Group> group_;
  Lazy<Laws> laws_;
  Lazy<Strategy> strategy_;
};

}  // namespace

std::unique_ptr<Method> make_board_method(const BoardModel& model, const Task& task) {
  return std::make_unique<BoardMethod>(model, task);
}

}  // namespace libgroup::detail
