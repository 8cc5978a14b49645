// Looks ahead through a file's lines, to tell its format or to find what a comment records.
// The scanner is left where it was.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include <libgroup/word.hpp>

#include "notation/scanner.hpp"
#include "support/text.hpp"

namespace libgroup::detail::formats {

/// The test sees each line that is not empty, trimmed and without its comment.
template <class Test>
bool any_line(notation::Scanner& in, const Test& test) {
  const std::size_t start = in.offset();
  bool found = false;
  for (in.skip_space(); !in.at_end() && !found; in.skip_space()) found = test(in.take_line());
  in.seek(start);
  return found;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// From a comment `# metric: htm`, for formats that have no other place for it.
std::optional<Metric> recorded_metric(notation::Scanner& in);

}  // namespace libgroup::detail::formats
