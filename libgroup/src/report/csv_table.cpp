// Tables of results as CSV.
#include <algorithm>

#include <libgroup/sweep.hpp>

#include "formats/csv.hpp"
#include "formats/text_file.hpp"
#include "support/text.hpp"

namespace libgroup {

std::string csv_line(const CsvRow& row) {
  std::string line;
  for (const std::string& cell : row) {
    if (&cell != row.data()) line += ',';
    line += detail::formats::csv_cell(cell);
  }
  return line + '\n';
}

std::vector<CsvRow> csv_rows(const Growth& growth) {
  std::vector<CsvRow> rows;
  rows.reserve(growth.counts.size());
  for (const std::uint64_t count : growth.counts) {
    rows.push_back({std::string{to_string(growth.metric)}, std::to_string(rows.size()),
                    std::to_string(count), growth.complete ? "true" : "false"});
  }
  return rows;
}

CsvTable load_csv(const std::filesystem::path& path) {
  detail::notation::Scanner in{detail::formats::read_text_file(path).utf8, path.string(),
                               detail::notation::Spelling::verbatim};
  const char separator = detail::formats::csv_separator(in.rest());
  CsvTable table;
  for (std::size_t line = 1; !in.at_end();) {
    const std::size_t start = in.offset();
    CsvRow row = detail::formats::read_csv_row(in, separator);
    const std::size_t first_line = line;
    line += static_cast<std::size_t>(std::ranges::count(in.since(start), '\n'));
    if (std::ranges::all_of(row, &std::string::empty)) continue;
    if (table.header.empty()) {
      table.header = std::move(row);
      continue;
    }
    if (row.size() != table.header.size())
      in.fail(start,
              detail::concat("expected ", table.header.size(), " cells, found ", row.size()));
    table.rows.push_back(std::move(row));
    table.lines.push_back(first_line);
  }
  return table;
}

}  // namespace libgroup
