// Hands a file to the reader of its format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <libgroup/load.hpp>

#include "formats/text_file.hpp"
#include "notation/scanner.hpp"

namespace libgroup::detail::formats::readers {

/// Text copied from a web page or a chat may still be in its Markdown fence. This blanks that.
notation::Scanner scan(const Text& text, std::string_view name);

Puzzle read_any_format(Text text, std::string_view name, const LoadOptions& options);

/// The generators of one group, from several files.
Puzzle read_joined_files(const std::vector<std::string>& paths, const LoadOptions& options);

}  // namespace libgroup::detail::formats::readers
