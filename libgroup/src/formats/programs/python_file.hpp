// Permutations and groups as SymPy, Sage and Mathematica write and print them.
#pragma once

#include <libgroup/load.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats::programs {

Puzzle read_python_file(notation::Scanner& in, const LoadOptions& options = {});
Puzzle read_mathematica_file(notation::Scanner& in, const LoadOptions& options = {});

}  // namespace libgroup::detail::formats::programs
