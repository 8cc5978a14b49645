#include "formats/readers/cycles_file.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <utility>

#include <libgroup/error.hpp>

#include "families/rings.hpp"
#include "formats/readers/table.hpp"
#include "notation/cycles.hpp"
#include "notation/matrix_notation.hpp"
#include "perm/perm.hpp"
#include "puzzle/matrix/matrix_puzzle.hpp"
#include "puzzle/permutation/permutation_puzzle.hpp"
#include "support/text.hpp"

namespace libgroup::detail::formats::readers {
namespace {

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

// A line with a cycle is no header, whatever its first word. Brackets round words are no cycle.
bool holds_cycle(std::string_view line) {
  for (std::size_t at = line.find('('); at != std::string_view::npos; at = line.find('(', at + 1)) {
    const std::size_t after = line.find_first_not_of("0123456789,; \t", at + 1);
    if (after == std::string_view::npos || line[after] == ')') return true;
  }
  return false;
}

class CyclesFile {
 public:
  CyclesFile(notation::Scanner& in, Point first_point) : in_(in), first_point_(first_point) {}

  Puzzle read() {
    skip_separators();
    header_at_ = find_header();
    const std::size_t opening = in_.offset();
    const bool listed = listed_ = !notation::at_matrix(in_) && in_.accept('[');
    for (skip_separators(); !in_.at_end() && !(listed && in_.peek() == ']'); skip_separators())
      entry();
    if (listed && !in_.accept(']')) in_.fail(opening, "this list is not closed");
    skip_separators();
    in_.expect_end();
    if (run_together_at_) {
      if (std::ranges::all_of(written_,
                              [](const Written& move) { return move.cycles.degree == 0; }))
        in_.fail(*run_together_at_, notation::run_together_hint);
      definition_.notes.emplace_back(notation::run_together_hint);
    }
    if (called_ && written_.size() == 1) {
      definition_.notes.push_back("this is taken for one move named " +
                                  quote(written_.front().name) +
                                  ", and not for the name of a group");
    }
    for (; !written_.empty(); written_.pop_front()) {
      Written& move = written_.front();
      definition_.moves.push_back({std::move(move.name), move.cycles.permutation()});
    }
    if (!matrices_.empty()) return matrix_puzzle();
    // It is no error, but a failed export looks the same.
    if (definition_.moves.empty()) definition_.notes.emplace_back("the source has no generators");
    definition_.degree = largest_;
    families::draw_as_ovals(definition_);
    if (!definition_.colours.empty() && definition_.colours.size() < largest_) {
      in_.fail(colours_at_, concat("expected a colour for each of ", largest_, " points, found ",
                                   definition_.colours.size()));
    }
    return in_.blame(opening,
                     [&] { return puzzle::permutation::make_puzzle(std::move(definition_)); });
  }

 private:
  struct Written {
    std::string name;
    notation::Cycles cycles;
  };

  void skip_separators() {
    for (in_.skip_space(); is_one_of(in_.peek(), ",;|") && !in_.at_end(); in_.skip_space()) {
      in_.seek(in_.offset() + 1);
    }
  }

  // The start of the last header row before the generators, or 0.
  std::size_t find_header() {
    const std::size_t start = in_.offset();
    std::size_t found = 0;
    for (; !in_.at_end(); skip_separators()) {
      const std::size_t at = in_.offset();
      const std::string_view line = in_.take_line();
      if (line.find_first_of("([") != std::string_view::npos) break;
      const std::string_view cell = line.substr(line.starts_with('"') ? 1 : 0);
      if (is_heading(lower_case(cell.substr(0, cell.find_first_of(" \t,;|\""))))) found = at;
    }
    in_.seek(start);
    return found;
  }

  [[nodiscard]] bool at_generator() const {
    return notation::at_matrix(in_) || in_.peek() == '(' ||
           (is_one_of(in_.peek(), "\"'") && in_.peek(1) == '(');
  }

  void entry() {
    const std::size_t start = in_.offset();
    std::string name;
    if (!at_generator()) {
      name = read_name();
      in_.take_while([](char c) { return is_one_of(c, " \t:=,;|"); });
      if (!at_generator()) return setting(start, name);
      called_ = in_.since(start) == name;
      if (!names_.insert(name).second) in_.fail(start, "two moves are named " + quote(name));
    }
    if (notation::at_matrix(in_)) return matrix(start, std::move(name));
    const char mark = in_.peek();
    if (mark != '(') in_.accept(mark);
    const std::string owner =
        "move " + (name.empty() ? 'g' + std::to_string(written_.size() + 1) : name);
    notation::Cycles cycles = read_generator(start, owner);
    largest_ = std::max(largest_, cycles.largest);
    if (cycles.run_together && !run_together_at_) run_together_at_ = start;
    if (mark != '(') in_.expect(mark);
    in_.skip_blanks();
    if (!in_.at_end() && !is_one_of(in_.peek(), ",;|]\n")) in_.fail_expected("the end of " + owner);
    if (last_column_ != LastColumn::nothing) {
      std::string cell = read_last_cell(in_);
      if (last_column_ == LastColumn::name && name.empty()) name = std::move(cell);
    }
    if (name.empty()) note_if_wrapped(cycles);
    in_.blame(start, [&] {
      check_storage(written_.size() + 1, largest_);
      puzzle::permutation::check_move_count(written_.size() + 1);
    });
    written_.push_back({std::move(name), std::move(cycles)});
  }

  [[nodiscard]] std::size_t indentation(std::size_t at) const {
    const std::string_view before = in_.since(0).substr(0, at);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    return std::min(line.find_first_not_of(" \t"), line.size());
  }

  // A line of cycles goes on from the one above if it is indented more, and has none of its points.
  notation::Cycles read_generator(std::size_t start, const std::string& owner) {
    notation::Cycles cycles = read_line(owner);
    std::vector<bool> taken;
    for (std::size_t marked = 0; !listed_;) {
      const std::size_t end = in_.offset();
      in_.skip_blanks();
      const std::size_t indent =
          in_.accept('\n') ? in_.take_while([](char c) { return c == ' ' || c == '\t'; }).size()
                           : 0;
      bool goes_on = indent > 0 && in_.peek() == '(' && indent > indentation(start);
      const notation::Cycles more = goes_on ? read_line(owner) : notation::Cycles{};
      if (goes_on) taken.resize(std::max(cycles.largest, more.largest) + 1);
      for (; goes_on && marked < cycles.points.size(); ++marked)
        taken[cycles.points[marked]] = true;
      if (!goes_on || more.points.empty() ||
          std::ranges::any_of(more.points, [&](Point p) { return p != 0 && taken[p]; })) {
        in_.seek(end);
        break;
      }
      cycles.points.insert(cycles.points.end(), more.points.begin(), more.points.end());
      cycles.degree = std::max(cycles.degree, more.degree);
      cycles.largest = std::max(cycles.largest, more.largest);
      if (!std::exchange(indented_, true)) {
        definition_.notes.push_back("an indented line is taken to continue " + owner +
                                    "; a comma between them would part them");
      }
    }
    return cycles;
  }

  notation::Cycles read_line(const std::string& owner) {
    try {
      return notation::read_cycles(in_, notation::LineEnds::stop, owner, first_point_);
    } catch (const InputError& error) {
      if (!std::string_view{error.what()}.ends_with("count from 1")) throw;
      throw InputError(concat(error.what(), ", unless you pass `first-point=0`"));
    }
  }

  // The rest of a long line that was wrapped has no name, and none of the points before it.
  void note_if_wrapped(const notation::Cycles& cycles) {
    if (wrapped_ || written_.empty() || written_.back().name.empty()) return;
    const std::vector<Point>& before = written_.back().cycles.points;
    const std::set<Point> taken(before.begin(), before.end());
    wrapped_ = std::ranges::none_of(
        cycles.points, [&](Point point) { return point != 0 && taken.contains(point); });
    if (!wrapped_) return;
    definition_.notes.push_back(
        "the cycles with no name after " + quote(written_.back().name) +
        " are a generator of their own; to continue a line, end it with \\");
  }

  void matrix(std::size_t start, std::string name) {
    if (matrices_.empty()) matrices_at_ = start;
    matrices_.push_back({std::move(name), notation::read_matrix(in_)});
    if (matrices_.back().rows.size() != matrices_.front().rows.size()) {
      in_.fail(start, "this matrix differs in size from the first");
    }
  }

  Puzzle matrix_puzzle() {
    if (!definition_.moves.empty())
      in_.fail(matrices_at_, "generators must be all matrices or all cycles");
    if (!ring_) {
      in_.fail(matrices_at_,
               "nested lists are read as matrices, which need a line such as "
               "'modulus: 5', 'modulus: Z' or 'field: 4'; write permutations as cycles, such as "
               "(1,2,3)");
    }
    return in_.blame(matrices_at_, [&] {
      return puzzle::matrix::make_matrix_puzzle(std::move(matrices_), *ring_,
                                                std::move(definition_));
    });
  }

  std::string read_name() {
    const std::size_t start = in_.offset();
    std::string name;
    if (in_.peek() == '"') {
      name = read_quoted(in_, '"');
    } else {
      name = in_.written(
          in_.take_while([](char c) { return !is_space(c) && !is_one_of(c, "():=,;|#[]"); }));
    }
    if (trim(name).empty()) {
      in_.seek(start);
      in_.fail_expected("a generator, such as (1,2,3) or R = (1,2,3)");
    }
    if (std::ranges::any_of(name, [](unsigned char c) { return c < 0x20; })) {
      in_.fail(start, "this is not text: the name " + quote(name) + " holds a control character");
    }
    return std::string{trim(name)};
  }

  void setting(std::size_t start, const std::string& name) {
    const std::string key = lower_case(name);
    const std::size_t at = in_.offset();
    if (key == "modulus") {
      ring_ = {notation::read_modulus(in_)};
      return;
    }
    if (key == "field" && (is_digit(in_.peek()) || in_.accept("GF("))) {
      const auto size = static_cast<Point>(in_.number(key, max_degree));
      if (size < 2) in_.fail(at, "the field must be at least 2");
      in_.accept(')');
      ring_ = {in_.blame(at, [&] { return puzzle::matrix::Scalars::field(size).size(); }), true};
      return;
    }
    if (read_setting(in_, key, definition_)) {
      if (key != "metric") colours_at_ = at;
    } else if (start < header_at_ && !is_heading(key)) {
      // Without a header below it, a title could be a generator that has lost its brackets.
      in_.take_line();
      if (!std::exchange(titled_, true))
        definition_.notes.push_back("the text above the header, from " + quote(name) +
                                    ", is taken for a title");
    } else if (std::ranges::all_of(name, is_digit)) {
      in_.fail(start, "expected cycles in brackets, as (1 2 3), like the other generators");
    } else if (written_.empty() && is_heading(key) && !holds_cycle(in_.take_line())) {
      in_.seek(start);
      last_column_ = read_header(in_).last;
    } else {
      in_.fail(start, "expected cycles after " + quote(name) +
                          ", as in R = (1,2,3); a comment starts with #");
    }
  }

  notation::Scanner& in_;
  Point first_point_;
  puzzle::permutation::Definition definition_;
  std::deque<Written> written_;  // the moves, until the whole file has been read
  std::set<std::string> names_;
  LastColumn last_column_ = LastColumn::nothing;
  std::optional<std::size_t> run_together_at_;
  std::size_t header_at_ = 0;
  bool listed_ = false;
  bool called_ = false;  // whether a name touches its bracket, as in `Sp(4,3)`
  bool indented_ = false;
  bool titled_ = false;
  bool wrapped_ = false;
  Point largest_ = 0;
  std::vector<puzzle::matrix::MatrixMove> matrices_;
  std::size_t matrices_at_ = 0;
  std::optional<puzzle::matrix::Ring> ring_;
  std::size_t colours_at_ = 0;
};

}  // namespace

Puzzle read_cycles_file(notation::Scanner& in, Point first_point) {
  return CyclesFile{in, first_point}.read();
}

}  // namespace libgroup::detail::formats::readers
