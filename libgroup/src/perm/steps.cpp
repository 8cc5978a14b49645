#include "perm/steps.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include <libgroup/error.hpp>

#include "support/text.hpp"

namespace libgroup::detail::inline perm {
namespace {

std::vector<std::size_t> by_support(std::span<const Perm> moves) {
  std::vector<std::size_t> support(moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    for_each_cycle(moves[i], [&](std::span<const Point> cycle) { support[i] += cycle.size(); });
  }
  std::vector<std::size_t> order(moves.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return support[i]; });
  return order;
}

}  // namespace

Record steps_content(char kind, const Steps& steps, const std::vector<Point>& root) {
  Record record{static_cast<std::uint64_t>(kind)};
  put_list(record, root);
  for (const Perm& step : steps.perms) put_list(record, step);
  return record;
}

Steps make_steps(std::span<const Perm> moves, Metric metric) {
  constexpr std::size_t max_steps = 65536;
  std::vector<Integer> powers;  // of each move: how many are steps
  Integer total = 0;
  for (const Perm& move : moves) {
    total += powers.emplace_back(metric == Metric::htm ? order(move) - 1
                                                       : Integer{metric == Metric::qtm ? 2 : 1});
  }
  if (total > max_steps) {
    throw LimitError(concat("the ", to_string(metric), " metric makes ", format_count(total),
                            " steps of these moves, over the limit of ", max_steps));
  }
  if (!moves.empty()) check_storage(total * 3, moves.front().size());

  Steps steps;
  std::set<Perm> distinct;
  for (const std::size_t move : by_support(moves)) {
    for (std::int64_t i = 0; i < powers[move]; ++i) {
      const std::int64_t exponent = i % 2 == 0 ? i / 2 + 1 : -(i / 2 + 1);  // 1, -1, 2, -2, ...
      Perm step = power(moves[move], exponent);
      if (is_identity(step) || !distinct.insert(step).second) continue;
      steps.inverses.push_back(inverse(step));
      steps.perms.push_back(std::move(step));
      steps.syllables.push_back({move, exponent});
    }
  }
  steps.directed = !std::ranges::all_of(steps.inverses,
                                        [&](const Perm& undo) { return distinct.contains(undo); });
  return steps;
}

}  // namespace libgroup::detail::inline perm
