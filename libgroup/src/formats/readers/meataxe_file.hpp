// MeatAxe text, as in the ATLAS: a header `12 1 degree count` or `permutation degree=N`, then the
// images, from 1. A file may hold several of these.
#pragma once

#include <libgroup/puzzle.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats::readers {

/// Also true of the header of a matrix, so that the reader can refuse it by name.
bool looks_like_meataxe(notation::Scanner& in);

Puzzle read_meataxe_file(notation::Scanner& in);

}  // namespace libgroup::detail::formats::readers
