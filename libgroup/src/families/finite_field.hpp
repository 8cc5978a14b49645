// The field of q = p^k elements. An element is a polynomial over F_p, as the number whose digits in
// base p are its coefficients, modulo a polynomial that makes x a generator of the units.
#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

namespace libgroup::detail::families {

class FiniteField {
 public:
  using Element = std::uint32_t;

  /// Throws InputError unless the size is a power of a prime.
  explicit FiniteField(Element size);

  [[nodiscard]] Element size() const { return size_; }

  /// Generates the units.
  [[nodiscard]] Element primitive() const { return powers_[1 % powers_.size()]; }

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
  [[nodiscard]] Element scale(Element a, Element digit) const;

  Element size_;
  Element prime_ = 0;
  std::vector<Element> powers_;
  std::vector<Element> logs_;
};

}  // namespace libgroup::detail::families
