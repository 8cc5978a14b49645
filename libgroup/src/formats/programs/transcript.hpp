// Makes a session that was pasted from GAP or Magma into the program that was typed.
#pragma once

#include <string_view>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats::programs {

/// Blanks the prompts and the lines of output, so that errors keep their places. `>` also counts
/// as a prompt.
void blank_transcript(notation::Scanner& in, std::string_view prompt);

}  // namespace libgroup::detail::formats::programs
