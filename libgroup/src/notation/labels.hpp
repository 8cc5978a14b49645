// Lists of labels, as positions and colourings are written: `1,1,2,2` or `red red blue`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "notation/scanner.hpp"

namespace libgroup::detail::notation {

struct Label {
  std::string_view text;  ///< Valid as long as the scanner is.
  std::size_t offset;

  /// Nothing unless it is all digits, and small.
  [[nodiscard]] std::optional<std::size_t> number() const;
};

/// Reads the rest of the text. Commas, semicolons, slashes, bars, square brackets and white space
/// all separate. A single run of `expected` characters is one label a character: `0011`.
std::vector<Label> read_labels(Scanner& in, std::size_t expected);

/// Each number plus `offset`, separated by commas.
std::string join_numbers(std::span<const std::uint32_t> numbers, std::uint32_t offset);

}  // namespace libgroup::detail::notation
