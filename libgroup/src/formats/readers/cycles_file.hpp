// The plain format: generators in cycle notation, named or not, one a line or between commas.
//
//     metric: htm
//     colours: 1,1,2,2
//     L = (1,2,3)
//     (1 2)(3 4)
//
// With a line `modulus: 5` or `field: 4`, the generators are matrices: `[[1,1],[0,1]]`.
#pragma once

#include <libgroup/puzzle.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats::readers {

Puzzle read_cycles_file(notation::Scanner& in, Point first_point);

}  // namespace libgroup::detail::formats::readers
