// Square matrices of integers, as GAP and Python print them: `[[1,1],[0,1]]`.
#pragma once

#include <cstdint>
#include <vector>

#include "notation/scanner.hpp"

namespace libgroup::detail::notation {

/// Whether two opening brackets and then a number come next.
bool at_matrix(Scanner& in);

std::vector<std::vector<std::int64_t>> read_matrix(Scanner& in);

}  // namespace libgroup::detail::notation
