// The cycle index, and Polya's count of labellings from it. Both multiply over direct factors.
#include <utility>

#include <libgroup/error.hpp>
#include <libgroup/structure.hpp>

#include "classify/classes.hpp"
#include "perm/factorisation.hpp"
#include "support/text.hpp"

namespace libgroup {
namespace {

CycleIndex index_of_factor(const Group& group, detail::group::GroupCall& call) {
  // Below so many points in all elements, or in each class, a walk among classes gains nothing.
  const bool is_small =
      group.order() * group.degree() <= 1e7 || group.order() <= 8 * group.degree();
  CycleIndex index;
  if (!is_small) {
    for (const auto& [element, size] : detail::classify::classes_of_factor(group, call))
      index[element.cycle_type()] += size;
    return index;
  }
  for (const Permutation& element : group.elements()) {
    call.budget().check_stop();
    ++index[element.cycle_type()];
  }
  return index;
}

// A labelling of a giant is a multiset. In Alt(n), one with no label twice has a sign too.
Integer labellings_of_giant(const detail::group::Factor& factor, const Integer& labels) {
  const detail::group::OrbitClass& giant = factor.reduction.giants().front();
  const Integer choices = detail::raise(labels, 1 + giant.copies.size());
  const auto choose = [&](const Integer& from) {
    Integer ways;
    mpz_bin_ui(ways.get_mpz_t(), from.get_mpz_t(), giant.original.size());
    return ways;
  };
  return choose(choices + giant.original.size() - 1) +
         (factor.quotient->order() == 1 ? choose(choices) : Integer{0});
}

}  // namespace

CycleIndex cycle_index(const Group& group) {
  detail::group::GroupCall call{group};
  CycleIndex result{{{}, 1}};
  for (const Group& factor : call.direct_factors(group)) {
    const CycleIndex index = index_of_factor(factor, call);
    for (const auto& [type, count] : std::exchange(result, {})) {
      call.budget().check_stop();
      call.budget().require(Integer{result.size()} * 1024, "the cycle index so far");
      for (const auto& [own_type, own_count] : index) {
        auto both = type;
        for (const auto& [length, cycles] : own_type) both[length] += cycles;
        result[both] += count * own_count;
      }
    }
  }
  return result;
}

Integer count_labellings(const Group& group, const Integer& labels, std::size_t least_degree) {
  if (labels < 0) throw InputError("the number of labels must not be negative");
  std::size_t fixed = std::max(group.degree(), least_degree);
  detail::group::GroupCall call{group};
  call.budget().require(Integer{fixed} * mpz_sizeinbase(labels.get_mpz_t(), 2), "the count");
  Integer result = 1;
  for (const Group& part : call.direct_factors(group)) {
    const detail::group::Factor& factor = part.data().structure.factors().front();
    fixed -= factor.points.size();
    if (factor.is_lone_giant()) {
      result *= labellings_of_giant(factor, labels);
      continue;
    }
    Integer sum = 0;
    for (const auto& [type, count] : index_of_factor(part, call)) {
      std::size_t cycles = factor.points.size();
      for (const auto& [length, of_length] : type) cycles -= (length - 1) * of_length;
      sum += count * detail::raise(labels, cycles);
    }
    result *= sum / part.order();
  }
  return result * detail::raise(labels, fixed);
}

}  // namespace libgroup
