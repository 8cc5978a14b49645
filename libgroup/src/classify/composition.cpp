#include "classify/composition.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <stdexcept>
#include <utility>

#include <libgroup/actions.hpp>
#include <libgroup/error.hpp>
#include <libgroup/subgroups.hpp>

#include "chain/descent.hpp"
#include "classify/simple_groups.hpp"
#include "classify/sylow.hpp"
#include "group/block_forest.hpp"
#include "group/normal_structure.hpp"
#include "group/twisted_giant.hpp"
#include "perm/factorisation.hpp"
#include "support/text.hpp"

namespace libgroup::detail::classify {
namespace {

// Whether the degree allows a perfect primitive group whose socle has five or more factors.
bool is_high_power(std::size_t degree) {
  for (std::uint64_t exponent = 4; exponent <= 10; ++exponent) {
    Integer root;
    if (mpz_root(root.get_mpz_t(), Integer{degree}.get_mpz_t(), exponent) != 0 &&
        root >= (exponent == 4 ? 60 : 5))
      return true;
  }
  return false;
}

// The children of each block, and the top of each tower, before any set that lies below them.
std::vector<chain::Orbit> sibling_sets(const group::BlockForest& forest) {
  std::vector<chain::Orbit> sets;
  for (auto layer = forest.layers.rbegin(); layer != forest.layers.rend(); ++layer) {
    const std::size_t first = sets.size();
    sets.resize(first + std::max<std::size_t>(layer->parents, 1));
    for (const Point member : layer->members)
      sets[first + (layer->parents == 0 ? 0 : forest.parent[member] - layer->first_parent)]
          .push_back(member);
  }
  return sets;
}

// Factors count `sign` times, so -1 takes them away, as those of a subgroup from a group's for
// their quotient.
class FactorTally {
 public:
  explicit FactorTally(group::GroupCall& call)
      : call_(call), random_(call.random()), budget_(call.budget()) {}

  void add(const group::Structure& group, int sign) {
    if (const group::TwistedGiant* const giant = group.twisted_giant()) {
      add_alternating(giant->blocks(), sign);
      add(giant->local(), sign * static_cast<int>(giant->blocks() - 1));
      return add(giant->totals(), sign);
    }
    for (const group::Factor& factor : group.factors()) {
      for (const group::OrbitClass& giant : factor.reduction.giants())
        add_alternating(giant.original.size(), sign);
      add(factor.borrowed_quotient(), sign);
    }
  }

  [[nodiscard]] std::vector<CompositionFactor> list() const {
    std::vector<CompositionFactor> result;
    for (const auto& [factor, count] : counts_) {
      if (count < 0) throw std::logic_error("a composition factor is missing");
      if (count > 0)
        result.push_back({factor.second, factor.first, static_cast<std::uint64_t>(count)});
    }
    return result;
  }

 private:
  void add_primes(const Factorisation& order, int sign) {
    for (const auto& [prime, exponent] : order)
      counts_[{prime, concat("C", prime)}] += sign * static_cast<std::int64_t>(exponent);
  }

  void add_alternating(std::size_t degree, int sign) {
    counts_[{factorial(Integer{degree}) / 2, concat("Alt(", degree, ")")}] += sign;
  }

  // A simple group's order has three primes (Burnside), and 4 divides it (Feit and Thompson).
  bool add_if_solvable(const Factorisation& order, int sign) {
    const bool solvable = order.size() < 3 || !order.contains(2) || order.at(2) < 2;
    if (solvable) add_primes(order, sign);
    return solvable;
  }

  void add(const chain::SharedChain& group, int sign) {
    budget_.check_stop();
    if (add_if_solvable(group->factorisation(), sign)) return;
    const group::BlockForest forest{group->few_generators(), group->degree(), group::Effort::exact,
                                    random_, budget_};
    if (forest.layers.size() == 1)
      return add_primitive(group, forest.layers.front().members.size(), sign);
    const std::vector<chain::Orbit> sets = sibling_sets(forest);
    std::vector<std::size_t> ends;
    const chain::SharedChain chain =
        descend(forest.extend(sampler_of(group)), random_, budget_, [&](chain::Descent& descent) {
          ends.assign(1, 0);
          for (const chain::Orbit& set : sets) {
            for (const Point vertex : set) descent.fix(vertex);
            ends.push_back(descent.chain().length());
          }
        });
    for (std::size_t i = 0; i < sets.size(); ++i) {
      Factorisation order;
      for (std::size_t level = ends[i]; level < ends[i + 1]; ++level)
        multiply(order, factorise(chain->level(level).size()));
      if (!add_if_solvable(order, sign))
        add(chain_of(section(chain, ends[i], ends[i + 1], sets[i]), random_, budget_), sign);
    }
  }

  Group as_group(const chain::Chain& chain, std::size_t from) {
    return call_.generate(to_permutations(chain.few_generators(from)), chain.order(from));
  }

  void add_primitive(const chain::SharedChain& chain, std::size_t degree, int sign) {
    if (is_giant_order(chain->order(), degree)) {
      if (chain->order() == factorial(Integer{degree})) add_primes({{2, 1}}, sign);
      return add_alternating(degree, sign);
    }
    const Group whole = as_group(*chain, 0);
    const Group derived = derived_of(whole, call_);
    if (derived.order() != whole.order()) {
      Factorisation index = whole.factorisation();
      divide(index, derived.factorisation());
      add_primes(index, sign);
      return add(derived.data().structure, sign);
    }
    const Factorisation primes = factorise(degree);
    // Only T x T has that order, and a point's stabiliser in it is T.
    if (whole.order() == Integer{degree} * degree && simple_name(primes))
      return add(as_group(*chain, 1).data().structure, 2 * sign);
    const bool affine = may_be_affine(*chain, primes);
    if (!affine && !is_high_power(degree)) return add_simple(chain, sign);

    // A normal subgroup N is transitive, so G/N is the quotient of the two stabilisers of a point.
    const Group normal = proper_normal_subgroup(whole, degree, affine);
    add(normal.data().structure, sign);
    add(as_group(*chain, 1).data().structure, sign);
    const StabiliserChain its_chain = normal.chain({chain->level(0).base() + 1});
    add(call_.generate(its_chain.strong_generators(1), its_chain.order(1)).data().structure, -sign);
  }

  // No simple group passes this, by Guralnick's list of those whose degree is a prime's power
  // (1983).
  bool may_be_affine(const chain::Chain& chain, const Factorisation& degree) {
    if (degree.size() != 1) return false;
    const auto [prime, dimension] = *degree.begin();
    Integer linear = 1;
    for (std::uint64_t i = 0; i < dimension; ++i) linear *= value(degree) - raise(prime, i);
    if (linear % chain.order(1) != 0) return false;
    const Group stabiliser = as_group(chain, 1);
    return derived_of(stabiliser, call_).order() == stabiliser.order();
  }

  // The translation from a to b commutes with their stabiliser, whose centraliser is small if they
  // have few images. Its powers of prime order are told by commuting with their conjugates.
  std::optional<Group> translations(const Group& group, std::size_t degree) {
    const Group whole = call_.bound(group);
    const Point a = orbits(whole).front().front();
    const Point b =
        std::ranges::min(orbits(pointwise_stabiliser(whole, {a})), {}, &Points::size).front();
    const Group commuting = centraliser(whole, pointwise_stabiliser(whole, {a, b}));
    const std::uint64_t prime = factorise(degree).begin()->first;
    const Permutation first = group.random_element(random_);
    const Permutation second = group.random_element(random_);
    for (auto tries = static_cast<int>(4000 + 40 * std::sqrt(degree)); tries > 0; --tries) {
      budget_.check_stop();
      const Perm element = commuting.data().structure.random_element(random_);
      const Integer its_order = order(element);
      if (its_order % prime != 0) continue;
      const Permutation candidate = to_permutation(power(element, Integer{its_order / prime}));
      const auto commutes = [&](const Permutation& by) {
        return commutator(candidate, conjugate(candidate, by)).is_identity();
      };
      if (!commutes(first) || !commutes(second)) continue;
      Group closure = closure_under(group, {candidate}, call_);
      if (closure.order() != group.order()) return closure;
    }
    return std::nullopt;
  }

  // In other groups than affine ones, powers of random elements fall into the socle often enough.
  Group proper_normal_subgroup(const Group& group, std::size_t degree, bool affine) {
    if (auto found = affine ? translations(group, degree) : std::nullopt) return *found;
    for (int tries = 0; tries < 4000; ++tries) {
      budget_.check_stop();
      const Perm element = group.data().structure.random_element(random_);
      const Integer its_order = order(element);
      for (const auto& [prime, exponent] : group.factorisation()) {
        if (its_order % prime != 0) continue;
        Group closure = closure_under(
            group, {to_permutation(power(element, Integer{its_order / prime}))}, call_);
        if (closure.order() != group.order()) return closure;
      }
    }
    throw LimitError(concat("a primitive group of degree ", degree, " and order ",
                            format_count(group.order()), " could not be proven simple"));
  }

  void add_simple(const chain::SharedChain& chain, int sign) {
    const std::optional<SimpleName> known = simple_name(chain->factorisation());
    if (!known) throw std::logic_error("a simple group is not on the list");
    const bool is_twin = !known->twin.empty() && central_class_size(chain, known->prime, random_,
                                                                    budget_) != known->class_size;
    counts_[{chain->order(), is_twin ? known->twin : known->name}] += sign;
  }

  group::GroupCall& call_;
  Random& random_;
  const Budget& budget_;
  std::map<std::pair<Integer, std::string>, std::int64_t> counts_;
};

}  // namespace

std::vector<CompositionFactor> find_factors(const Group& group, group::GroupCall& call) {
  FactorTally tally{call};
  tally.add(group.data().structure, 1);
  return tally.list();
}

}  // namespace libgroup::detail::classify

namespace libgroup {

std::vector<CompositionFactor> composition_factors(const Group& group) {
  detail::group::GroupCall call{group};
  return detail::classify::find_factors(group, call);
}

}  // namespace libgroup
