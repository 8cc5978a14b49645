// The scramble files of twsearch and ksolve+: the sections `Scramble`, `ScrambleState`,
// `ScrambleAlg` and `RandomScramble`, and settings for those that follow, such as `QTM`.
#pragma once

#include <string_view>
#include <vector>

#include <libgroup/puzzle.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats::readers {

/// For a word in lower case.
bool opens_scramble(std::string_view word);

/// Leaves the scanner where it was.
bool holds_scrambles(notation::Scanner& in);

std::vector<Scramble> read_scrambles_file(notation::Scanner& in, const Puzzle& puzzle);

}  // namespace libgroup::detail::formats::readers
