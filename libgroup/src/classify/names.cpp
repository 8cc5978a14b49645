// Names for groups. Each rule is a theorem, so a name is proven. Some rules look for witnesses at
// random, so a group may go without a name that it has.
#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include <libgroup/structure.hpp>
#include <libgroup/subgroups.hpp>

#include "classify/composition.hpp"
#include "classify/sylow.hpp"
#include "group/normal_structure.hpp"
#include "perm/factorisation.hpp"
#include "support/text.hpp"

namespace libgroup::detail::classify {
namespace {

using Factors = std::vector<CompositionFactor>;

bool is_cyclic_factor(const CompositionFactor& factor) {
  return factor.name[0] == 'C' && is_digit(factor.name[1]);
}

Permutation raised(const Permutation& element, const Integer& exponent) {
  return to_permutation(power(PermutationAccess::images(element), exponent));
}

std::size_t count_of_order(const Group& group, int order) {
  return static_cast<std::size_t>(std::ranges::count(group.elements(), order, &Permutation::order));
}

// Collects the direct factors of a group.
class Namer {
 public:
  explicit Namer(group::GroupCall& call) : call_(call) {}

  bool add(const Group& group, const Factors& factors) {
    if (group.data().structure.twisted_giant() != nullptr) return false;
    const Group whole = with_few_generators(group, call_);
    if (commute(whole, call_)) {
      add_abelian(whole);
      return true;
    }
    if (whole.data().structure.factors().size() > 1)
      return std::ranges::all_of(call_.direct_factors(whole),
                                 [&](const Group& part) { return add(part); });
    std::uint64_t others = 0;
    for (const CompositionFactor& factor : factors)
      others += is_cyclic_factor(factor) ? 0 : factor.count;
    if (others > 1 || (others == 0 && !may_be_short(whole))) return false;
    std::string name = others == 0 ? solvable_name(whole) : almost_simple_name(whole, factors);
    if (name.empty()) {
      if (const std::optional<Group> rest = split_off_cyclic(whole)) return add(*rest);
      if (others == 0) name = metacyclic_name(whole);
    }
    if (name.empty()) return false;
    names_.emplace(whole.order(), name);
    return true;
  }

  // The abelian part comes first, by its invariant factors.
  [[nodiscard]] std::string text() {
    std::vector<Integer> invariants;
    for (auto& [prime, powers] : cyclic_) {
      std::ranges::sort(powers, std::greater{});
      invariants.resize(std::max(invariants.size(), powers.size()), 1);
      for (std::size_t i = 0; i < powers.size(); ++i) invariants[i] *= powers[i];
    }
    std::string result;
    for (const Integer& order : invariants) result += concat(" x C", order);
    const bool is_product = invariants.size() + names_.size() > 1;
    for (const auto& [order, name] : names_)
      result +=
          is_product && name.find(':') != std::string::npos ? " x (" + name + ')' : " x " + name;
    return result.empty() ? "1" : result.substr(3);
  }

 private:
  bool add(const Group& group) { return add(group, find_factors(group, call_)); }

  Permutation draw(const Group& group) { return group.random_element(call_.random()); }

  // Taking p-th powers divides the order by p for each cyclic factor that is left.
  void add_abelian(const Group& group) {
    for (const auto& [prime, exponent] : group.factorisation()) {
      std::vector<Integer> powers;
      std::vector<Permutation> generators = group.generators();
      for (std::uint64_t left = exponent; left > 0;) {
        for (Permutation& generator : generators) generator = raised(generator, prime);
        const Factorisation order =
            left == 1 ? Factorisation{} : call_.generate(generators).factorisation();
        const std::uint64_t next = order.contains(prime) ? order.at(prime) : 0;
        powers.resize(std::max(powers.size(), left - next), 1);
        for (std::size_t i = 0; i < left - next; ++i) powers[i] *= prime;
        left = next;
      }
      cyclic_[prime].insert(cyclic_[prime].end(), powers.begin(), powers.end());
    }
  }

  // No solvable group here has a derived series of more than three steps.
  bool may_be_short(const Group& group) {
    std::vector<Permutation> elements(8);
    for (Permutation& element : elements) element = draw(group);
    for (std::size_t half = 4; half > 0; half /= 2) {
      for (std::size_t i = 0; i < half; ++i)
        elements[i] = commutator(elements[i], elements[half + i]);
    }
    return elements.front().is_identity();
  }

  std::string solvable_name(const Group& group) {
    const Integer& order = group.order();
    if (order == 6) return "S3";
    if (order == 8 && count_of_order(group, 2) == 1) return "Q8";
    if (order <= 24 && order % 12 == 0 && count_of_order(group, 3) == 8) {
      const std::size_t involutions = count_of_order(group, 2);
      if (involutions != 7) return order == 12 ? "A4" : involutions == 1 ? "SL(2,3)" : "S4";
    }
    // Two involutions generate a dihedral group of twice the order of their product.
    for (int tries = 0; tries < 400 && order % 2 == 0 && order <= Integer{max_degree} * max_degree;
         ++tries) {
      call_.budget().check_stop();
      const Permutation turn = draw(group);
      if (2 * turn.order() != order) continue;
      const auto flips = [&](const Permutation& g) {
        return (g * g).is_identity() && conjugate(turn, g) == turn.inverse();
      };
      return std::ranges::any_of(group.generators(), flips) ? concat("D", order) : "";
    }
    return {};
  }

  // An element whose order is the index of G', and is prime to its order, generates a complement.
  std::string metacyclic_name(const Group& group) {
    const Group derived = derived_of(group, call_);
    const Integer index = group.order() / derived.order();
    const auto has_order = [&](const Group& part, const Integer& order) {
      for (int tries = 0; tries < 100; ++tries) {
        if (draw(part).order() % order == 0) return true;
      }
      return false;
    };
    if (gcd(index, derived.order()) != 1 || !has_order(derived, derived.order()) ||
        !has_order(group, index))
      return {};
    return concat("C", derived.order(), " : C", index);
  }

  std::string almost_simple_name(const Group& group, const Factors& factors) {
    const auto& [simple, order, count] = *std::ranges::find_if_not(factors, is_cyclic_factor);
    if (order == group.order()) return simple;
    if (2 * order != group.order()) return {};
    const bool alternating = simple.starts_with("Alt");
    std::string symmetric = "Sym" + simple.substr(3);
    if (group.data().structure.factors().front().is_lone_giant()) return symmetric;
    const std::string field = simple == "Alt(5)"             ? "5)"
                              : simple == "Alt(6)"           ? "9)"
                              : simple.starts_with("PSL(2,") ? simple.substr(6)
                                                             : "";
    if (derived_of(group, call_).order() == group.order())
      return field.empty() ? "2." + simple : "SL(2," + field;
    if (centre(call_.bound(group)).order() != 1) return {};
    if (simple == "Alt(6)")
      return count_of_order(group, 6) > 0    ? symmetric
             : count_of_order(group, 10) > 0 ? "PGL(2,9)"
                                             : "M10";
    if (alternating) return symmetric;
    return !field.empty() && is_prime(std::stoull(field)) ? "PGL(2," + field : "";
  }

  // Looks for a central element z and a subgroup that holds G', meets <z> trivially, and with it
  // generates the group. Collects <z>, and returns that subgroup.
  std::optional<Group> split_off_cyclic(const Group& group) {
    constexpr int tries = 12;
    const Group middle = centre(call_.bound(group));
    if (middle.order() == 1) return std::nullopt;
    const Group derived = derived_of(group, call_);
    for (int i = 0; i < tries; ++i) {
      const auto& primes = middle.factorisation();
      const std::uint64_t prime =
          std::next(primes.begin(),
                    static_cast<std::ptrdiff_t>(below(call_.random(), primes.size())))
              ->first;
      Permutation central = draw(middle);
      central = raised(central, central.order() / prime_part(central.order(), prime));
      if (central.is_identity()) continue;
      const Permutation least = raised(central, central.order() / prime);
      std::optional<Group> rest;
      if (!derived.contains(least)) rest = derived;
      for (std::size_t j = 0; rest && j < group.generators().size(); ++j)
        rest = extension_avoiding(*rest, group.generators()[j], central, least);
      if (!rest) continue;
      cyclic_[prime].push_back(central.order());
      return rest;
    }
    return std::nullopt;
  }

  std::optional<Group> extension_avoiding(const Group& subgroup, Permutation element,
                                          const Permutation& central, const Permutation& avoided) {
    constexpr int most_powers = 64;
    element = element * raised(central, call_.random()());
    for (int i = 0; i < most_powers && i < central.order(); ++i, element = element * central) {
      std::vector<Permutation> generators = subgroup.generators();
      generators.push_back(element);
      Group larger = call_.generate(std::move(generators));
      if (!larger.contains(avoided)) return larger;
    }
    return std::nullopt;
  }

  group::GroupCall& call_;
  std::map<std::uint64_t, std::vector<Integer>> cyclic_;  // by prime
  std::multimap<Integer, std::string> names_;             // by order
};

}  // namespace
}  // namespace libgroup::detail::classify

namespace libgroup {

Description describe(const Group& group) {
  detail::group::GroupCall call{group};
  Description result{std::nullopt, detail::classify::find_factors(group, call)};
  detail::classify::Namer namer{call};
  if (namer.add(group, result.composition_factors)) result.name = namer.text();
  return result;
}

// It is just if the generators' parts for each prime generate a group of that prime's order alone,
// and commute with all other parts.
bool is_nilpotent(const Group& group) {
  if (group.factorisation().size() < 2) return true;
  if (group.data().structure.twisted_giant() != nullptr) return false;
  detail::group::GroupCall call{group};
  const std::vector<Permutation> generators = with_few_generators(group, call).generators();
  std::vector<std::vector<Permutation>> by_prime;
  for (const auto& [prime, exponent] : group.factorisation()) {
    call.budget().check_stop();
    std::vector<Permutation> parts;
    for (const Permutation& generator : generators) {
      const Integer order = generator.order();
      if (order % prime == 0)
        parts.push_back(detail::classify::raised(
            generator, order / detail::classify::prime_part(order, prime)));
    }
    if (parts.empty()) return false;
    for (const std::vector<Permutation>& others : by_prime) {
      for (const Permutation& other : others) {
        if (std::ranges::any_of(
                parts, [&](const Permutation& part) { return part * other != other * part; }))
          return false;
      }
    }
    by_prime.push_back(std::move(parts));
  }
  return std::ranges::all_of(by_prime, [&](const std::vector<Permutation>& parts) {
    return call.generate(parts).factorisation().size() == 1;
  });
}

}  // namespace libgroup
