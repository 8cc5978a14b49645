#include "formats/csv.hpp"

#include <csv.h>

#include <memory>
#include <utility>

#include <libgroup/error.hpp>

#include "support/text.hpp"

namespace libgroup::detail::formats {
namespace {

// Looking past apostrophes makes the guard reversible: a guarded cell loses exactly one.
bool looks_like_formula(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of('\'');
  return first < cell.size() && cell.find_first_of("=+-@\t\r", first) == first;
}

// `next_line` gives lines with their ends, and then an empty one.
template <class NextLine>
CsvRow parse_row(char separator, const NextLine& next_line) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner{&parser, csv_free};
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  struct Row {
    CsvRow cells;
    bool whole = false;
  } row;
  const auto add_cell = [](void* text, std::size_t size, void* to) {
    std::string& cell = static_cast<Row*>(to)->cells.emplace_back(static_cast<char*>(text), size);
    if (cell.starts_with('\'') && looks_like_formula(cell)) cell.erase(0, 1);
  };
  const auto end_row = [](int /*mark*/, void* to) { static_cast<Row*>(to)->whole = true; };
  while (!row.whole) {
    const std::string line = next_line();
    if (line.empty()) throw InputError("a quote in this row is not closed");
    if (csv_parse(&parser, line.data(), line.size(), add_cell, end_row, &row) != line.size())
      throw InputError("a quote in this row is not at the start or the end of its cell");
  }
  if (row.cells.empty()) row.cells.emplace_back();
  return std::move(row.cells);
}

}  // namespace

char csv_separator(std::string_view text, std::string_view candidates) {
  const std::size_t first = text.find_first_of(candidates);
  return first == std::string_view::npos ? candidates.front() : text[first];
}

CsvRow read_csv_row(notation::Scanner& in, char separator) {
  return in.blame(in.offset(), [&] {
    return parse_row(separator, [&] {
      if (in.at_end()) return std::string{};
      const std::string line = in.written(in.take_while([](char c) { return c != '\n'; }));
      in.accept('\n');
      return line + '\n';
    });
  });
}

CsvRow filled_cells(std::string_view line, char separator) {
  std::string rest = std::string{line} + '\n';
  CsvRow cells = parse_row(separator, [&] { return std::exchange(rest, {}); });
  std::erase(cells, std::string{});
  return cells;
}

std::string csv_cell(std::string_view cell) {
  std::string text = (looks_like_formula(cell) ? "'" : "") + std::string{cell};
  if (cell.find_first_of(",\"\r\n") == std::string_view::npos && trim(cell).size() == cell.size())
    return text;
  std::string quoted(2 * text.size() + 2, '\0');
  quoted.resize(csv_write(quoted.data(), quoted.size(), text.data(), text.size()));
  return quoted;
}

}  // namespace libgroup::detail::formats
