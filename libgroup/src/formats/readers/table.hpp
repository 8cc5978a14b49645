// What tables of cycles and tables of images share: quotes, settings and the header row.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "notation/scanner.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"

namespace libgroup::detail::formats::readers {

/// From a quotation mark. As in CSV, a mark within the quotes is doubled.
std::string read_quoted(notation::Scanner& in, char mark);

/// A line that a spreadsheet may have put in quotes, or filled up with empty cells, without those.
/// Throws InputError, with no place.
std::string whole_cell(std::string_view line);

/// If the key is `metric` or `colours`, reads the rest of the line as its value.
bool read_setting(notation::Scanner& in, std::string_view key,
                  puzzle::permutation::Definition& definition);

/// Whether a word in lower case starts a header row.
bool is_heading(std::string_view word);

/// What a row has after its generator.
enum class LastColumn { nothing, name, remark };

struct Header {
  LastColumn last = LastColumn::nothing;
  /// If numbered columns, as `p2,p1,p3`, are out of order: where the first, second, ... stand.
  std::vector<std::size_t> order{};
  /// Whether the cells after the first are the images of a permutation that moves points.
  bool could_be_images = false;
};

/// From the start of the row.
Header read_header(notation::Scanner& in);

/// Reads the rest of a row as one cell, without its quotes.
std::string read_last_cell(notation::Scanner& in);

}  // namespace libgroup::detail::formats::readers
