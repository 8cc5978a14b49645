// Writes CSV as in RFC 4180, and reads it as spreadsheets save it.
#include "formats/csv.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace libgroup::detail::formats {
namespace {

// Looking past apostrophes makes the guard reversible: a guarded cell loses exactly one.
bool looks_like_formula(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of('\'');
  return first < cell.size() && cell.find_first_of("=+-@\t\r", first) == first;
}

std::string read_csv_cell(notation::Scanner& in, char separator) {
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

CsvRow read_csv_row(notation::Scanner& in, char separator) {
  CsvRow row;
  do {
    std::string& cell = row.emplace_back(read_csv_cell(in, separator));
    if (cell.starts_with('\'') && looks_like_formula(cell)) cell.erase(0, 1);
  } while (in.accept(separator));
  in.accept('\n');
  return row;
}

std::string csv_cell(std::string_view cell) {
  const bool quoted =
      cell.find_first_of(",\"\r\n") != std::string_view::npos || trim(cell).size() != cell.size();
  std::string text = quoted ? "\"" : "";
  if (looks_like_formula(cell)) text += '\'';
  for (const char c : cell) text.append(c == '"' ? 2 : 1, c);
  return quoted ? text + '"' : text;
}

}  // namespace libgroup::detail::formats
