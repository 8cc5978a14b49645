// Tells a file's format from its content, and hands it to that format's reader.
#pragma once

#include <string>
#include <vector>

#include <libgroup/load.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats::readers {

/// Text copied from a web page or a chat may still be in its Markdown fence. This blanks it.
void blank_fence(notation::Scanner& in);

Puzzle read_any_format(notation::Scanner& in, const LoadOptions& options);

/// The generators of one group, from several files.
Puzzle read_joined_files(const std::vector<std::string>& paths, const LoadOptions& options);

}  // namespace libgroup::detail::formats::readers
