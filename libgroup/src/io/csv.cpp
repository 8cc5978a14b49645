// Writes CSV as in RFC 4180, and reads it as spreadsheets save it.
#include "io/csv.hpp"

#include <algorithm>

#include "io/text_file.hpp"
#include "support/text.hpp"

namespace libgroup {
namespace detail {
namespace {

// Looking past apostrophes makes the guard reversible: a guarded cell loses exactly one.
bool looks_like_formula(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of('\'');
  return first < cell.size() && cell.find_first_of("=+-@\t\r", first) == first;
}

std::string read_csv_cell(Scanner& in, char separator) {
  const auto rest_of_cell = [&] {
    return trim(in.take_while([&](char c) { return c != separator && c != '\n'; }));
  };
  in.take_while([](char c) { return c == ' '; });
  const std::size_t start = in.offset();
  if (!in.accept('"')) return std::string{rest_of_cell()};
  std::string cell;
  while (true) {
    cell += in.take_while([](char c) { return c != '"'; });
    if (!in.accept('"')) in.fail(start, "this quote is not closed");
    if (!in.accept('"')) break;
    cell += '"';
  }
  if (!rest_of_cell().empty()) in.fail(start, "text follows the closing quote of this cell");
  return cell;
}

}  // namespace

char csv_separator(std::string_view text) {
  const std::size_t first = text.find_first_of(",;\t");
  return first == std::string_view::npos ? ',' : text[first];
}

CsvRow read_csv_row(Scanner& in, char separator) {
  CsvRow row;
  do {
    std::string& cell = row.emplace_back(read_csv_cell(in, separator));
    if (cell.starts_with('\'') && looks_like_formula(cell)) cell.erase(0, 1);
  } while (in.accept(separator));
  in.accept('\n');
  return row;
}

}  // namespace detail

std::string csv_line(const CsvRow& row) {
  std::string line;
  for (const std::string& cell : row) {
    if (&cell != row.data()) line += ',';
    const bool quoted = cell.find_first_of(",\"\r\n") != std::string::npos ||
                        detail::trim(cell).size() != cell.size();
    if (quoted) line += '"';
    if (detail::looks_like_formula(cell)) line += '\'';
    for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
    if (quoted) line += '"';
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
  detail::Scanner in{detail::read_text_file(path), path.string()};
  const char separator = detail::csv_separator(in.rest());
  CsvTable table;
  for (std::size_t line = 1; !in.at_end();) {
    const std::size_t start = in.offset();
    CsvRow row = detail::read_csv_row(in, separator);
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
