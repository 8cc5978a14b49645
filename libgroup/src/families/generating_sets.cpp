#include "families/generating_sets.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include <libgroup/error.hpp>

#include "families/classical.hpp"
#include "perm/perm.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"
#include "support/text.hpp"

namespace libgroup::detail::families {
namespace {

// Collects the moves of a family, once it is known that so many can be stored.
class MoveList {
 public:
  MoveList(std::size_t degree, const Integer& count) : degree_(degree) {
    check_storage(count, degree);
  }

  void add(std::string name, Permutation move) {
    moves_.push_back({std::move(name), std::move(move)});
  }

  Puzzle puzzle(Metric metric = Metric::qtm,
                std::shared_ptr<const puzzle::permutation::PositionNotation> notation =
                    puzzle::permutation::list_notation()) {
    return puzzle::permutation::make_puzzle({.moves = std::move(moves_),
                                             .metric = metric,
                                             .degree = degree_,
                                             .notation = std::move(notation)});
  }

 private:
  std::size_t degree_;
  std::vector<Move> moves_;
};

Puzzle sorting(std::size_t degree, std::vector<Move> moves, Metric metric) {
  MoveList list{degree, moves.size()};
  for (Move& move : moves) list.add(std::move(move.name), std::move(move.permutation));
  return list.puzzle(metric);
}

// For counts near n!: a family with at least n moves is refused before such a count is worked out.
Integer capped_factorial(std::size_t n) {
  check_storage(n, n);
  return factorial(Integer{n});
}

Integer subsets(std::size_t n, std::size_t k) {
  if (k < n) check_storage(n, n);
  Integer count;
  mpz_bin_uiui(count.get_mpz_t(), n, k);
  return count;
}

// Calls `visit` with each set of k of the points 1 to n, in increasing order.
template <class Visit>
void for_each_subset(std::size_t n, std::size_t k, const Visit& visit) {
  if (k > n) return;
  std::vector<Point> points(k);
  std::iota(points.begin(), points.end(), Point{1});
  while (true) {
    visit(points);
    std::size_t i = k;
    while (i > 0 && points[i - 1] == n - k + i) --i;
    if (i == 0) return;
    std::iota(points.begin() + static_cast<std::ptrdiff_t>(i - 1), points.end(), points[i - 1] + 1);
  }
}

// The letter and the two ends, as `t2_5`.
std::string pair_name(char letter, std::size_t i, std::size_t j) {
  return concat(letter, i, '_', j);
}

Permutation swap_of(std::size_t i, std::size_t j) {
  return Permutation::from_cycles({{static_cast<Point>(i), static_cast<Point>(j)}});
}

// (first first+1)(first+2 first+3)..., as far as the point `last`.
Permutation neighbour_swaps(std::size_t first, std::size_t last) {
  Perm perm = identity(last);
  for (std::size_t i = first; i < last; i += 2) std::swap(perm[i - 1], perm[i]);
  return to_permutation(std::move(perm));
}

// The blocks [a, b) and [c, d) change places. Requires 1 <= a < b <= c < d.
Permutation exchange_blocks(Point a, Point b, Point c, Point d) {
  assert(1 <= a && a < b && b <= c && c < d);
  Perm perm = identity(d - 1);
  const auto at = [&](Point point) { return perm.begin() + (point - 1); };
  std::rotate(at(a), at(c), at(d));
  std::rotate(at(a + d - c), at(b + d - c), at(d));
  return to_permutation(std::move(perm));
}

MoveList adjacent_swaps(std::size_t n) {
  MoveList moves{n, n};
  for (std::size_t i = 1; i < n; ++i) moves.add(concat('s', i), swap_of(i, i + 1));
  return moves;
}

// A move for each pair of points i < j.
template <class Make>
MoveList over_pairs(std::size_t n, char letter, const Make& make) {
  MoveList moves{n, Integer{n} * (n - 1) / 2};
  for_each_subset(n, 2, [&](const std::vector<Point>& ends) {
    moves.add(pair_name(letter, ends[0], ends[1]), make(ends[0], ends[1]));
  });
  return moves;
}

void add_matchings(Perm& partial, MoveList& moves) {
  Point first = 0;
  while (first < partial.size() && partial[first] != first) ++first;
  if (first == partial.size()) return moves.add({}, to_permutation(partial));
  for (Point partner = first + 1; partner < partial.size(); ++partner) {
    if (partial[partner] != partner) continue;
    std::swap(partial[first], partial[partner]);
    add_matchings(partial, moves);
    std::swap(partial[first], partial[partner]);
  }
}

}  // namespace

Puzzle stars(std::size_t n) {
  MoveList moves{n, n - 1};
  for (std::size_t i = 2; i <= n; ++i) moves.add(concat('t', i), swap_of(1, i));
  return moves.puzzle();
}

Puzzle coxeter(std::size_t n) { return adjacent_swaps(n).puzzle(); }

Puzzle cyclic_coxeter(std::size_t n) {
  MoveList moves = adjacent_swaps(n);
  moves.add(concat('s', n), swap_of(1, n));
  return moves.puzzle();
}

Puzzle transpositions(std::size_t n) { return over_pairs(n, 't', swap_of).puzzle(); }

Puzzle rapaport_m1(std::size_t n) {
  MoveList moves{n, n - 1};
  for (std::size_t last = 2; last <= n; ++last)
    moves.add(concat('m', last), neighbour_swaps(1 + last % 2, last));
  return moves.puzzle();
}

Puzzle rapaport_m2(std::size_t n) {
  return puzzle::permutation::make_puzzle(
      {.moves = {{"X", swap_of(1, 2)}, {"A", neighbour_swaps(1, n)}, {"B", neighbour_swaps(2, n)}},
       .degree = n});
}

Puzzle lsl(std::size_t n) {
  return sorting(n, {{"L", run_cycle(1, n)}, {"S", run_cycle(2, n)}}, Metric::qtm);
}

Puzzle reversals(std::size_t n) { return over_pairs(n, 'r', reversal).puzzle(); }

Puzzle signed_reversals(std::size_t n) {
  MoveList moves{2 * n, Integer{n} * (n + 1) / 2};
  for (std::size_t i = 1; i <= n; ++i) {
    for (std::size_t j = i; j <= n; ++j) moves.add(pair_name('r', i, j), signed_reversal(i, j, n));
  }
  return moves.puzzle(Metric::qtm, puzzle::permutation::signed_notation(n));
}

Puzzle block_transpositions(std::size_t n) {
  MoveList moves{n, subsets(n + 1, 3)};
  for_each_subset(n + 1, 3, [&](const std::vector<Point>& cut) {
    moves.add({}, exchange_blocks(cut[0], cut[1], cut[1], cut[2]));
  });
  return moves.puzzle();
}

// The blocks may touch, so the last two cuts are chosen one place further on.
Puzzle block_interchanges(std::size_t n) {
  MoveList moves{n, subsets(n + 2, 4)};
  for_each_subset(n + 2, 4, [&](const std::vector<Point>& cut) {
    moves.add({}, exchange_blocks(cut[0], cut[1], cut[2] - 1, cut[3] - 1));
  });
  return moves.puzzle();
}

Puzzle all_cycles(std::size_t n) {
  Integer count = 0;
  Integer arrangements = capped_factorial(n);  // of k of the points
  for (std::size_t k = n; k >= 2; --k) {
    count += arrangements / k;
    arrangements /= n - k + 1;
  }
  MoveList moves{n, count};
  for (std::size_t k = 2; k <= n; ++k) {
    for_each_subset(n, k, [&](std::vector<Point> points) {
      do {
        moves.add({}, Permutation::from_cycles({points}));
      } while (std::next_permutation(points.begin() + 1, points.end()));
    });
  }
  return moves.puzzle();
}

Puzzle derangements(std::size_t n) {
  Integer count = 0;  // by inclusion and exclusion
  Integer term = capped_factorial(n);
  for (std::size_t k = 1; k <= n + 1; ++k) {
    count += term;
    term = -term / k;
  }
  MoveList moves{n, count};
  const Perm home = identity(n);
  for (Perm perm = home; std::next_permutation(perm.begin(), perm.end());) {
    if (std::ranges::equal(perm, home, std::not_equal_to{})) moves.add({}, to_permutation(perm));
  }
  return moves.puzzle();
}

Puzzle matchings(std::size_t n) {
  if (n % 2 != 0)
    throw InputError(concat(n, " points cannot be paired off: expected an even number"));
  const Integer orderings = capped_factorial(n);
  MoveList moves{n, (orderings / capped_factorial(n / 2)) >> (n / 2)};
  Perm partial = identity(n);
  add_matchings(partial, moves);
  return moves.puzzle();
}

Puzzle lx(std::size_t n) {
  return sorting(n, {{"L", run_cycle(1, n).inverse()}, {"X", swap_of(1, 2)}}, Metric::given);
}

Puzzle larx(std::size_t n) {
  return sorting(n, {{"S", run_cycle(2, n)}, {"X", swap_of(1, 2)}}, Metric::given);
}

Puzzle prefix_cycles(std::size_t n) {
  MoveList moves{n, n - 1};
  for (std::size_t j = 2; j <= n; ++j) moves.add(concat('c', j), run_cycle(1, j));
  return moves.puzzle(Metric::given);
}

Puzzle down_cycles(std::size_t n) { return over_pairs(n, 'c', run_cycle).puzzle(Metric::given); }

Puzzle consecutive_cycles(std::size_t n, std::size_t k) {
  MoveList moves{n, n - k + 1};
  for (std::size_t i = 1; i + k - 1 <= n; ++i) moves.add(concat('c', i), run_cycle(i, i + k - 1));
  return moves.puzzle(Metric::given);
}

Puzzle wrapped_cycles(std::size_t n, std::size_t k) {
  MoveList moves{n, n};
  const Permutation shift = run_cycle(1, n);
  Permutation move = run_cycle(1, k);
  for (std::size_t i = 1; i <= n; ++i) {
    moves.add(concat('c', i), move);
    move = shift.inverse() * move * shift;
  }
  return moves.puzzle(Metric::given);
}

Puzzle increasing_cycles(std::size_t n, std::size_t k) {
  MoveList moves{n, subsets(n, k)};
  for_each_subset(n, k, [&](const std::vector<Point>& points) {
    moves.add({}, Permutation::from_cycles({points}));
  });
  return moves.puzzle(Metric::given);
}

}  // namespace libgroup::detail::families
