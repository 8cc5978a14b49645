// Square matrices of integers, as GAP and Python print them: `[[1,1],[0,1]]`.
#pragma once

#include <cstdint>
#include <libgroup/integer.hpp>
#include <vector>

#include "notation/scanner.hpp"

namespace libgroup::detail::notation {

/// Whether two opening brackets and then a number come next.
bool at_matrix(Scanner& in);

std::vector<std::vector<std::int64_t>> read_matrix(Scanner& in);

/// A number from 2 up, of any size. `Z` or 0 stands for the integers, and gives 0.
Integer read_modulus(Scanner& in);

}  // namespace libgroup::detail::notation
