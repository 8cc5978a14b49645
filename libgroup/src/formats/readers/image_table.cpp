#include "formats/readers/image_table.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "formats/lines.hpp"
#include "formats/readers/image_lists.hpp"
#include "formats/readers/table.hpp"

namespace libgroup::detail::formats::readers {
namespace {

constexpr std::string_view cell_separators = ",;|:=(){}";

bool ends_cell(char c) {
  return is_space(c) || contains(cell_separators, {&c, 1}) || c == '[' || c == ']' || c == '#';
}

// Also as NumPy and spreadsheets write one: `2.0` or `2.00e+00`.
std::optional<double> whole_number(std::string_view cell) {
  if (cell.empty() || !is_digit(cell.front())) return std::nullopt;
  if (std::ranges::all_of(cell, is_digit)) cell = cell.substr(0, 300);  // keeps it finite
  double value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  if (error != std::errc{} || end != cell.data() + cell.size() || value != std::floor(value))
    return std::nullopt;
  return value;
}

class ImageTable {
 public:
  explicit ImageTable(notation::Scanner& in) : in_(in) {}

  Puzzle read(std::optional<Images> images) {
    skip_index_heading();
    while (!in_.at_end()) item();
    if (!openings_.empty()) in_.fail(openings_.back(), "this list is not closed");
    end_line();
    if (!images && could_be_cycles()) {
      in_.fail(lists_.front().offset,
               "bare numbers could be a cycle or a list of images: for images, pass "
               "`images=active` or `images=passive`; for a cycle, write brackets, as (1 2 3)");
    }
    if (lists_.empty()) in_.fail(0, "expected generators, such as (1,2,3) or [2,3,1]");
    // Else a bad first cell would pass for a name.
    for (const ImageList& list : lists_) {
      const std::size_t expected = lists_.front().images.size();
      if (bracketed_ || list.images.size() == expected) continue;
      if (const std::string& name = lists_.front().name; !name.empty() && list.name.empty())
        in_.fail(lists_.front().offset,
                 "expected a whole number before this, found " + quote(name));
      in_.fail(list.offset, concat("expected ", expected, " images, as in the first row, found ",
                                   list.images.size()));
    }
    return make_image_puzzle(in_, std::move(lists_), images, std::move(definition_),
                             images != Images::passive || has_metric_);
  }

 private:
  // pandas heads its columns `,0,1,2`, and starts each row with its label.
  void skip_index_heading() {
    in_.skip_space();
    const std::size_t start = in_.offset();
    if (in_.take_line().starts_with(",0,1")) {
      in_.skip_space();
      labelled_ = in_.peek() != ',';
    }
    if (!labelled_) in_.seek(start);
  }

  void item() {
    in_.skip_blanks();
    const std::size_t start = in_.offset();
    const char c = in_.peek();
    if (in_.at_end()) return;
    if (in_.accept('\n')) {
      if (openings_.empty()) end_line();
    } else if (in_.accept('[')) {
      if (!row_.images.empty()) in_.fail(start, "a list cannot hold both numbers and lists");
      if (!openings_.empty() && name_at_ < openings_.back()) names_.clear();  // of the outer list
      openings_.push_back(start);
      in_.check_nesting(openings_.size());
    } else if (in_.accept(']')) {
      if (openings_.empty()) in_.fail(start, "this bracket was not opened");
      if (openings_.size() > 2 && !row_.images.empty()) {
        in_.fail(row_.offset,
                 "lists of lists are read as matrices, which need a line such as "
                 "'modulus: 5'; write a cycle as (1,2,3)");
      }
      openings_.pop_back();
      end_row();
    } else if (c == '"' || c == '\'') {
      quoted(start, c);
    } else if (ends_cell(c)) {
      if (c == '{') names_.clear();  // that of a dictionary
      in_.seek(start + 1);
    } else {
      cell(start);
    }
  }

  // Quotes around numbers are only a spreadsheet's.
  void quoted(std::size_t start, char quote_mark) {
    in_.seek(start + 1);
    if (std::exchange(closing_quote_, 0) == start + 1) return;
    in_.seek(start);
    std::string text = read_quoted(in_, quote_mark);
    if (text.find_first_not_of("0123456789.,;[] \t") != std::string::npos)
      return name(start, std::move(text));
    closing_quote_ = in_.offset();
    in_.seek(start + 1);
  }

  void cell(std::size_t start) {
    const std::string_view text =
        in_.take_while([&](char c) { return !ends_cell(c) && in_.offset() + 1 != closing_quote_; });

    if (in_.peek() == '(') {
      if (text.ends_with("array") || text.ends_with("tensor")) return names_.clear();
      in_.fail(start, "the function " + quote(text) + " is not understood");
    }
    const std::optional<double> number = whole_number(text);
    if (!number) return name(start, in_.written(text));
    if (!std::exchange(line_begun_, true) && labelled_) return;
    if (!openings_.empty() && !names_.empty() && name_at_ > openings_.back()) {
      in_.fail(name_at_, "expected a whole number, found " + quote(names_.back()));
    }
    if (*number > max_degree)
      in_.refuse(start, concat("point ", quote(text), " is over the limit of ", max_degree));
    if (row_.images.empty()) row_.offset = start;
    bracketed_ = bracketed_ || !openings_.empty();
    row_.images.push_back(static_cast<Point>(*number));
  }

  void name(std::size_t start, std::string text) {
    if (!row_.images.empty() && openings_.empty() && header_.last != LastColumn::nothing) {
      in_.seek(start);
      text = read_last_cell(in_);
      if (header_.last == LastColumn::remark) return;
    } else if (!row_.images.empty() || names_.size() == 1) {
      misplaced_ = misplaced_.value_or(std::pair{start, text});
      if (!row_.images.empty()) fail_misplaced();
    }
    if (!std::exchange(line_begun_, true) && openings_.empty() && opens_with_word(start, text))
      return;
    name_at_ = start;
    if (names_.size() < 2) names_.push_back(std::move(text));
  }

  // Reads a line that is a setting or a header, if its first word shows that it is.
  bool opens_with_word(std::size_t start, std::string_view word) {
    const std::size_t end = in_.offset();
    in_.take_while([](char c) {
      return c == ':' || c == '=' || c == ',' || c == ';' || c == ' ' || c == '\t';
    });
    has_metric_ = has_metric_ || lower_case(word) == "metric";
    if (read_setting(in_, lower_case(word), definition_)) return true;
    const bool header =
        lists_.empty() && is_heading(lower_case(word)) && !contains(in_.take_line(), "[");
    in_.seek(header ? start : end);
    if (header) header_ = read_header(in_);
    if (header && header_.could_be_images) {
      in_.fail(start, "this row could be a header or a move named " + quote(word) +
                          ": rename the move, or number the columns in order");
    }
    words_at_ = start;
    return header;
  }

  [[noreturn]] void fail_misplaced() const {
    in_.fail(misplaced_->first, "expected a whole number, found " + quote(misplaced_->second));
  }

  void end_row() {
    if (row_.images.empty()) return;
    if (names_.size() > 1 && misplaced_) fail_misplaced();
    misplaced_.reset();
    if (header_.order.size() == row_.images.size()) {
      const std::vector<Point> cells = row_.images;
      for (std::size_t i = 0; i < cells.size(); ++i) row_.images[i] = cells[header_.order[i]];
    }
    if (!names_.empty()) row_.name = std::move(names_.front());
    names_.clear();
    in_.blame(row_.offset, [&] { puzzle::permutation::check_move_count(lists_.size() + 1); });
    lists_.push_back(std::exchange(row_, {}));
  }

  // Words alone on a line are a title or a heading, if they come first.
  void end_line() {
    end_row();
    if (!names_.empty() && !lists_.empty()) {
      in_.fail(name_at_, "expected a list of images after " + quote(names_.back()) +
                             "; a comment starts with #");
    }
    if (!names_.empty() && words_at_) {
      const std::size_t end = in_.offset();
      in_.seek(*words_at_);
      header_ = read_header(in_);
      in_.seek(end);
    }
    names_.clear();
    words_at_.reset();
    misplaced_.reset();
    line_begun_ = false;
  }

  // Cycles count from 1, differ in length, and by custom start at their least point.
  [[nodiscard]] bool could_be_cycles() const {
    if (bracketed_ || lists_.empty()) return false;
    bool uneven = false;
    bool least_first = true;
    for (const ImageList& list : lists_) {
      const Point least = std::ranges::min(list.images);
      if (least == 0) return false;
      uneven = uneven || list.images.size() != lists_.front().images.size();
      least_first = least_first && list.images.front() == least;
    }
    return lists_.size() == 1 || uneven || least_first;
  }

  notation::Scanner& in_;
  puzzle::permutation::Definition definition_;
  std::vector<ImageList> lists_;
  ImageList row_;
  std::vector<std::string> names_;  // since the last list
  std::size_t name_at_ = 0;
  std::optional<std::size_t> words_at_;  // the start of this line, if that is a word
  std::optional<std::pair<std::size_t, std::string>> misplaced_;  // the first word after a name
  Header header_;
  std::vector<std::size_t> openings_;
  std::size_t closing_quote_ = 0;  // just past it, while within quoted numbers
  bool bracketed_ = false;
  bool labelled_ = false;
  bool has_metric_ = false;
  bool line_begun_ = false;
};

}  // namespace

Puzzle read_image_table(notation::Scanner& in, std::optional<Images> images) {
  return ImageTable{in}.read(images);
}

}  // namespace libgroup::detail::formats::readers
