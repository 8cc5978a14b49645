// Magma programs that define a permutation group: `G<a,b> := PermutationGroup<n | ...>;` or
// `sub<Sym(n) | ...>`. Nothing is run, and a statement that is not known is an error.
#pragma once

#include <libgroup/puzzle.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats::programs {

bool looks_like_magma(notation::Scanner& in);

/// The generators are those of the last group defined.
Puzzle read_magma_file(notation::Scanner& in);

}  // namespace libgroup::detail::formats::programs
