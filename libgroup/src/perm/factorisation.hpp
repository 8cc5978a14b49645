// Orders are built from small factors, so they are kept factorised and multiplied out once.
#pragma once

#include <cstdint>

#include <libgroup/integer.hpp>

namespace libgroup::detail::inline perm {

Factorisation factorise(std::uint64_t number);
Factorisation factorise_factorial(std::uint64_t number);

/// product *= factor^exponent.
void multiply(Factorisation& product, const Factorisation& factor, std::uint64_t exponent = 1);

/// Requires that the divisor divides the dividend.
void divide(Factorisation& dividend, const Factorisation& divisor);

Integer value(const Factorisation& factorisation);

Integer raise(const Integer& base, std::uint64_t exponent);

bool is_prime(std::uint64_t number);

/// Whether a group of this order on so many points, five or more, is Alt(n) or Sym(n).
bool is_giant_order(const Integer& order, std::size_t degree);

inline Integer binomial(std::size_t n, std::size_t k) {
  Integer result;
  mpz_bin_uiui(result.get_mpz_t(), n, k);
  return result;
}

}  // namespace libgroup::detail::inline perm
