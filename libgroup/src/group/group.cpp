#include <libgroup/group.hpp>

#include <utility>

#include <libgroup/error.hpp>

#include "group/group_data.hpp"
#include "perm/factorisation.hpp"
#include "support/text.hpp"

namespace libgroup {

std::string_view to_string(Proof proof) {
  if (proof == Proof::jordan) return "jordan";
  if (proof == Proof::upper_bound) return "upper-bound";
  return proof == Proof::solvable ? "solvable" : "verification";
}

Group::Group(std::vector<Permutation> generators, const GroupOptions& options) {
  detail::Budget budget{options.threads, options.memory, options.stop};
  detail::Random random{options.seed};
  detail::group::Structure structure{detail::to_perms(generators), random, budget};
  data_ = std::make_shared<const detail::group::GroupData>(detail::group::GroupData{
      std::move(generators), options, std::move(budget), std::move(structure)});
}

const std::vector<Permutation>& Group::generators() const { return data_->generators; }

std::size_t Group::degree() const { return data_->structure.degree(); }

const Integer& Group::order() const { return data_->structure.order(); }

const Factorisation& Group::factorisation() const { return data_->structure.factorisation(); }

std::set<Proof> Group::proofs() const { return data_->structure.proofs(); }

bool Group::contains(const Permutation& permutation) const {
  return permutation.degree() <= degree() &&
         data_->structure.digits(detail::to_perm(permutation, degree())).has_value();
}

Permutation Group::random_element(std::mt19937_64& random) const {
  return detail::to_permutation(data_->structure.random_element(random));
}

std::optional<Integer> Group::rank(const Permutation& permutation) const {
  if (permutation.degree() > degree()) return std::nullopt;
  const auto digits = data_->structure.digits(detail::to_perm(permutation, degree()));
  if (!digits) return std::nullopt;
  Integer result = 0;
  for (std::size_t i = digits->size(); i-- > 0;) {
    result *= data_->structure.radices()[i];
    result += (*digits)[i];
  }
  return result;
}

Permutation Group::unrank(const Integer& rank) const {
  if (rank < 0 || rank >= order()) {
    throw InputError(detail::concat("rank ", detail::format_count(rank), " is not between 0 and ",
                                    detail::format_count(order() - 1)));
  }
  Integer rest = rank;
  std::vector<Point> digits = data_->structure.radices();
  for (Point& digit : digits) {
    digit = static_cast<Point>(mpz_fdiv_q_ui(rest.get_mpz_t(), rest.get_mpz_t(), digit));
  }
  return detail::to_permutation(data_->structure.element(digits));
}

ProbableOrder probable_order(const std::vector<Permutation>& generators,
                             const GroupOptions& options) {
  constexpr unsigned error_bits = 20;
  const detail::Budget budget{options.threads, options.memory, options.stop};
  detail::Random random{options.seed};
  Factorisation order =
      detail::group::probable_order(detail::to_perms(generators), error_bits, random, budget);
  Integer lower_bound = detail::value(order);
  return {std::move(lower_bound), std::move(order), error_bits};
}

}  // namespace libgroup
