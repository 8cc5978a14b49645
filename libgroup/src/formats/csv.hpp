// One row of CSV, for readers that have more than a table to deal with.
#pragma once

#include <string_view>

#include <libgroup/sweep.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats {

/// The first comma, semicolon or tab, or else a comma.
char csv_separator(std::string_view text);

/// Reads past the end of the row.
CsvRow read_csv_row(notation::Scanner& in, char separator);

/// A cell as it is written: quoted if need be, and never as a formula.
std::string csv_cell(std::string_view cell);

}  // namespace libgroup::detail::formats
