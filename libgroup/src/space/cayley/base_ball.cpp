#include "space/cayley/base_ball.hpp"

#include <cmath>
#include <utility>

#include "chain/schreier_sims.hpp"
#include "group/structure.hpp"
#include "space/cayley/cayley_graph.hpp"
#include "space/counting_graph.hpp"

namespace libgroup::detail::space::cayley {
namespace {

class BaseBall final : public CountingGraph {
 public:
  BaseBall(const std::shared_ptr<const Steps>& steps, std::vector<Point> base)
      : CountingGraph(
            {[steps] { return make_cayley_graph(*steps, identity(steps->perms.front().size())); },
             cost::planning(steps->perms.front().size(), steps->perms.size())}),
        steps_(steps),
        base_(std::move(base)) {}

  [[nodiscard]] const StateVector& root() const override { return base_; }
  [[nodiscard]] std::size_t steps() const override { return steps_->perms.size(); }
  [[nodiscard]] std::size_t label_count() const override { return steps_->perms.front().size(); }
  [[nodiscard]] Record content() const override { return steps_content('i', *steps_, base_); }

  std::optional<Syllable> advance(StateVector& position, std::size_t step) const override {
    map_points(position, steps_->perms[step].data());
    return steps_->syllables[step];
  }

  bool retreat(StateVector& position, std::size_t index) const override {
    map_points(position, steps_->inverses[index].data());
    return true;
  }

 private:
  std::shared_ptr<const Steps> steps_;
  std::vector<Point> base_;
};

}  // namespace

std::unique_ptr<StateGraph> make_base_ball(Steps steps, std::size_t depth, const Budget& budget) {
  constexpr std::size_t longest_base = 100;
  if (steps.perms.empty() || std::pow(steps.perms.size(), depth) <= cost::few_words) return nullptr;
  Random random{1};
  const group::Structure group{steps.perms, random, budget};
  if (group.radices().size() > longest_base) return nullptr;
  std::vector<Point> base = chain::grow_to_order(
                                chain::Chain{group.degree()}, group.order(),
                                [&] { return group.random_element(random); }, budget)
                                ->base();
  return std::make_unique<BaseBall>(std::make_shared<const Steps>(std::move(steps)),
                                    std::move(base));
}

}  // namespace libgroup::detail::space::cayley
