#include "classify/classes.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <tuple>
#include <unordered_map>
#include <utility>

#include <libgroup/error.hpp>

#include "backtrack/search.hpp"
#include "perm/factorisation.hpp"
#include "support/text.hpp"

namespace libgroup::detail::classify {
namespace {

void check_classes(const Integer& at_least, std::size_t degree, const Budget& budget) {
  constexpr std::size_t most_classes = std::size_t{1} << 22;
  const std::string what = concat("a list of at least ", format_count(at_least), " classes");
  if (at_least > most_classes)
    throw LimitError(concat(what, " is over the limit of ", most_classes));
  budget.require(at_least * (degree + 32) * 4 * sizeof(Point), what);
}

// Exact up to a number that has far too many.
Integer count_partitions(std::size_t number) {
  std::vector<Integer> ways(std::min<std::size_t>(number, 200) + 1);
  ways[0] = 1;
  for (std::size_t part = 1; part < ways.size(); ++part) {
    for (std::size_t sum = part; sum < ways.size(); ++sum) ways[sum] += ways[sum - part];
  }
  return ways.back();
}

std::vector<ConjugacyClass> classes_of_giant(const group::Factor& factor, std::size_t degree,
                                             const Budget& budget) {
  const std::size_t size = factor.reduction.giants().front().original.size();
  const bool alternating = factor.quotient->order() == 1;
  const Integer all = factorial(Integer{size});
  std::vector<ConjugacyClass> result;
  const auto add = [&](const Perm& cycles, const Integer& count) {
    Perm element = identity(degree);
    factor.place({sign(cycles), {cycles}}, element);
    result.push_back({to_permutation(std::move(element)), count});
  };
  Perm cycles = identity(size);
  Perm swap = cycles;
  std::swap(swap[0], swap[1]);
  // A class splits in Alt(n) if its cycles have distinct odd lengths.
  const auto extend = [&](const auto& self, std::size_t first, std::size_t last_length,
                          std::size_t repeats, const Integer& centraliser, bool splits) -> void {
    budget.check_stop();
    if (first == size && !(alternating && !is_even(cycles))) {
      add(cycles, all / centraliser / (splits ? 2 : 1));
      if (splits) add(conjugate(cycles, swap), result.back().size);
    }
    for (std::size_t length = 1; length <= std::min(last_length, size - first); ++length) {
      for (std::size_t i = 0; i < length; ++i)
        cycles[first + i] = static_cast<Point>(first + (i + 1) % length);
      const std::size_t count = length == last_length ? repeats + 1 : 1;
      self(self, first + length, length, count, centraliser * length * count,
           splits && count == 1 && length % 2 == 1);
    }
  };
  extend(extend, 0, size, 0, 1, alternating);
  return result;
}

class ClassWalk {
 public:
  ClassWalk(const group::Structure& group, Random& random, const Budget& budget)
      : group_(group),
        random_(random),
        budget_(budget),
        ambient_({&group}, group.degree(), random, budget) {}

  std::vector<ConjugacyClass> run() {
    Perm element = identity(group_.degree());
    while (found_ < group_.order()) {
      budget_.report([&] {
        return concat(classes_.size(), " classes, with ", Integer{100 * found_ / group_.order()},
                      "% of the elements");
      });
      if (is_new(element)) {
        add_classes(families_.emplace_back(Family{element}));
      }
      element = next_candidate();
    }
    if (found_ != group_.order()) throw std::logic_error("classes contradict a proven order");
    return std::move(classes_);
  }

 private:
  // The classes of the elements that generate conjugates of one cyclic group.
  struct Family {
    Perm representative;
    std::unique_ptr<backtrack::PartitionSearch> search{};  // kept while there is room
    std::optional<chain::Sampler> centraliser{};
  };

  // An element is in this class if that power of it is conjugate to the family's representative.
  struct Member {
    Family* family;
    std::int64_t exponent;
  };

  [[nodiscard]] backtrack::Digraph digraph(const Perm& element) const {
    return ambient_.digraph({.perms = {element}});
  }

  backtrack::PartitionSearch& search_for(Family& family) {
    if (family.search) return *family.search;
    const std::size_t room = std::min<std::size_t>(budget_.memory() / 4, std::size_t{1} << 30);
    for (; bytes_ > room; kept_.pop_front()) {
      bytes_ -= kept_.front().second;
      kept_.front().first->search.reset();
      kept_.front().first->centraliser.reset();
    }
    family.search = std::make_unique<backtrack::PartitionSearch>(
        ambient_, digraph(family.representative), random_, budget_);
    family.centraliser = family.search->sampler();
    bytes_ += kept_.emplace_back(&family, 3 * family.search->bytes() + 4096).second;
    return *family.search;
  }

  bool is_new(const Perm& element) {
    const backtrack::Digraph own = digraph(element);
    return std::ranges::none_of(by_shape_[own.shape], [&](const Member& member) {
      return search_for(*member.family)
          .transporter(member.exponent == 1 ? own : digraph(power(element, member.exponent)))
          .has_value();
    });
  }

  // The centralisers take turns, and a new one comes first. The group is one of them.
  Perm next_candidate() {
    if (!powers_.empty()) {
      Perm element = std::move(powers_.back());
      powers_.pop_back();
      return element;
    }
    Family& family = *turns_.front();
    turns_.pop_front();
    turns_.push_back(&family);
    search_for(family);
    return family.centraliser.value().draw(random_);
  }

  // One for each coset of the exponents that keep the representative in its class.
  void add_classes(Family& family) {
    const Perm& element = family.representative;
    if (order(element) > max_degree)
      throw LimitError(concat("classes of elements of order ", order(element),
                              " are over the limit of ", max_degree));
    const std::int64_t modulus = order(element).get_si();
    backtrack::PartitionSearch& search = search_for(family);
    const Integer size = group_.order() / family.centraliser.value().order;
    std::vector<std::int64_t> keeping{1};
    std::vector<bool> tried(static_cast<std::size_t>(modulus));
    const auto mark_coset = [&](std::int64_t exponent) {
      for (const std::int64_t other : keeping)
        tried[static_cast<std::size_t>(exponent * other % modulus)] = true;
    };
    const auto is_open = [&](std::int64_t exponent) {
      return !tried[static_cast<std::size_t>(exponent % modulus)] &&
             std::gcd(exponent, modulus) == 1;
    };
    for (std::int64_t exponent = 2; exponent < modulus; ++exponent) {
      if (!is_open(exponent)) continue;
      if (search.transporter(digraph(power(element, exponent)))) {
        const std::vector<std::int64_t> before = keeping;
        for (std::int64_t step = exponent; std::ranges::count(before, step) == 0;
             step = step * exponent % modulus) {
          for (const std::int64_t other : before) keeping.push_back(step * other % modulus);
        }
      }
      mark_coset(exponent);
    }
    tried.assign(tried.size(), false);
    for (std::int64_t exponent = 1; exponent <= modulus; ++exponent) {
      if (!is_open(exponent)) continue;
      mark_coset(exponent);
      Perm member = power(element, exponent);
      Integer back = 1;
      if (exponent > 1)
        mpz_invert(back.get_mpz_t(), Integer{exponent}.get_mpz_t(), Integer{modulus}.get_mpz_t());
      by_shape_[digraph(member).shape].push_back({&family, back.get_si()});
      classes_.push_back({to_permutation(std::move(member)), size});
      found_ += size;
    }
    check_classes(classes_.size(), group_.degree(), budget_);
    if (size * modulus != group_.order() || turns_.empty()) turns_.push_front(&family);
    for (const auto& [prime, exponent] : factorise(static_cast<std::uint64_t>(modulus)))
      powers_.push_back(power(element, static_cast<std::int64_t>(prime)));
  }

  const group::Structure& group_;
  Random& random_;
  const Budget& budget_;
  backtrack::Ambient ambient_;
  std::deque<Family> families_;
  std::unordered_map<backtrack::Colour, std::vector<Member>> by_shape_;
  std::deque<std::pair<Family*, std::size_t>> kept_;  // those with a search, and its bytes
  std::size_t bytes_ = 0;
  std::deque<Family*> turns_;  // without those whose centraliser has nothing but their powers
  std::vector<Perm> powers_;   // of new elements, which are visited first
  std::vector<ConjugacyClass> classes_;
  Integer found_;
};

}  // namespace

std::vector<ConjugacyClass> classes_of_factor(const Group& group, group::GroupCall& call) {
  const group::Factor& factor = group.data().structure.factors().front();
  Integer at_least = 1;
  for (const group::OrbitClass& giant : factor.reduction.giants())
    at_least *= count_partitions(giant.original.size()) / 2;
  check_classes(at_least, group.degree(), call.budget());
  if (factor.is_lone_giant()) return classes_of_giant(factor, group.degree(), call.budget());
  return ClassWalk{group.data().structure, call.random(), call.budget()}.run();
}

}  // namespace libgroup::detail::classify

namespace libgroup {

std::vector<ConjugacyClass> conjugacy_classes(const Group& group) {
  detail::group::GroupCall call{group};
  std::vector<std::vector<ConjugacyClass>> by_factor;
  Integer count = 1;
  for (const Group& factor : call.direct_factors(group)) {
    count *= by_factor.emplace_back(detail::classify::classes_of_factor(factor, call)).size();
    detail::classify::check_classes(count, group.degree(), call.budget());
  }
  std::vector<std::tuple<Integer, Integer, Permutation>> products{{1, 1, {}}};
  for (const std::vector<ConjugacyClass>& classes : by_factor) {
    call.budget().check_stop();
    for (const auto& [order, size, element] : std::exchange(products, {})) {
      for (const auto& [representative, own_size] : classes)
        products.emplace_back(lcm(order, representative.order()), size * own_size,
                              element * representative);
    }
  }
  std::ranges::sort(products);
  std::vector<ConjugacyClass> result;
  result.reserve(products.size());
  for (auto& [order, size, element] : products)
    result.push_back({std::move(element), std::move(size)});
  return result;
}

}  // namespace libgroup
