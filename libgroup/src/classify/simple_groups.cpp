#include "classify/simple_groups.hpp"

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "perm/factorisation.hpp"
#include "support/text.hpp"

namespace libgroup::detail::classify {
namespace {

// With the Tits group, whose order no formula gives.
constexpr std::array<std::pair<std::string_view, const char*>, 27> sporadic_groups{{
    {"M11", "7920"},
    {"M12", "95040"},
    {"M22", "443520"},
    {"M23", "10200960"},
    {"M24", "244823040"},
    {"J1", "175560"},
    {"J2", "604800"},
    {"J3", "50232960"},
    {"J4", "86775571046077562880"},
    {"Co1", "4157776806543360000"},
    {"Co2", "42305421312000"},
    {"Co3", "495766656000"},
    {"Fi22", "64561751654400"},
    {"Fi23", "4089470473293004800"},
    {"Fi24'", "1255205709190661721292800"},
    {"HS", "44352000"},
    {"McL", "898128000"},
    {"He", "4030387200"},
    {"Ru", "145926144000"},
    {"Suz", "448345497600"},
    {"O'N", "460815505920"},
    {"HN", "273030912000000"},
    {"Ly", "51765179004000000"},
    {"Th", "90745943887872000"},
    {"B", "4154781481226426191177580544000000"},
    {"M", "808017424794512875886459904961710757005754368000000000"},
    {"2F4(2)'", "17971200"},
}};

// A family of Lie type has order q^roots times a factor for each degree d, which is q^d - 1, or
// q^-d + 1 for a negative one, over the order of a centre: gcd(multiplier, the factor for
// `centre`).
struct LieType {
  std::string name;  // up to q
  std::uint64_t roots;
  std::vector<int> degrees;
  int multiplier = 1;
  int centre = 1;
  int least_q = 2;
  std::uint64_t only_prime = 0;  // if q must be an odd power of it
};

Integer cyclic_factor(const Integer& q, int degree) {
  return raise(q, static_cast<std::uint64_t>(std::abs(degree))) + (degree < 0 ? 1 : -1);
}

std::vector<int> multiples(int step, int first, int last) {
  std::vector<int> result;
  for (int i = first; i <= last; ++i) result.push_back(step * i);
  return result;
}

// All with at most so many positive roots.
std::vector<LieType> lie_types(std::uint64_t most_roots) {
  std::vector<LieType> types;
  for (int n = 2;; ++n) {
    const auto pairs = static_cast<std::uint64_t>(n * (n - 1) / 2);
    if (pairs > most_roots) break;
    types.push_back({concat("PSL(", n, ","), pairs, multiples(1, 2, n), n, 1, n == 2 ? 4 : 2});
    std::vector<int> degrees = multiples(1, 2, n);
    for (int& degree : degrees) degree *= degree % 2 == 0 ? 1 : -1;
    if (n > 2) types.push_back({concat("PSU(", n, ","), pairs, degrees, n, -1, n == 3 ? 3 : 2});
    types.push_back({concat("PSp(", 2 * n, ","), 2 * pairs + static_cast<std::uint64_t>(n),
                     multiples(2, 1, n), 2, 1, n == 2 ? 4 : 2});
    for (const int last : {n, -n}) {
      degrees = multiples(2, 1, n - 1);
      degrees.push_back(last);
      if (n > 3)
        types.push_back(
            {concat("O", last > 0 ? "+(" : "-(", 2 * n, ","), 2 * pairs, degrees, 4, last});
    }
  }
  types.insert(types.end(), {{"G2(", 6, {2, 6}, 1, 1, 3},
                             {"F4(", 24, {2, 6, 8, 12}},
                             {"E6(", 36, {2, 5, 6, 8, 9, 12}, 3},
                             {"2E6(", 36, {2, -5, 6, 8, -9, 12}, 3, -1},
                             {"E7(", 63, {2, 6, 8, 10, 12, 14, 18}, 2},
                             {"E8(", 120, {2, 8, 12, 14, 18, 20, 24, 30}},
                             {"3D4(", 12, {2, 6, 12}},
                             {"Sz(", 2, {1, -2}, 1, 1, 8, 2},
                             {"Ree(", 3, {1, -3}, 1, 1, 27, 3},
                             {"2F4(", 12, {1, -3, 4, -6}, 1, 1, 8, 2}});
  return types;
}

std::optional<SimpleName> of_lie_type(const Integer& order, std::uint64_t prime,
                                      std::uint64_t exponent) {
  // The prime's share is over the cube root of the order.
  if (raise(prime, 3 * exponent) < order) return std::nullopt;
  for (const LieType& type : lie_types(exponent)) {
    if (exponent % type.roots != 0) continue;
    const std::uint64_t field = exponent / type.roots;
    const Integer q = raise(prime, field);
    if (q < type.least_q || (type.only_prime != 0 && (prime != type.only_prime || field % 2 == 0)))
      continue;
    Integer own = raise(q, type.roots);
    for (const int degree : type.degrees) own *= cyclic_factor(q, degree);
    if (type.name == "3D4(") own /= cyclic_factor(q, 4);
    if (own != order * gcd(Integer{type.multiplier}, cyclic_factor(q, type.centre))) continue;
    SimpleName result{concat(type.name, q, ")")};
    const int dimension = type.degrees.back();
    if (type.name.starts_with("PSp") && prime != 2 && dimension > 4)
      return SimpleName{result.name, concat("O(", dimension + 1, ",", q, ")"), prime,
                        cyclic_factor(q, dimension) / 2};
    return result;
  }
  return std::nullopt;
}

}  // namespace

std::optional<SimpleName> simple_name(const Factorisation& order) {
  const Integer number = value(order);
  Integer alternating = 60;
  std::uint64_t n = 5;
  while (alternating < number) alternating *= ++n;
  if (alternating == number) {
    // The products of four transpositions.
    if (n == 8) return SimpleName{"Alt(8)", "PSL(3,4)", 2, 7 * 5 * 3};
    return SimpleName{concat("Alt(", n, ")")};
  }
  for (const auto& [name, digits] : sporadic_groups) {
    if (number == Integer{digits}) return SimpleName{std::string{name}};
  }
  for (auto factor = order.rbegin(); factor != order.rend(); ++factor) {
    if (auto found = of_lie_type(number, factor->first, factor->second)) return found;
  }
  return std::nullopt;
}

}  // namespace libgroup::detail::classify
