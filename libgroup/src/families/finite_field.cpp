#include "families/finite_field.hpp"

#include <libgroup/error.hpp>

#include "perm/factorisation.hpp"
#include "support/text.hpp"

namespace libgroup::detail::families {

FiniteField::FiniteField(Element size) : size_(size), logs_(size) {
  const Factorisation factors = factorise(size);
  if (factors.size() != 1) {
    throw InputError(concat("no field has ", size, " elements: that is not a power of a prime"));
  }
  prime_ = static_cast<Element>(factors.begin()->first);
  const Element top = size / prime_;  // x^(k-1)
  // Tries each value for x^k that leaves x a unit, until its powers are all the others.
  for (Element overflow = 1; powers_.size() != size - 1; ++overflow) {
    if (overflow % prime_ == 0) continue;
    powers_.clear();
    Element power = 1;
    do {
      logs_[power] = static_cast<Element>(powers_.size());
      powers_.push_back(power);
      power = add(power % top * prime_, scale(overflow, power / top));
    } while (power != 1);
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

}  // namespace libgroup::detail::families
