// Groups of matrices over Z/m or GF(q), as permutations of the row vectors that the basis vectors
// reach. That action is faithful, and often far smaller than the one on all vectors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "puzzle/matrix/finite_field.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"

namespace libgroup::detail::puzzle::matrix {

/// The entries of matrices, as the numbers 0 to size - 1.
class Scalars {
 public:
  static Scalars modulo(Point modulus) { return {modulus, nullptr}; }

  /// Numbered as by `FiniteField::conway`. Throws InputError and LimitError.
  static Scalars field(Point size);

  [[nodiscard]] Point size() const { return size_; }
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool is_field() const;

  /// Throws InputError for a number that is no element of the field, nor the negative of one.
  [[nodiscard]] Point entry(std::int64_t number) const;

  /// sum + a b.
  [[nodiscard]] Point add_product(Point sum, Point a, Point b) const {
    if (field_) return field_->add(sum, field_->multiply(a, b));
    return static_cast<Point>((sum + std::uint64_t{a} * b) % size_);
  }

 private:
  Scalars(Point size, std::shared_ptr<const FiniteField> field)
      : size_(size), field_(std::move(field)) {}

  Point size_;
  std::shared_ptr<const FiniteField> field_;  // null for Z/m
};

struct MatrixMove {
  std::string name;
  std::vector<std::vector<std::int64_t>> rows;
};

/// Makes the matrices the moves of a definition, whose positions can then be written as matrices.
/// Requires square ones of one size. Throws NotAPermutation if one has no inverse.
void act_on_vectors(const std::vector<MatrixMove>& matrices, const Scalars& scalars,
                    permutation::Definition& definition);

/// Whether the basis vectors reach at most so many.
bool has_few_vectors(const std::vector<MatrixMove>& matrices, const Scalars& scalars,
                     std::size_t most);

}  // namespace libgroup::detail::puzzle::matrix
