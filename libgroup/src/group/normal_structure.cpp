// The part of <libgroup/subgroups.hpp> that is about normal subgroups. Random elements make the
// subgroups grow quickly, and tests on the generators then prove that they are done.
#include <algorithm>
#include <optional>
#include <utility>

#include <libgroup/subgroups.hpp>

#include "chain/solvable.hpp"
#include "group/group_data.hpp"

namespace libgroup {
namespace {

std::optional<Permutation> conjugate_outside(const Group& subgroup, const Group& group) {
  for (const Permutation& element : subgroup.generators()) {
    group.data().budget.check_stop();
    for (const Permutation& generator : group.generators()) {
      Permutation image = detail::conjugate(element, generator);
      if (image != element && !subgroup.contains(image)) return image;
    }
  }
  return std::nullopt;
}

template <class Predicate>
std::optional<Permutation> find_commutator(const Group& group, const Predicate& wanted) {
  const std::vector<detail::Perm> generators = group.data().perms();
  for (std::size_t i = 0; i < generators.size(); ++i) {
    group.data().budget.check_stop();
    for (std::size_t j = 0; j < i; ++j) {
      detail::Perm result = detail::commutator(generators[i], generators[j]);
      if (detail::is_identity(result)) continue;
      Permutation candidate = detail::to_permutation(std::move(result));
      if (wanted(candidate)) return candidate;
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_subgroup(const Group& subgroup, const Group& group) {
  return std::ranges::all_of(subgroup.generators(),
                             [&](const Permutation& element) { return group.contains(element); });
}

bool is_normal(const Group& subgroup, const Group& group) {
  return is_subgroup(subgroup, group) && !conjugate_outside(subgroup, group);
}

Group normal_closure(const Group& group, std::vector<Permutation> elements) {
  detail::Random random{group.data().options.seed};
  for (;;) {
    Group closure{elements, group.data().options};
    std::optional<Permutation> missing = conjugate_outside(closure, group);
    if (!missing) return closure;
    for (std::size_t draws = 1 + elements.size() / 2; draws > 0; --draws) {
      const Permutation element = closure.random_element(random);
      Permutation image = detail::conjugate(element, group.random_element(random));
      if (!closure.contains(image)) elements.push_back(std::move(image));
    }
    elements.push_back(std::move(*missing));
  }
}

Group derived_subgroup(const Group& group) {
  constexpr int first_draws = 3;
  detail::Random random{group.data().options.seed};
  std::vector<Permutation> elements;
  for (int i = 0; i < first_draws; ++i) {
    const Permutation first = group.random_element(random);
    Permutation element = detail::commutator(first, group.random_element(random));
    if (!element.is_identity()) elements.push_back(std::move(element));
  }
  for (;;) {
    Group derived = normal_closure(group, std::move(elements));
    const auto missing = find_commutator(
        group, [&](const Permutation& element) { return !derived.contains(element); });
    if (!missing) return derived;
    elements = derived.generators();
    elements.push_back(*missing);
  }
}

std::vector<Group> derived_series(const Group& group) {
  std::vector<Group> series{group};
  for (;;) {
    Group next = derived_subgroup(series.back());
    if (next.order() == series.back().order()) return series;
    series.push_back(std::move(next));
  }
}

bool is_abelian(const Group& group) {
  return !find_commutator(group, [](const Permutation&) { return true; });
}

bool is_solvable(const Group& group) {
  return std::ranges::all_of(group.data().structure.factors(), [&](const detail::Factor& factor) {
    const detail::ProvenChain& chain = factor.quotient;
    return factor.reduction.giants().empty() &&
           (chain.proof() == Proof::solvable ||
            detail::solvable_chain(chain->few_generators(), chain->degree(), group.data().budget));
  });
}

}  // namespace libgroup
