// A stabiliser chain (Sims, 1970). Level i holds elements that fix the base points before it, and
// a chain stands for the products u_k ... u_1 u_0 of one representative from each level.
//
// Those products are distinct elements of the group, so their number is always a true lower bound
// on its order. The chain is complete when they are the whole group.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <libgroup/integer.hpp>
#include <libgroup/proof.hpp>

#include "chain/transversal.hpp"
#include "perm/perm.hpp"
#include "support/budget.hpp"
#include "support/random.hpp"

namespace libgroup::detail::chain {

class Chain {
 public:
  /// A chain for the trivial group, whose base starts with the given points.
  explicit Chain(std::size_t degree, std::span<const Point> base = {});

  [[nodiscard]] std::size_t degree() const { return degree_; }
  [[nodiscard]] std::size_t length() const { return levels_.size(); }
  /// Whether work that takes a pass through the chain for each level is worth avoiding.
  [[nodiscard]] bool is_long() const { return length() >= 24; }
  [[nodiscard]] const Transversal& level(std::size_t i) const { return levels_[i]; }
  [[nodiscard]] std::vector<Point> base() const;

  // Functions that take `from` speak of the levels from that one on.

  [[nodiscard]] Integer order(std::size_t from = 0) const;
  [[nodiscard]] Factorisation factorisation(std::size_t from = 0) const;
  [[nodiscard]] std::vector<Perm> strong_generators(std::size_t from = 0) const;

  /// Uniform over the products of the levels before `to`.
  [[nodiscard]] Perm random_element(Random& random, std::size_t from = 0,
                                    std::size_t to = SIZE_MAX) const;

  /// For complete levels: the strong generators, less most that their level's orbit does not need.
  [[nodiscard]] std::vector<Perm> few_generators(std::size_t from = 0) const;

  /// Divides an element by representatives for as long as they exist. Returns the level that had
  /// none, or `length()`. The element is one of the products iff the residue is the identity.
  std::size_t sift(std::span<Point> element, std::size_t from = 0) const;

  [[nodiscard]] bool contains(Perm element, std::size_t from = 0) const;

  /// Sifts an element and keeps its residue. Returns whether the chain grew.
  bool absorb(Perm element, const Budget& budget);

  /// Adds a generator that fixes the base points before the level. `level == length()` appends a
  /// level, based at a point that the generator moves.
  void add_generator(std::size_t level, Perm generator, const Budget& budget);

  /// The same for several, at a level that exists. Moves from them.
  void add_generators(std::size_t level, std::span<Perm> generators, const Budget& budget);

  /// Closes each orbit under the generators of the levels below. Returns whether any grew.
  bool close_orbits(const Budget& budget);

  /// Lets levels store their representatives whole if so many sifts will repay that.
  void expect_sifts(std::size_t count, const Budget& budget, std::size_t from = 0);

  /// Replaces the levels from `from` on by those of `tail` from `tail_from` on.
  void splice(std::size_t from, const Chain& tail, std::size_t tail_from = 0);

  /// Inserts a level with no generators. The levels after it must fix its base point.
  void insert_level(std::size_t level, Point base);

 private:
  std::size_t degree_;
  std::vector<Transversal> levels_;
  std::size_t bytes_ = 0;
};

/// A chain that is known to be complete, and how. Only code that has such a proof makes one.
class ProvenChain {
 public:
  ProvenChain(Chain chain, Proof proof) : chain_(std::move(chain)), proof_(proof) {}

  [[nodiscard]] const Chain& operator*() const { return chain_; }
  [[nodiscard]] const Chain* operator->() const { return &chain_; }
  [[nodiscard]] Proof proof() const { return proof_; }

  void expect_sifts(std::size_t count, const Budget& budget) { chain_.expect_sifts(count, budget); }

 private:
  Chain chain_;
  Proof proof_;
};

}  // namespace libgroup::detail::chain
