#include "perm/factorisation.hpp"

#include <stdexcept>
#include <vector>

namespace libgroup::detail::inline perm {

Factorisation factorise(std::uint64_t number) {
  Factorisation result;
  for (std::uint64_t prime = 2; prime * prime <= number; ++prime) {
    for (; number % prime == 0; number /= prime) ++result[prime];
  }
  if (number > 1) ++result[number];
  return result;
}

// Legendre's formula over a sieve of Eratosthenes.
Factorisation factorise_factorial(std::uint64_t number) {
  Factorisation result;
  std::vector<bool> composite(number + 1);
  for (std::uint64_t prime = 2; prime <= number; ++prime) {
    if (composite[prime]) continue;
    for (std::uint64_t k = prime * prime; k <= number; k += prime) composite[k] = true;
    std::uint64_t exponent = 0;
    for (std::uint64_t rest = number / prime; rest > 0; rest /= prime) exponent += rest;
    result.emplace_hint(result.end(), prime, exponent);
  }
  return result;
}

void multiply(Factorisation& product, const Factorisation& factor, std::uint64_t exponent) {
  if (exponent == 0) return;
  for (const auto& [prime, times] : factor) product[prime] += times * exponent;
}

void divide(Factorisation& dividend, const Factorisation& divisor) {
  for (const auto& [prime, times] : divisor) {
    std::uint64_t& left = dividend[prime];
    if (left < times) throw std::logic_error("an index does not divide an order");
    left -= times;
    if (left == 0) dividend.erase(prime);
  }
}

Integer value(const Factorisation& factorisation) {
  std::vector<Integer> factors{1};
  for (const auto& [prime, exponent] : factorisation) {
    factors.push_back(raise(prime, exponent));
  }
  // Pairwise, so that GMP multiplies numbers of like size.
  for (std::size_t width = 1; width < factors.size(); width *= 2) {
    for (std::size_t i = 0; i + width < factors.size(); i += 2 * width) {
      factors[i] *= factors[i + width];
    }
  }
  return factors.front();
}

Integer raise(const Integer& base, std::uint64_t exponent) {
  Integer result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

bool is_giant_order(const Integer& order, std::size_t degree) {
  return degree >= 5 && mpz_sizeinbase(order.get_mpz_t(), 2) >= degree &&
         2 * order >= factorial(Integer{degree});
}

bool is_prime(std::uint64_t number) {
  for (std::uint64_t divisor = 2; divisor * divisor <= number; ++divisor) {
    if (number % divisor == 0) return false;
  }
  return number >= 2;
}

}  // namespace libgroup::detail::inline perm
