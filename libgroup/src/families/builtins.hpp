// The table of built-in families, and the reading of `family:parameters`.
#pragma once

#include <functional>
#include <string_view>

#include <libgroup/puzzle.hpp>

namespace libgroup::detail::families {

/// Loads the parts of a product, which may be any sources.
using SourceLoader = std::function<Puzzle(std::string_view source)>;

/// Whether the text is a family's name, perhaps followed by a colon and more.
bool names_family(std::string_view source);

/// Throws InputError if it is not.
Puzzle make_builtin(std::string_view source, const SourceLoader& load_part);

}  // namespace libgroup::detail::families
