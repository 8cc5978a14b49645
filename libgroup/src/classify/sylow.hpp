// Sylow subgroups, by going down through subgroups whose index the prime does not divide. Each step
// checks that index, so no choice can make the result wrong.
//
// A step is the stabiliser of a point or block, or the preimage of a Sylow subgroup of a smaller
// action, or the centraliser of an element that is central in a Sylow subgroup (Butler and Cannon,
// Computing Sylow subgroups of permutation groups using homomorphic images of centralizers, 1991).
#pragma once

#include <cstdint>

#include "chain/sampler.hpp"

namespace libgroup::detail::classify {

/// The largest power of the prime that divides the number.
Integer prime_part(const Integer& number, std::uint64_t prime);

/// The size of the class of some element of order p that is central in a Sylow p-subgroup.
/// Requires a complete chain whose order the prime divides.
Integer central_class_size(const chain::SharedChain& group, std::uint64_t prime, Random& random,
                           const Budget& budget);

}  // namespace libgroup::detail::classify
