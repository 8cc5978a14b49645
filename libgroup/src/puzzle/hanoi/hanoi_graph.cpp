#include "puzzle/hanoi/hanoi_graph.hpp"

#include <algorithm>

#include "perm/perm.hpp"
#include "puzzle/hanoi/hanoi_space.hpp"

namespace libgroup::detail::puzzle::hanoi {
namespace {

class HanoiGraph final : public space::StateGraph {
 public:
  HanoiGraph(std::size_t pegs, space::StateVector root)
      : pegs_(pegs), pairs_(peg_pairs(pegs)), root_(std::move(root)) {}

  [[nodiscard]] const space::StateVector& root() const override { return root_; }
  [[nodiscard]] std::size_t steps() const override { return pairs_.size(); }
  [[nodiscard]] std::size_t label_count() const override { return pegs_; }
  [[nodiscard]] bool is_vertex_transitive() const override { return false; }

  std::optional<Syllable> advance(space::StateVector& position, std::size_t step) const override {
    const std::optional<Point> left = swap_top(position, pairs_[step].first, pairs_[step].second);
    if (!left) return std::nullopt;
    return Syllable{2 * step + (*left == pairs_[step].first ? 0 : 1), 1};
  }

  [[nodiscard]] Record content() const override {
    Record record{'h', pegs_};
    put_list(record, root_);
    return record;
  }

  [[nodiscard]] std::vector<space::Symmetry> symmetries() const override {
    std::vector<space::Symmetry> result;
    for (Perm& images : peg_permutations(pegs_, spare_pegs(pegs_, root_)))
      result.push_back({identity(root_.size()), std::move(images)});
    return result;
  }

  [[nodiscard]] space::Candidates find_candidates(
      const space::SpaceContext& context) const override {
    return plan_hanoi_space(pegs_, root_, context);
  }

 private:
  std::size_t pegs_;
  std::vector<std::pair<Point, Point>> pairs_;
  space::StateVector root_;
};

}  // namespace

std::vector<std::pair<Point, Point>> peg_pairs(std::size_t pegs) {
  std::vector<std::pair<Point, Point>> pairs;
  for (Point b = 1; b < pegs; ++b) {
    for (Point a = 0; a < b; ++a) pairs.emplace_back(a, b);
  }
  return pairs;
}

std::vector<Point> spare_pegs(std::size_t pegs, const space::StateVector& root) {
  constexpr std::size_t most_pegs = 6;
  std::vector<Point> spare;
  for (Point peg = 0; peg < pegs && spare.size() < most_pegs; ++peg) {
    if (std::ranges::find(root, peg) == root.end()) spare.push_back(peg);
  }
  return spare;
}

std::vector<Perm> peg_permutations(std::size_t pegs, const std::vector<Point>& spare) {
  std::vector<Perm> result;
  std::vector<Point> images = spare;
  do {
    result.push_back(identity(pegs));
    for (std::size_t i = 0; i < spare.size(); ++i) result.back()[spare[i]] = images[i];
  } while (std::next_permutation(images.begin(), images.end()));
  return result;
}

std::size_t hanoi_move(Point from, Point to) {
  const std::size_t b = std::max(from, to);
  return b * (b - 1) + 2 * std::size_t{std::min(from, to)} + (from < to ? 0 : 1);
}

std::optional<Point> swap_top(space::StateVector& position, Point a, Point b) {
  const auto top = std::ranges::find_if(position, [&](Point peg) { return peg == a || peg == b; });
  if (top == position.end()) return std::nullopt;
  return std::exchange(*top, a + b - *top);
}

std::unique_ptr<space::StateGraph> make_hanoi_graph(std::size_t pegs, space::StateVector root) {
  return std::make_unique<HanoiGraph>(pegs, std::move(root));
}

}  // namespace libgroup::detail::puzzle::hanoi
