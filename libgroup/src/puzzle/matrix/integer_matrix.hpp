// Square matrices of integers of any size, modulo a number or, if that is 0, exactly.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <libgroup/integer.hpp>

namespace libgroup::detail::puzzle::matrix {

using IntegerMatrix = std::vector<std::vector<Integer>>;

IntegerMatrix identity_matrix(std::size_t size);

/// With entries from 0 up, unless the modulus is 0.
IntegerMatrix reduced(IntegerMatrix matrix, const Integer& modulus);

IntegerMatrix exact_product(const IntegerMatrix& a, const IntegerMatrix& b);

std::optional<IntegerMatrix> inverse_matrix(IntegerMatrix matrix, const Integer& modulus);

}  // namespace libgroup::detail::puzzle::matrix
