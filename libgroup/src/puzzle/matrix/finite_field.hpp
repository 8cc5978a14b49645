// The field of q = p^k elements. An element is a polynomial over F_p, as the number whose digits in
// base p are its coefficients, modulo a polynomial that makes x a generator of the units.
#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

namespace libgroup::detail::puzzle::matrix {

class FiniteField {
 public:
  using Element = std::uint32_t;

  /// Throws InputError unless the size is a power of a prime.
  explicit FiniteField(Element size);

  /// Modulo the Conway polynomial, as in GAP, Magma and the MeatAxe: x is their Z(q). Throws
  /// LimitError past 2^16 elements.
  static FiniteField conway(Element size);

  [[nodiscard]] Element prime() const { return prime_; }
  [[nodiscard]] Element size() const { return size_; }

  /// Generates the units.
  [[nodiscard]] Element primitive() const { return powers_[1 % powers_.size()]; }

  /// The primitive element to a power.
  [[nodiscard]] Element power(std::uint64_t exponent) const {
    return powers_[exponent % powers_.size()];
  }

  /// The inverse of `power`. Requires a unit.
  [[nodiscard]] Element log(Element a) const { return logs_[a]; }

  [[nodiscard]] Element add(Element a, Element b) const;
  [[nodiscard]] Element negate(Element a) const { return multiply(a, prime_ - 1); }

  [[nodiscard]] Element multiply(Element a, Element b) const {
    return a == 0 || b == 0 ? 0 : powers_[(logs_[a] + logs_[b]) % powers_.size()];
  }

  /// Requires a unit.
  [[nodiscard]] Element invert(Element a) const {
    assert(a != 0);
    return powers_[(powers_.size() - logs_[a]) % powers_.size()];
  }

 private:
  /// Takes x^k to be `overflow`. Returns whether x then generates the units.
  bool try_polynomial(Element overflow);

  /// Whether the power of x that lies in a subfield is a root of that field's polynomial.
  [[nodiscard]] bool extends(const FiniteField& subfield) const;

  [[nodiscard]] Element scale(Element a, Element digit) const;

  Element size_;
  Element prime_ = 0;
  Element overflow_ = 0;
  std::vector<Element> powers_;
  std::vector<Element> logs_;
};

}  // namespace libgroup::detail::puzzle::matrix
