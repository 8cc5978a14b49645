// Rows of CSV, as RFC 4180 has them and as spreadsheets save them. libcsv does the splitting.
#pragma once

#include <string>
#include <string_view>

#include <libgroup/sweep.hpp>

#include "notation/scanner.hpp"

namespace libgroup::detail::formats {

/// The first of the candidates that the text has, or else the first candidate.
char csv_separator(std::string_view text, std::string_view candidates = ",;\t");

/// Reads past the end of the row. Cells are as they were written.
CsvRow read_csv_row(notation::Scanner& in, char separator);

/// The cells of one line that are not empty. Throws InputError, with no place.
CsvRow filled_cells(std::string_view line, char separator);

/// A cell as it is written: quoted if need be, and never as a formula.
std::string csv_cell(std::string_view cell);

}  // namespace libgroup::detail::formats
