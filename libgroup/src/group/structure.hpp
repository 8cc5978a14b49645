// The proven structure of a group: its direct factors, each as giants over a quotient's chain.
//
// An element is a list of digits: one for each level of each chain, and one for each level of the
// chain that a giant would have. That gives membership, ranks and uniform random elements at once.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "chain/sampler.hpp"
#include "group/reduction.hpp"

namespace libgroup::detail::group {

class TwistedGiant;

struct Factor {
  std::vector<Point> points;  ///< Point i of the reduction stands for `points[i]`.
  Reduction reduction;
  chain::ProvenChain quotient;

  [[nodiscard]] Integer order() const;

  /// Whether it is Alt(n) or Sym(n), perhaps with copies of its orbit.
  [[nodiscard]] bool is_lone_giant() const {
    return reduction.giants().size() == 1 && reduction.others().empty();
  }

  /// Good for as long as the factor lives.
  [[nodiscard]] chain::SharedChain borrowed_quotient() const {
    return {chain::SharedChain{}, &*quotient};
  }

  /// Writes an element of this factor onto its points in a permutation of the whole degree.
  void place(const Reduction::Parts& parts, Perm& element) const;
};

/// Immutable, so threads share it freely.
class Structure {
 public:
  /// Unless `at_most` is 0, it is a proven bound on the order, and chains that reach it need no
  /// other proof.
  Structure(std::span<const Perm> generators, Random& random, const Budget& budget,
            const Integer& at_most = 0);

  [[nodiscard]] std::size_t degree() const { return position_.size(); }
  [[nodiscard]] const std::vector<Factor>& factors() const { return with_chains().factors_; }
  [[nodiscard]] const Integer& order() const { return order_; }
  [[nodiscard]] const Factorisation& factorisation() const { return factorisation_; }
  [[nodiscard]] std::set<Proof> proofs() const;

  /// Null unless the group is one. If so, `factors` and all that needs digits build its chains
  /// first.
  [[nodiscard]] const TwistedGiant* twisted_giant() const;

  /// The range of each digit. Their product is the order.
  [[nodiscard]] const std::vector<Point>& radices() const { return with_chains().radices_; }

  [[nodiscard]] bool contains(const Perm& element) const;

  /// Nothing if the permutation is not in the group. The identity's digits are all 0.
  [[nodiscard]] std::optional<std::vector<Point>> digits(const Perm& element) const;

  [[nodiscard]] Perm element(std::span<const Point> digits) const;
  [[nodiscard]] Perm random_element(Random& random) const;

 private:
  // A twisted giant's order and members need no chain, so that is built only when something does.
  struct Deferred;

  Structure() = default;
  void build(std::span<const Perm> generators, Random& random, const Budget& budget,
             const Integer& at_most, bool may_defer);
  [[nodiscard]] const Structure& with_chains() const;

  std::shared_ptr<const Deferred> deferred_;
  std::vector<Factor> factors_;
  std::vector<Point> position_;  // by point: its index in its factor, or no_point
  std::vector<Point> radices_;
  Factorisation factorisation_;
  Integer order_;
};

/// A lower bound on the order, by the same reductions but with chains left unproven. If product
/// replacement gave uniform elements, it would fall short with probability below 2^-error_bits.
Factorisation probable_order(std::span<const Perm> generators, std::size_t error_bits,
                             Random& random, const Budget& budget);

}  // namespace libgroup::detail::group
