#include "puzzle/matrix/finite_field.hpp"

#include <algorithm>

#include <libgroup/error.hpp>

#include "perm/factorisation.hpp"
#include "support/text.hpp"

namespace libgroup::detail::puzzle::matrix {

FiniteField::FiniteField(Element size) : size_(size), logs_(size) {
  const Factorisation factors = factorise(size);
  if (factors.size() != 1) {
    throw InputError(concat("no field has ", size, " elements: that is not a power of a prime"));
  }
  prime_ = static_cast<Element>(factors.begin()->first);
  for (Element overflow = 1; !try_polynomial(overflow); ++overflow) {
  }
}

bool FiniteField::try_polynomial(Element overflow) {
  if (overflow % prime_ == 0) return false;  // x would be no unit
  const Element top = size_ / prime_;        // x^(k-1)
  overflow_ = overflow;
  powers_.clear();
  Element next = 1;
  do {
    logs_[next] = static_cast<Element>(powers_.size());
    powers_.push_back(next);
    next = add(next % top * prime_, scale(overflow, next / top));
  } while (next != 1);
  return powers_.size() == size_ - 1;
}

bool FiniteField::extends(const FiniteField& subfield) const {
  const std::uint64_t root = (size_ - 1) / (subfield.size_ - 1);
  Element sum = 0;
  std::uint64_t exponent = 0;
  for (Element place = 1; place < subfield.size_; place *= prime_, exponent += root)
    sum = add(sum, scale(power(exponent), subfield.overflow_ / place % prime_));
  return sum == power(exponent);
}

// The first primitive x^k - a(k-1) x^(k-1) + a(k-2) x^(k-2) - ..., in the order of a dictionary by
// its a's, that extends the Conway polynomial of every subfield. That of F_p fixes a(0).
FiniteField FiniteField::conway(Element size) {
  constexpr Element most = Element{1} << 16;
  if (size > most)
    throw LimitError(concat("a field of ", size, " elements is over the limit of ", most));
  FiniteField field{size};
  const Element prime = field.prime_;
  if (prime == size) return field;
  const std::uint64_t degree = factorise(size).begin()->second;
  std::vector<FiniteField> subfields;
  for (Element m = 1, smaller = prime; m < degree; ++m, smaller *= prime) {
    if (degree % m == 0) subfields.push_back(conway(smaller));
  }
  for (Element digits = subfields.front().primitive();; digits += prime) {
    assert(digits < size);
    Element overflow = 0;
    for (Element i = 0, place = 1; i < degree; ++i, place *= prime) {
      const Element a = digits / place % prime;
      overflow += ((degree - i) % 2 == 1 ? a : (prime - a) % prime) * place;
    }
    if (field.try_polynomial(overflow) &&
        std::ranges::all_of(subfields,
                            [&](const FiniteField& smaller) { return field.extends(smaller); }))
      return field;
  }
}

FiniteField::Element FiniteField::add(Element a, Element b) const {
  if (prime_ == 2) return a ^ b;
  Element sum = 0;
  for (Element place = 1; a != 0 || b != 0; a /= prime_, b /= prime_, place *= prime_) {
    sum += (a % prime_ + b % prime_) % prime_ * place;
  }
  return sum;
}

FiniteField::Element FiniteField::scale(Element a, Element digit) const {
  Element result = 0;
  for (Element place = 1; a != 0; a /= prime_, place *= prime_) {
    result += static_cast<Element>(std::uint64_t{a % prime_} * digit % prime_) * place;
  }
  return result;
}

}  // namespace libgroup::detail::puzzle::matrix
