// The finite simple groups that are not abelian, by their orders. The list is that of the
// classification, with the formulas and names of the ATLAS (Conway and others, 1985).
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <libgroup/integer.hpp>

namespace libgroup::detail::classify {

/// The order decides, but for Alt(8) and PSL(3,4), and for PSp(2n,q) and O(2n+1,q) with q odd and
/// n > 2 (Artin; Kimmerle, Lyons, Sandling and Teague, 1990). Those differ in the class of the
/// elements of prime order in the centre of a Sylow subgroup.
struct SimpleName {
  std::string name;
  std::string twin{};       ///< The other group of this order, if there is one.
  std::uint64_t prime = 0;  ///< Of that Sylow subgroup.
  Integer class_size{};     ///< In the group of the first name.
};

/// Nothing if no such group has this order.
std::optional<SimpleName> simple_name(const Factorisation& order);

}  // namespace libgroup::detail::classify
