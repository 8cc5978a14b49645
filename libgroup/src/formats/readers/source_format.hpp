// Tells a source's format, in one pass over its lines.
#pragma once

#include <string_view>

#include <libgroup/load.hpp>

namespace libgroup::detail::formats::readers {

SourceFormat tell_format(std::string_view text);

}  // namespace libgroup::detail::formats::readers
