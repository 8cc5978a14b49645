#include "group/structure.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <functional>
#include <utility>

#include "chain/product_replacement.hpp"
#include "chain/schreier_sims.hpp"
#include "group/direct_factors.hpp"
#include "group/prove_order.hpp"
#include "group/twisted_giant.hpp"
#include "perm/factorisation.hpp"
#include "support/lazy.hpp"

namespace libgroup::detail::group {
namespace {

// A giant's digits are the swaps of a Fisher-Yates shuffle, all but the last, which its sign fixes.
void append_giant_digits(const Perm& target, std::vector<Point>& digits) {
  Perm shuffled = identity(target.size());
  Perm place = shuffled;
  for (Point i = 0; i + 2 < target.size(); ++i) {
    const Point j = place[target[i]];
    digits.push_back(j - i);
    std::swap(shuffled[i], shuffled[j]);
    place[shuffled[j]] = j;
  }
}

Perm giant_element(std::span<const Point> digits, bool odd) {
  Perm result = identity(digits.size() + 2);
  for (std::size_t i = 0; i < digits.size(); ++i) {
    std::swap(result[i], result[i + digits[i]]);
    odd = odd != (digits[i] != 0);
  }
  if (odd) std::swap(result[digits.size()], result[digits.size() + 1]);
  return result;
}

}  // namespace

void Factor::place(const Reduction::Parts& parts, Perm& element) const {
  const Perm local = reduction.join(parts);
  for (std::size_t i = 0; i < local.size(); ++i) element[points[i]] = points[local[i]];
}

Integer Factor::order() const { return value(reduction.kernel_order()) * quotient->order(); }

struct Structure::Deferred {
  TwistedGiant giant;
  std::vector<Point> points;
  std::vector<Perm> generators;
  Budget budget;
  Lazy<Structure> chains{};
};

Structure::Structure(std::span<const Perm> generators, Random& random, const Budget& budget,
                     const Integer& at_most) {
  build(generators, random, budget, at_most, true);
}

const Structure& Structure::with_chains() const {
  if (!deferred_) return *this;
  return deferred_->chains.get([&] {
    Random random{1};
    Structure result;
    result.build(deferred_->generators, random, deferred_->budget, order_, false);
    return result;
  });
}

void Structure::build(std::span<const Perm> generators, Random& random, const Budget& budget,
                      const Integer& at_most, bool may_defer) {
  position_.assign(generators.empty() ? 0 : generators.front().size(), no_point);
  struct Draft {
    std::vector<Point> points;
    Reduction reduction;
    std::vector<Perm> quotient;
    chain::Chain chain;
  };
  std::vector<Draft> drafts;
  std::vector<DirectFactor> directs = direct_factors(generators);
  Integer reached = 1;
  for (DirectFactor& direct : directs) {
    Reduction reduction{direct.generators, random, budget};
    std::optional<TwistedGiant> twisted;
    if (may_defer && directs.size() == 1 && !reduction.others().empty() &&
        reduction.others().front().original.size() == reduction.degree())
      twisted = TwistedGiant::find(direct.generators, random, budget);
    if (twisted) {
      for (Point i = 0; i < direct.points.size(); ++i) position_[direct.points[i]] = i;
      order_ = value(factorisation_ = twisted->order());
      deferred_.reset(new Deferred{std::move(*twisted),
                                   std::move(direct.points),
                                   {generators.begin(), generators.end()},
                                   budget.with_stop({})});
      return;
    }
    std::vector<Perm> quotient = reduction.quotient(direct.generators);
    direct.generators.clear();
    if (at_most != 0) reached *= value(reduction.kernel_order());
    const Integer enough = &direct == &directs.back() ? Integer{at_most / reached} : Integer{0};
    chain::Chain chain =
        chain::random_chain(quotient, reduction.quotient_degree(), enough, random, budget);
    reached *= chain.order();
    drafts.push_back(
        {std::move(direct.points), std::move(reduction), std::move(quotient), std::move(chain)});
  }

  for (auto& [points, reduction, quotient, draft] : drafts) {
    for (Point i = 0; i < points.size(); ++i) position_[points[i]] = i;
    chain::ProvenChain chain = reached == at_most
                                   ? chain::ProvenChain{std::move(draft), Proof::upper_bound}
                                   : prove_order(std::move(draft), quotient, random, budget);
    for (std::size_t i = 0; i < chain->length(); ++i) {
      radices_.push_back(static_cast<Point>(chain->level(i).size()));
    }
    for (const OrbitClass& giant : reduction.giants()) {
      for (std::size_t radix = giant.original.size(); radix > 2; --radix) {
        radices_.push_back(static_cast<Point>(radix));
      }
    }
    multiply(factorisation_, reduction.kernel_order());
    multiply(factorisation_, chain->factorisation());
    factors_.push_back({std::move(points), std::move(reduction), std::move(chain)});
  }
  order_ = value(factorisation_);
}

const TwistedGiant* Structure::twisted_giant() const {
  return deferred_ ? &deferred_->giant : nullptr;
}

std::set<Proof> Structure::proofs() const {
  if (deferred_) return {Proof::jordan, Proof::upper_bound};
  std::set<Proof> used;
  for (const Factor& factor : factors_) {
    if (!factor.reduction.giants().empty()) used.insert(Proof::jordan);
    // A lone giant's quotient is its sign, which the generators show.
    if (!factor.is_lone_giant()) {
      used.insert(factor.quotient.proof());
    }
  }
  if (used.empty()) used.insert(Proof::upper_bound);
  return used;
}

bool Structure::contains(const Perm& element) const {
  if (!deferred_) return digits(element).has_value();
  for (Point point = 0; point < degree(); ++point) {
    if (position_[point] == no_point && element[point] != point) return false;
  }
  return deferred_->giant.contains(product(product(deferred_->points, element), position_));
}

std::optional<std::vector<Point>> Structure::digits(const Perm& element) const {
  if (deferred_) return with_chains().digits(element);
  assert(element.size() == degree());
  for (Point point = 0; point < degree(); ++point) {
    if (position_[point] == no_point && element[point] != point) return std::nullopt;
  }
  std::vector<Point> result;
  result.reserve(radices_.size());
  for (const Factor& factor : factors_) {
    Perm local(factor.points.size());
    for (std::size_t i = 0; i < local.size(); ++i) {
      const Point image = element[factor.points[i]];
      local[i] = position_[image];
      if (local[i] >= local.size() || factor.points[local[i]] != image) return std::nullopt;
    }
    std::optional<Reduction::Parts> parts = factor.reduction.split(local);
    if (!parts) return std::nullopt;
    for (std::size_t i = 0; i < factor.quotient->length(); ++i) {
      const chain::Transversal& level = factor.quotient->level(i);
      const Point image = parts->quotient[level.base()];
      if (!level.contains(image)) return std::nullopt;
      result.push_back(level.position(image));
      level.divide(parts->quotient, image);
    }
    if (!is_identity(parts->quotient)) return std::nullopt;
    for (const Perm& giant : parts->giants) append_giant_digits(giant, result);
  }
  return result;
}

Perm Structure::element(std::span<const Point> digits) const {
  if (deferred_) return with_chains().element(digits);
  assert(std::ranges::equal(digits, radices_, std::less{}));
  Perm result = identity(degree());
  for (const Factor& factor : factors_) {
    const chain::Chain& chain = *factor.quotient;
    Perm undo = identity(chain.degree());
    for (std::size_t i = 0; i < chain.length(); ++i) {
      chain.level(i).divide(undo, chain.level(i).orbit()[digits[i]]);
    }
    digits = digits.subspan(chain.length());
    Reduction::Parts parts{inverse(undo), {}};
    for (const OrbitClass& giant : factor.reduction.giants()) {
      const Point sign = factor.reduction.sign_point(parts.giants.size());
      const std::size_t count = giant.original.size() - 2;
      parts.giants.push_back(giant_element(digits.first(count), parts.quotient[sign] != sign));
      digits = digits.subspan(count);
    }
    factor.place(parts, result);
  }
  return result;
}

Perm Structure::random_element(Random& random) const {
  std::vector<Point> digits = radices();
  for (Point& digit : digits) digit = static_cast<Point>(below(random, digit));
  return element(digits);
}

Factorisation probable_order(std::span<const Perm> generators, std::size_t error_bits,
                             Random& random, const Budget& budget) {
  Factorisation order;
  for (const DirectFactor& direct : direct_factors(generators)) {
    const Reduction reduction{direct.generators, random, budget};
    multiply(order, reduction.kernel_order());
    const std::vector<Perm> quotient = reduction.quotient(direct.generators);
    if (quotient.empty()) continue;
    // The chains pass through at most degree^2 incomplete states. From the third sift on, each
    // lets a uniform element through with probability 1/2 at most.
    const std::size_t patience = error_bits + 2 + 2 * std::bit_width(generators.front().size());
    chain::ProductReplacement source{quotient, random};
    chain::Chain chain{reduction.quotient_degree()};
    chain::grow_chain(
        chain, [&] { return source.next(); }, patience, 0, budget);
    multiply(order, chain.factorisation());
  }
  return order;
}

}  // namespace libgroup::detail::group
