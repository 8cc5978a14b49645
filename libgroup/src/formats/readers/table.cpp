#include "formats/readers/table.hpp"

#include <algorithm>
#include <numeric>

#include "formats/csv.hpp"
#include "notation/labels.hpp"
#include "puzzle/permutation/palette.hpp"
#include "support/text.hpp"

namespace libgroup::detail::formats::readers {
namespace {

constexpr std::string_view cell_marks = ",;\t|";

LastColumn last_column(const CsvRow& cells) {
  if (cells.size() < 2 || std::ranges::any_of(cells.back(), is_digit)) return LastColumn::nothing;
  const auto names = [](const std::string& cell) {
    return cell.starts_with("name") || cell.starts_with("move");
  };
  if (names(cells.back()) && !names(cells.front())) return LastColumn::name;
  const bool holds_generator =
      is_heading(cells.back()) || (cells.size() == 2 && names(cells.front()));
  return holds_generator ? LastColumn::nothing : LastColumn::remark;
}

std::vector<std::size_t> column_order(const CsvRow& cells) {
  std::vector<std::size_t> numbers;
  std::string_view stem;
  for (const std::string_view cell : cells) {
    const std::size_t digits = cell.find_last_not_of("0123456789") + 1;
    if (digits == cell.size()) continue;
    if (numbers.empty()) stem = cell.substr(0, digits);
    const auto number = notation::Label{cell.substr(digits), 0}.number();
    if (!number || cell.substr(0, digits) != stem) return {};
    numbers.push_back(*number);
  }
  // Bare numbers could as well be a title's date.
  if (stem.empty() || std::ranges::is_sorted(numbers)) return {};
  std::vector<std::size_t> order(numbers.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t column) { return numbers[column]; });
  return order;
}

bool could_be_images(const CsvRow& cells) {
  std::vector<std::size_t> numbers;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const auto number = notation::Label{cells[i], 0}.number();
    if (!number) return false;
    numbers.push_back(*number);
  }
  if (std::ranges::is_sorted(numbers)) return false;
  std::ranges::sort(numbers);
  return numbers.front() <= 1 && numbers.back() - numbers.front() + 1 == numbers.size() &&
         std::ranges::adjacent_find(numbers) == numbers.end();
}

}  // namespace

std::string read_quoted(notation::Scanner& in, char mark) {
  const std::size_t start = in.offset();
  in.expect(mark);
  std::string text;
  for (bool more = true; more;) {
    text += in.written(in.take_while([&](char c) { return c != mark && c != '\n'; }));
    if (!in.accept(mark)) in.fail(start, "this quote is not closed");
    more = in.accept(mark);
    if (more) text += mark;
  }
  return text;
}

std::string whole_cell(std::string_view line) {
  if (!line.starts_with('"'))
    return std::string{line.substr(0, line.find_last_not_of(",;\t ") + 1)};
  std::string joined;
  for (const std::string& cell :
       filled_cells(line, csv_separator(line.substr(std::min(line.find('"', 1), line.size())))))
    joined += (joined.empty() ? "" : ",") + cell;
  return joined;
}

bool read_setting(notation::Scanner& in, std::string_view key,
                  puzzle::permutation::Definition& definition) {
  if (key != "metric" && key != "colours" && key != "colors") return false;
  const std::size_t at = in.offset();
  const std::string_view line = in.take_line();
  const std::string value = in.blame(at, [&] { return whole_cell(in.written(line)); });
  if (key == "metric") {
    definition.metric = in.blame(at, [&] { return parse_metric(trim(value)); });
  } else {
    notation::Scanner labels{value, "colours"};
    definition.colours = puzzle::permutation::read_colours(labels, 0);
  }
  return true;
}

bool is_heading(std::string_view word) {
  if (word.ends_with('s')) word.remove_suffix(1);
  return word == "name" || word == "move" || word == "generator" || word == "cycle" ||
         word == "permutation" || word == "sep";
}

Header read_header(notation::Scanner& in) {
  std::string line = lower_case(in.take_line());
  std::erase_if(line,
                [](char c) { return c == '"' || c == '[' || c == ']'; });  // It may be a title.
  const CsvRow cells = filled_cells(line, line.find_first_of(cell_marks) == std::string::npos
                                              ? ' '
                                              : csv_separator(line, cell_marks));
  return {last_column(cells), column_order(cells), could_be_images(cells)};
}

std::string read_last_cell(notation::Scanner& in) {
  const std::size_t start = in.offset();
  const std::string_view rest = in.take_while([](char c) { return c != '\n'; });
  const std::string_view line = rest.substr(0, rest.find('#', rest.rfind('"') + 1));
  const char separator =
      csv_separator(line.substr(line.starts_with('"') ? line.rfind('"') : 0), cell_marks);
  const CsvRow cells = in.blame(start, [&] { return filled_cells(in.written(line), separator); });
  const bool bare_cycle = line.find('(') < line.find('"');
  if (cells.size() > 1 || bare_cycle)
    in.fail(start, "expected one more cell, and the end of the row");
  return cells.empty() ? "" : cells.front();
}

}  // namespace libgroup::detail::formats::readers
