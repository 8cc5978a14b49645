#include <libgroup/group.hpp>

#include <algorithm>
#include <utility>

#include <libgroup/error.hpp>

#include "group/full_chain.hpp"
#include "group/group_data.hpp"
#include "perm/factorisation.hpp"
#include "support/text.hpp"

namespace libgroup {

std::string_view to_string(Proof proof) {
  if (proof == Proof::jordan) return "jordan";
  if (proof == Proof::upper_bound) return "upper-bound";
  return proof == Proof::solvable ? "solvable" : "verification";
}

namespace {

detail::Budget budget_of(const GroupOptions& options) {
  return detail::Budget{options.threads, options.memory, options.stop}.with_listener(
      options.on_progress);
}

}  // namespace

Group::Group(std::vector<Permutation> generators, const GroupOptions& options)
    : Group(std::move(generators), options.seed, budget_of(options), budget_of(options)) {}

Group::Group(std::vector<Permutation> generators, std::uint64_t seed, const detail::Budget& lasting,
             const detail::Budget& now, const Integer& at_most) {
  detail::Random random{seed};
  detail::group::Structure structure{detail::to_perms(generators), random, now, at_most};
  data_ = std::make_shared<const detail::group::GroupData>(
      detail::group::GroupData{std::move(generators), seed, lasting, std::move(structure)});
}

Group Group::with_stop(std::stop_token stop) const {
  Group result = *this;
  result.stop_ = std::move(stop);
  return result;
}

const std::vector<Permutation>& Group::generators() const { return data_->generators; }

std::size_t Group::degree() const { return data_->structure.degree(); }

const Integer& Group::order() const { return data_->structure.order(); }

const Factorisation& Group::factorisation() const { return data_->structure.factorisation(); }

std::set<Proof> Group::proofs() const { return data_->structure.proofs(); }

bool Group::contains(const Permutation& permutation) const {
  return permutation.degree() <= degree() &&
         data_->structure.contains(detail::to_perm(permutation, degree()));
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

StabiliserChain Group::chain(const Points& base) const {
  detail::check_points(base);
  detail::group::GroupCall call{*this};
  return StabiliserChain{std::make_shared<const detail::group::FullChain>(
      std::shared_ptr<const detail::group::Structure>{data_, &data_->structure}, base,
      call.random(), call.budget())};
}

Elements Group::elements() const { return Elements{chain()}; }

ProbableOrder probable_order(const std::vector<Permutation>& generators,
                             const GroupOptions& options) {
  constexpr unsigned error_bits = 20;

  detail::Random random{options.seed};
  Factorisation order = detail::group::probable_order(detail::to_perms(generators), error_bits,
                                                      random, budget_of(options));
  Integer lower_bound = detail::value(order);
  return {std::move(lower_bound), std::move(order), error_bits};
}

std::vector<Group> detail::group::GroupCall::direct_factors(const Group& group) const {
  const std::vector<Factor>& factors = group.data().structure.factors();
  if (factors.size() == 1) return {group};
  std::vector<Group> result;
  for (const Factor& factor : factors) {
    std::vector<Permutation> own;
    std::ranges::copy_if(group.generators(), std::back_inserter(own), [&](const Permutation& each) {
      return std::ranges::binary_search(factor.points, each.degree() - 1);
    });
    result.push_back(generate(std::move(own), factor.order()));
  }
  return result;
}

}  // namespace libgroup
