// Magma programs, and sessions pasted with their prompts and output.
#pragma once

#include <libgroup/load.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats::programs {

Puzzle read_magma_file(notation::Scanner& in, const LoadOptions& options = {});

}  // namespace libgroup::detail::formats::programs
