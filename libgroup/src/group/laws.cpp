#include <libgroup/laws.hpp>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "group/block_tower.hpp"
#include "group/equivalent_orbits.hpp"
#include "group/group_data.hpp"
#include "perm/factorisation.hpp"
#include "support/text.hpp"

namespace libgroup {
namespace detail::group {
namespace {

using Test = std::function<bool(const Perm&)>;

// The permutation that an element induces on an orbit that it keeps.
Perm action_on_orbit(const Perm& element, const chain::Orbit& orbit) {
  return std::move(chain::restrict_to({&element, 1}, orbit).front());
}

bool keeps_blocks(const Perm& action, const BlockSystem& system) {
  const Perm on_blocks = std::move(act_on_blocks({&action, 1}, system).front());
  return product(action, system.block_of) == product(system.block_of, on_blocks);
}

struct Pieces {
  chain::Orbit orbit;
  BlockSystem system;  // on positions in the orbit
  std::string name;

  [[nodiscard]] bool is_odd(const Perm& element) const {
    const Perm action = action_on_orbit(element, orbit);
    return !is_even(act_on_blocks({&action, 1}, system).front());
  }
};

// Finds the laws, and the number of permutations that they allow.
class LawFinder {
 public:
  LawFinder(const GroupData& group, const Budget& budget)
      : generators_(group.perms()), random_(group.seed), budget_(budget) {
    for (const OrbitClass& orbits : orbit_classes(generators_)) add_orbit(orbits);
    add_parities();
  }

  std::vector<std::string> statements;
  std::vector<Test> tests;
  Factorisation allowed;  // at least as many as obey the laws

 private:
  void add(std::string statement, Test test) {
    statements.push_back(std::move(statement));
    tests.push_back(std::move(test));
  }

  void add_orbit(const OrbitClass& orbits) {
    const chain::Orbit& orbit = orbits.original;
    const BlockTower tower{chain::restrict_to(generators_, orbit), Effort::quick, random_, budget_};
    const auto local = std::make_shared<const LocalAction>(tower.local_action(0, 1));
    const bool twisted = local->is_abelian() && (tower.height() > 1 || local->size() > 2);
    const std::size_t level = twisted ? 1 : 0;
    const std::size_t count = tower.system(level).count;
    const std::string name = concat("the ", count == 1 ? "piece" : concat(count, " pieces"),
                                    " in the orbit of point ", orbit.front() + 1);
    chain::Orbit sorted = orbit;
    std::ranges::sort(sorted);
    add(concat("the ", orbit.size(), " points in the orbit of point ", orbit.front() + 1,
               " go only to each other"),
        [sorted](const Perm& element) {
          return std::ranges::all_of(sorted, [&](Point point) {
            return std::ranges::binary_search(sorted, element[point]);
          });
        });
    for (const chain::Orbit& copy : orbits.copies) {
      add(concat("the orbit of point ", std::ranges::min(copy) + 1,
                 " moves in step with that of point ", orbit.front() + 1),
          [orbit, copy](const Perm& element) {
            return product(copy, element) == product(action_on_orbit(element, orbit), copy);
          });
    }
    if (twisted) add_twists(orbit, tower, local, name);
    for (std::size_t above = level + 1; above < tower.height(); ++above) {
      const BlockSystem& system = tower.system(above);
      add(concat(name, " keep together in ", system.count, " sets of ", count / system.count),
          [orbit, system](const Perm& element) {
            return keeps_blocks(action_on_orbit(element, orbit), system);
          });
    }
    multiply(allowed, factorise_factorial(count));
    if (count > 1) pieces_.push_back({orbit, tower.system(level), name});
  }

  void add_twists(const chain::Orbit& orbit, const BlockTower& tower,
                  const std::shared_ptr<const LocalAction>& local, const std::string& name) {
    const std::size_t size = local->size();
    add(concat("the orbit of point ", orbit.front() + 1, " makes up ", local->blocks(),
               local->blocks() == 1 ? " rigid piece" : " rigid pieces", " with ", size,
               " orientations"),
        [orbit, local, system = tower.system(1)](const Perm& element) {
          const Perm action = action_on_orbit(element, orbit);
          if (!keeps_blocks(action, system)) return false;
          // A regular abelian group is its own centraliser.
          for (std::size_t block = 0; block < local->blocks(); ++block) {
            const Perm twist = local->on_block(action, block);
            const auto commutes = [&](const Perm& other) {
              return is_identity(commutator(twist, other));
            };
            if (!std::ranges::all_of(local->local_group(), commutes)) return false;
          }
          return true;
        });
    std::vector<Perm> totals;
    for (const Perm& generator : tower.generators(0))
      totals.push_back(local->total_twist(generator));
    const chain::Orbit sums = chain::orbits(totals, std::array{Point{0}}, size).front();
    multiply(allowed, factorise(size), local->blocks() - 1);
    multiply(allowed, factorise(sums.size()));
    if (sums.size() == size) return;
    add(sums.size() == 1 ? concat("the twists of ", name, " sum to zero")
                         : concat("the twists of ", name, " sum to one of only ", sums.size(),
                                  " of the ", size, " values"),
        [orbit, local, sums](const Perm& element) {
          const Point sum = local->total_twist(action_on_orbit(element, orbit))[0];
          return std::ranges::find(sums, sum) != sums.end();
        });
  }

  // Gaussian elimination over F2: an orbit whose signs are a sum of earlier ones gives a law.
  void add_parities() {
    using Row = std::vector<bool>;  // the signs under each generator, then the orbits summed
    const std::size_t signs = generators_.size();
    std::vector<std::pair<std::size_t, Row>> basis;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      Row row(signs + pieces_.size());
      for (std::size_t g = 0; g < signs; ++g) row[g] = pieces_[i].is_odd(generators_[g]);
      row[signs + i] = true;
      for (const auto& [pivot, other] : basis) {
        if (!row[pivot]) continue;
        for (std::size_t k = 0; k < row.size(); ++k) row[k] = row[k] != other[k];
      }
      const auto pivot =
          static_cast<std::size_t>(std::find(row.begin(), row.end(), true) - row.begin());
      if (pivot < signs) {
        basis.emplace_back(pivot, std::move(row));
        continue;
      }
      std::vector<Pieces> tied;
      for (std::size_t k = 0; k <= i; ++k) {
        if (row[signs + k]) tied.push_back(pieces_[k]);
      }
      add_parity(tied);
    }
  }

  void add_parity(const std::vector<Pieces>& tied) {
    std::string names = tied.front().name;
    for (std::size_t i = 1; i < tied.size(); ++i) {
      names += (i + 1 == tied.size() ? " and " : ", ") + tied[i].name;
    }
    add(tied.size() == 1   ? "the permutation of " + names + " is even"
        : tied.size() == 2 ? "the permutations of " + names + " have the same parity"
                           : "of the permutations of " + names + ", an even number are odd",
        [tied](const Perm& element) {
          return std::ranges::count_if(tied, [&](const Pieces& p) { return p.is_odd(element); }) %
                     2 ==
                 0;
        });
    divide(allowed, {{2, 1}});
  }

  std::vector<Perm> generators_;
  Random random_;
  const Budget& budget_;
  std::vector<Pieces> pieces_;
};

}  // namespace
}  // namespace detail::group

Laws::Laws(const Group& group) : moved_(group.degree()) {
  const detail::group::GroupCall call{group};
  detail::group::LawFinder finder{group.data(), call.budget()};
  statements_ = std::move(finder.statements);
  tests_ = std::move(finder.tests);
  complete_ = finder.allowed == group.factorisation();
  for (const detail::group::Factor& factor : group.data().structure.factors()) {
    for (const Point point : factor.points) moved_[point] = true;
  }
}

std::optional<std::string> Laws::broken_by(const Permutation& permutation) const {
  for (Point point = 1; point <= permutation.degree(); ++point) {
    if (permutation(point) != point && (point > moved_.size() || !moved_[point - 1])) {
      return detail::concat("point ", point, " never moves");
    }
  }
  const detail::Perm element = detail::to_perm(permutation, moved_.size());
  for (std::size_t i = 0; i < tests_.size(); ++i) {
    if (!tests_[i](element)) return statements_[i];
  }
  return std::nullopt;
}

}  // namespace libgroup
