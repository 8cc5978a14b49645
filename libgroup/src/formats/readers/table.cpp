#include "formats/readers/table.hpp"

#include <algorithm>
#include <numeric>

#include "notation/labels.hpp"
#include "puzzle/permutation/palette.hpp"
#include "support/text.hpp"

namespace libgroup::detail::formats::readers {
namespace {

LastColumn last_column(const std::vector<notation::Label>& cells) {
  if (cells.size() < 2 || std::ranges::any_of(cells.back().text, is_digit))
    return LastColumn::nothing;
  const auto names = [](const notation::Label& cell) {
    return cell.text.starts_with("name") || cell.text.starts_with("move");
  };
  if (names(cells.back()) && !names(cells.front())) return LastColumn::name;
  const bool holds_generator =
      is_heading(cells.back().text) || (cells.size() == 2 && names(cells.front()));
  return holds_generator ? LastColumn::nothing : LastColumn::remark;
}

std::vector<std::size_t> column_order(const std::vector<notation::Label>& cells) {
  std::vector<std::size_t> numbers;
  std::string_view stem;
  for (const notation::Label& cell : cells) {
    const std::size_t digits = cell.text.find_last_not_of("0123456789") + 1;
    if (digits == cell.text.size()) continue;
    if (numbers.empty()) stem = cell.text.substr(0, digits);
    const auto number = notation::Label{cell.text.substr(digits), 0}.number();
    if (!number || cell.text.substr(0, digits) != stem) return {};
    numbers.push_back(*number);
  }
  // Bare numbers could as well be a title's date.
  if (stem.empty() || std::ranges::is_sorted(numbers)) return {};
  std::vector<std::size_t> order(numbers.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t column) { return numbers[column]; });
  return order;
}

bool could_be_images(const std::vector<notation::Label>& cells) {
  std::vector<std::size_t> numbers;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const auto number = cells[i].number();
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
    text += in.take_while([&](char c) { return c != mark && c != '\n'; });
    if (!in.accept(mark)) in.fail(start, "this quote is not closed");
    more = in.accept(mark);
    if (more) text += mark;
  }
  return text;
}

bool read_setting(notation::Scanner& in, std::string_view key,
                  puzzle::permutation::Definition& definition) {
  if (key != "metric" && key != "colours" && key != "colors") return false;
  const std::size_t at = in.offset();
  std::string_view value = in.take_line();
  value = value.substr(0, value.find_last_not_of(",;\"") + 1);
  if (value.starts_with('"')) value.remove_prefix(1);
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
  notation::Scanner row{lower_case(in.take_line()), "header"};
  const std::vector<notation::Label> cells = notation::read_labels(row, 0);
  return {last_column(cells), column_order(cells), could_be_images(cells)};
}

std::string read_last_cell(notation::Scanner& in) {
  const auto separates = [](char c) { return c == ',' || c == ';' || c == '|' || c == '\t'; };
  const auto skip_separators = [&] {
    in.take_while([&](char c) { return separates(c) || c == ' '; });
  };
  skip_separators();
  std::string cell =
      in.peek() == '"' ? read_quoted(in, '"') : std::string{trim(in.take_while([&](char c) {
        return !separates(c) && c != '\n' && c != '#' && c != '(';
      }))};
  skip_separators();
  in.skip_blanks();
  if (!in.at_end() && in.peek() != '\n') in.fail_expected("the end of the row");
  return cell;
}

}  // namespace libgroup::detail::formats::readers
