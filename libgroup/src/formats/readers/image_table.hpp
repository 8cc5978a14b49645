// Image lists as plain text: one a row or one in each pair of square brackets, named or not.
//
//     R,1,2,0        R = [2, 3, 1]        [[1, 2, 0], [1, 0, 2]]
#pragma once

#include <optional>

#include <libgroup/load.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats::readers {

/// Rows that could as well be cycles are an error, unless `images` is given.
Puzzle read_image_table(notation::Scanner& in, std::optional<Images> images);

}  // namespace libgroup::detail::formats::readers
