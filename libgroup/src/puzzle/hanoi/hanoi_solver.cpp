#include "puzzle/hanoi/hanoi_solver.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <map>
#include <tuple>
#include <utility>

#include "perm/factorisation.hpp"
#include "puzzle/hanoi/disc_search.hpp"
#include "puzzle/hanoi/hanoi_graph.hpp"

namespace libgroup::detail::puzzle::hanoi {
namespace {

// Of the top discs of a peg. For one disc it is a single move.
struct Transfer {
  std::size_t discs;
  Point from;
  Point to;
  simd::Bits spares;  // the other pegs that it may use
};

using Plan = std::vector<Transfer>;

// To move n discs: park the top t on a spare peg, move the rest without that peg, and fetch the t.
class FrameStewart {
 public:
  FrameStewart(std::size_t pegs, std::size_t discs)
      : lengths_(pegs - 1, std::vector<Integer>(discs + 1)),
        parked_(pegs - 1, std::vector<std::size_t>(discs + 1)) {
    for (std::size_t spares = 0; spares < lengths_.size(); ++spares) {
      lengths_[spares][1] = 1;
      for (std::size_t n = 2; spares > 0 && n <= discs; ++n) {
        const auto cost = [&](std::size_t t) -> Integer {
          return 2 * lengths_[spares][t] + lengths_[spares - 1][n - t];
        };
        // The cost is convex in t, and its least point never falls as n grows.
        std::size_t t = spares == 1 ? n - 1 : std::max<std::size_t>(parked_[spares][n - 1], 1);
        while (t + 1 < n && cost(t + 1) < cost(t)) ++t;
        parked_[spares][n] = t;
        lengths_[spares][n] = cost(t);
      }
    }
  }

  [[nodiscard]] const Integer& length(const Transfer& transfer) const {
    return lengths_[spare_count(transfer)][transfer.discs];
  }

  [[nodiscard]] Integer length(const Plan& plan) const {
    Integer total = 0;
    for (const Transfer& transfer : plan) total += length(transfer);
    return total;
  }

  // Requires two or more discs.
  [[nodiscard]] std::array<Transfer, 3> split(const Transfer& whole) const {
    assert(whole.discs >= 2 && whole.spares != 0);
    const std::size_t parked = parked_[spare_count(whole)][whole.discs];
    const auto park = static_cast<Point>(std::countr_zero(whole.spares));
    const simd::Bits others = whole.spares & (whole.spares - 1);
    return {{{parked, whole.from, park, others | simd::Bits{1} << whole.to},
             {whole.discs - parked, whole.from, whole.to, others},
             {parked, park, whole.to, others | simd::Bits{1} << whole.from}}};
  }

 private:
  static std::size_t spare_count(const Transfer& transfer) {
    return static_cast<std::size_t>(std::popcount(transfer.spares));
  }

  std::vector<std::vector<Integer>> lengths_;  // by spare pegs, then discs
  std::vector<std::vector<std::size_t>> parked_;
};

class PlannedMoves final : public MoveSequence {
 public:
  PlannedMoves(std::shared_ptr<const FrameStewart> towers, Plan plan, std::size_t pegs)
      : towers_(std::move(towers)), plan_(std::move(plan)), moves_(pegs * (pegs - 1)) {}

  [[nodiscard]] Integer size() const override { return towers_->length(plan_); }

  [[nodiscard]] Syllable at(Integer index) const override {
    assert(index >= 0 && index < size());
    const auto descend = [&](const auto& parts) {
      auto part = parts.begin();
      for (; index >= towers_->length(*part); ++part) index -= towers_->length(*part);
      return *part;
    };
    Transfer transfer = descend(plan_);
    while (transfer.discs > 1) transfer = descend(towers_->split(transfer));
    return {hanoi_move(transfer.from, transfer.to), 1};
  }

  void for_each(const std::function<void(Syllable)>& visit) const override {
    Plan pending(plan_.rbegin(), plan_.rend());
    while (!pending.empty()) {
      const Transfer next = pending.back();
      pending.pop_back();
      if (next.discs == 1) visit({hanoi_move(next.from, next.to), 1});
      if (next.discs <= 1) continue;
      const std::array<Transfer, 3> parts = towers_->split(next);
      pending.insert(pending.end(), parts.rbegin(), parts.rend());
    }
  }

  // A line for each distinct transfer.
  [[nodiscard]] const Program* program() const override {
    if (size() <= longest_printed_word) return nullptr;
    return &program_.get([&] {
      Program lines;
      Numbers numbers;
      Word result = spell(plan_, lines, numbers);
      lines.push_back(std::move(result));
      return lines;
    });
  }

 private:
  using Numbers = std::map<std::tuple<std::size_t, Point, Point, simd::Bits>, std::size_t>;

  Word spell(std::span<const Transfer> transfers, Program& lines, Numbers& numbers) const {
    Word word;
    for (const Transfer& transfer : transfers) {
      if (transfer.discs == 1) word.push_back({hanoi_move(transfer.from, transfer.to), 1});
      if (transfer.discs <= 1) continue;
      const auto [entry, is_new] =
          numbers.try_emplace({transfer.discs, transfer.from, transfer.to, transfer.spares});
      if (is_new) {
        Word line = spell(towers_->split(transfer), lines, numbers);
        entry->second = moves_ + lines.size();
        lines.push_back(std::move(line));
      }
      word.push_back({entry->second, 1});
    }
    return word;
  }

  std::shared_ptr<const FrameStewart> towers_;
  Plan plan_;
  std::size_t moves_;
  Lazy<Program> program_;
};

class HanoiSolver final : public PuzzleSolver {
 public:
  HanoiSolver(std::size_t pegs, const SolveRequest& request)
      : pegs_(pegs),
        goal_(request.goal),
        towers_(std::make_shared<const FrameStewart>(pegs, goal_.size())) {}

  [[nodiscard]] Verdict check(const space::StateVector& /*position*/,
                              const Budget& /*budget*/) const override {
    return {};
  }

  [[nodiscard]] Integer positions(const Budget& /*budget*/) const override {
    return raise(pegs_, goal_.size());
  }
  [[nodiscard]] std::vector<optimal::HeuristicPlan> heuristics(
      double most_states, const Budget& /*budget*/) const override {
    return disc_heuristics(pegs_, goal_, most_states);
  }

  [[nodiscard]] Solution solve(const space::StateVector& position,
                               const Budget& /*budget*/) const override {
    std::size_t discs = position.size();  // Larger ones are in place, and stay there.
    while (discs > 0 && position[discs - 1] == goal_[discs - 1]) --discs;
    if (discs == 0) return make_solution({}, Metric::qtm);
    const Point from = position[discs - 1];
    const Point to = goal_[discs - 1];
    if (is_tower(position, discs) && is_tower(goal_, discs)) {
      // With a spare peg for each smaller disc, every disc moves as seldom as it possibly can.
      return finish({transfer(discs, from, to)}, pegs_ <= 4 || discs < pegs_);
    }
    std::vector<Plan> plans;
    for (Point spare = 0; spare < pegs_; ++spare) {
      if (spare == from || spare == to) continue;
      plans.push_back(through(position, discs - 1, spare, {transfer(1, from, to)}, spare));
      plans.push_back(through(
          position, discs - 1, to,
          {transfer(1, from, spare), transfer(discs - 1, to, from), transfer(1, spare, to)}, from));
    }
    return finish(
        std::ranges::min(plans, {}, [&](const Plan& plan) { return towers_->length(plan); }),
        pegs_ == 3);
  }

 private:
  static bool is_tower(const space::StateVector& position, std::size_t discs) {
    return std::ranges::count(std::span{position}.first(discs), position.front()) ==
           std::ssize(std::span{position}.first(discs));
  }

  [[nodiscard]] Transfer transfer(std::size_t discs, Point from, Point to) const {
    return {discs, from, to,
            ~simd::Bits{0} >> (64 - pegs_) & ~(simd::Bits{1} << from | simd::Bits{1} << to)};
  }

  // Unstacks a tower of the smallest discs on `peg` into the position.
  [[nodiscard]] Plan scatter(const space::StateVector& position, std::size_t discs,
                             Point peg) const {
    Plan plan;
    for (; discs > 0; --discs) {
      const Point target = position[discs - 1];
      if (target == peg) continue;
      if (is_tower(position, discs)) {
        plan.push_back(transfer(discs, peg, target));
        break;
      }
      // The next disc is best parked where it belongs.
      Point spare = position[discs - 2];
      for (Point other = 0; spare == peg || spare == target; ++other) spare = other;
      plan.insert(plan.end(), {transfer(discs - 1, peg, spare), transfer(1, peg, target)});
      peg = spare;
    }
    return plan;
  }

  // Stacks the smaller discs on one peg, makes the middle moves, and unstacks them from another.
  [[nodiscard]] Plan through(const space::StateVector& position, std::size_t smaller, Point first,
                             const Plan& middle, Point last) const {
    Plan plan = scatter(position, smaller, first);
    std::ranges::reverse(plan);
    for (Transfer& undone : plan) std::swap(undone.from, undone.to);
    std::ranges::copy(middle, std::back_inserter(plan));
    std::ranges::copy(scatter(goal_, smaller, last), std::back_inserter(plan));
    return plan;
  }

  [[nodiscard]] Solution finish(Plan plan, bool optimal) const {
    Integer length = towers_->length(plan);
    return {std::make_shared<const PlannedMoves>(towers_, std::move(plan), pegs_),
            std::move(length), optimal};
  }

  std::size_t pegs_;
  const space::StateVector& goal_;
  std::shared_ptr<const FrameStewart> towers_;
};

}  // namespace

std::unique_ptr<PuzzleSolver> make_hanoi_solver(std::size_t pegs, const SolveRequest& request) {
  return std::make_unique<HanoiSolver>(pegs, request);
}

}  // namespace libgroup::detail::puzzle::hanoi
