// The part of <libgroup/subgroups.hpp> that is about normal subgroups. Random elements make the
// subgroups grow quickly, and tests on the generators then prove that they are done.
#include "group/normal_structure.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <libgroup/subgroups.hpp>

#include "chain/solvable.hpp"

namespace libgroup::detail::group {
namespace {

template <class Predicate>
std::optional<Permutation> find_commutator(const Group& group, const GroupCall& call,
                                           const Predicate& wanted) {
  const std::vector<Perm> generators = group.data().perms();
  for (std::size_t i = 0; i < generators.size(); ++i) {
    call.budget().check_stop();
    for (std::size_t j = 0; j < i; ++j) {
      Perm result = commutator(generators[i], generators[j]);
      if (is_identity(result)) continue;
      Permutation candidate = to_permutation(std::move(result));
      if (wanted(candidate)) return candidate;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Permutation> conjugate_outside(const Group& subgroup, const Group& group,
                                             const GroupCall& call) {
  for (const Permutation& element : subgroup.generators()) {
    call.budget().check_stop();
    for (const Permutation& generator : group.generators()) {
      Permutation image = conjugate(element, generator);
      if (image != element && !subgroup.contains(image)) return image;
    }
  }
  return std::nullopt;
}

Group with_few_generators(const Group& group, GroupCall& call) {
  std::vector<Permutation> elements;
  for (std::size_t count = 6; 4 * count < group.generators().size(); count *= 2) {
    while (elements.size() < count) elements.push_back(group.random_element(call.random()));
    // A lower bound that meets the order proves it, and one that does not is not worth a proof.
    if (probable_order(to_perms(elements), 0, call.random(), call.budget()) ==
        group.factorisation())
      return call.generate(std::move(elements), group.order());
  }
  return group;
}

Group closure_under(const Group& group, std::vector<Permutation> elements, GroupCall& call) {
  const bool inside =
      std::ranges::all_of(elements, [&](const auto& each) { return group.contains(each); });
  for (;;) {
    Group closure = call.generate(elements, inside ? group.order() : Integer{0});
    if (inside && closure.order() == group.order()) return closure;
    std::optional<Permutation> missing = conjugate_outside(closure, group, call);
    if (!missing) return closure;
    for (std::size_t draws = 2 + elements.size() / 2; draws > 0; --draws) {
      const Permutation element = closure.random_element(call.random());
      Permutation image = conjugate(element, group.random_element(call.random()));
      if (!closure.contains(image)) elements.push_back(std::move(image));
    }
    elements.push_back(std::move(*missing));
  }
}

Group derived_of(const Group& group, GroupCall& call) {
  constexpr int first_draws = 3;
  std::vector<Permutation> elements;
  for (int i = 0; i < first_draws; ++i) {
    const Permutation first = group.random_element(call.random());
    Permutation element = commutator(first, group.random_element(call.random()));
    if (!element.is_identity()) elements.push_back(std::move(element));
  }
  const Group whole = with_few_generators(group, call);  // since every pair of them is tried
  for (;;) {
    Group derived = closure_under(whole, std::move(elements), call);
    if (derived.order() == whole.order()) return derived;
    const auto missing = find_commutator(
        whole, call, [&](const Permutation& element) { return !derived.contains(element); });
    if (!missing) return derived;
    elements = derived.generators();
    elements.push_back(*missing);
  }
}

bool commute(const Group& group, const GroupCall& call) {
  return !find_commutator(group, call, [](const Permutation&) { return true; });
}

}  // namespace libgroup::detail::group

namespace libgroup {

using detail::group::GroupCall;

bool is_subgroup(const Group& subgroup, const Group& group) {
  return std::ranges::all_of(subgroup.generators(),
                             [&](const Permutation& element) { return group.contains(element); });
}

bool is_normal(const Group& subgroup, const Group& group) {
  return is_subgroup(subgroup, group) && (2 * subgroup.order() >= group.order() ||
                                          !conjugate_outside(subgroup, group, GroupCall{group}));
}

Group normal_closure(const Group& group, std::vector<Permutation> elements) {
  GroupCall call{group};
  return closure_under(group, std::move(elements), call);
}

Group derived_subgroup(const Group& group) {
  GroupCall call{group};
  return derived_of(group, call);
}

std::vector<Group> derived_series(const Group& group) {
  GroupCall call{group};
  std::vector<Group> series(1, GroupCall::plain(group));
  for (;;) {
    Group next = derived_of(series.back(), call);
    if (next.order() == series.back().order()) return series;
    series.push_back(std::move(next));
  }
}

bool is_abelian(const Group& group) { return commute(group, GroupCall{group}); }

bool is_solvable(const Group& group) {
  const GroupCall call{group};
  return std::ranges::all_of(
      group.data().structure.factors(), [&](const detail::group::Factor& factor) {
        const detail::chain::ProvenChain& chain = factor.quotient;
        return factor.reduction.giants().empty() &&
               (chain.proof() == Proof::solvable ||
                detail::chain::solvable_chain(chain->few_generators(), chain->degree(),
                                              call.budget()));
      });
}

}  // namespace libgroup
