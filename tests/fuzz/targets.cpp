#include "fuzz/targets.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

#include <libgroup/libgroup.hpp>

#include "families/builtins.hpp"
#include "formats/readers/positions_file.hpp"
#include "puzzle/puzzle_kind.hpp"
#include "support/text.hpp"

namespace test {
namespace {

using namespace libgroup;

// A number that is large, but under the limits, only makes honest work that starves the fuzzer.
bool has_slow_number(std::string_view text, std::size_t most_digits) {
  for (std::size_t start = 0; start < text.size(); ++start) {
    std::size_t end = start;
    while (end < text.size() && detail::is_digit(text[end])) ++end;
    std::string_view digits = text.substr(start, end - start);
    while (digits.starts_with('0')) digits.remove_prefix(1);
    if (digits.size() > most_digits && digits.size() < 9) return true;
    start = end;
  }
  return false;
}

// So does a matrix group on many vectors, as `sl:8,5` on 5^8.
bool has_slow_power(std::string_view text) {
  double dimension = 0;
  return std::ranges::any_of(text, [&](char c) {
    if (c < '1' || c > '9') return false;
    return std::pow(c - '0', std::exchange(dimension, c - '0')) > 20000;
  });
}

void check_round_trip(const Puzzle& puzzle, std::size_t choice) {
  if (puzzle.model().definition() == nullptr || puzzle.model().degree() > 100 ||
      puzzle.move_names().empty())
    return;
  const auto format = static_cast<FileFormat>(choice % 4);
  std::string text;
  try {
    text = convert(puzzle, format).text;
  } catch (const LimitError&) {
    return;
  }
  const auto fail = [&](const std::string& cause) {
    throw std::logic_error(cause + " in\n" + text);
  };
  try {
    const std::vector<Permutation> before = puzzle.generators();
    const std::vector<Permutation> after = read_puzzle(text).generators();
    // twsearch's files may number the points anew.
    std::vector<Permutation> moves = after;
    if (format == FileFormat::cayleypy) moves.resize(before.size());  // The other steps follow.
    if (format == FileFormat::tws ? !std::ranges::equal(before, after, {}, &Permutation::cycle_type,
                                                        &Permutation::cycle_type)
                                  : before != moves) {
      fail("the generators changed");
    }
  } catch (const Error& error) {
    fail(error.what());
  }
}

Puzzle read_with(std::string_view target, std::string_view text) {
  if (target == "builtin")
    return detail::families::make_builtin(text, [](std::string_view part) { return load(part); });
  if (target == "cycles") return read_puzzle(text);  // with boards, and the telling of formats
  if (target == "python" && text.find("Cycles[") != std::string_view::npos) target = "mathematica";
  return read_puzzle(text, "text", {.format = parse_source_format(target)});
}

// The last character picks the puzzle.
void read_moves_or_positions(std::string_view target, std::string_view text) {
  static const std::vector<Puzzle> puzzles{
      read_puzzle("Set C 3 2\nSet E 3 1\nSolved\nC\n1 2 3\n? 0 1\nE\n1 1 2\nEnd\n"
                  "Move R\nC\n2 3 1\n1 0 0\nEnd\nMove U\nE\n2 3 1\nEnd\nMoveAlias F R U"),
      load("cube:2"),
      load("sliding:2x3"),
      load("hanoi:3x3"),
      load("cube:3"),
      load("burnt-pancake:3"),
      load("sl:2,3"),
      load("cube:4"),
      read_puzzle("Set C 3 2\nSolved\nEnd\nMove R\nC\n2 3 1\n1 0 0\nEnd")};
  const Puzzle& puzzle =
      puzzles[text.empty() || !detail::is_digit(text.back())
                  ? 0
                  : static_cast<std::size_t>(text.back() - '0') % puzzles.size()];
  if (!text.empty()) text.remove_suffix(1);
  if (target == "word") {
    const Notation notation = text.size() % 2 == 0 ? Notation::group : Notation::cubing;
    static_cast<void>(puzzle.format(puzzle.apply(puzzle.solved(), text, notation)));
    static_cast<void>(puzzle.scramble(text, notation));
    return;
  }
  detail::notation::Scanner in{text, "text"};
  for (const Scramble& scramble : detail::formats::readers::read_positions_file(in, puzzle)) {
    const Puzzle own = scramble.puzzle.value_or(puzzle);
    for (const PositionStyle style :
         {PositionStyle::standard, PositionStyle::list, PositionStyle::own}) {
      if (own.format(own.parse_position(own.format_as(style, scramble.position))) !=
          own.format(scramble.position))
        throw std::logic_error("a position changed");
    }
  }
}

}  // namespace

bool fuzz(std::string_view target, std::string_view text) {
  // A product's parts could name files, or standard input.
  const bool builtin = target == "builtin";
  if (builtin && text.find_first_of("-./") != std::string_view::npos) return false;
  if (builtin && has_slow_power(text)) return false;
  if (has_slow_number(text, builtin ? 1 : 3)) return false;
  try {
    if (target == "word" || target == "positions") {
      read_moves_or_positions(target, text);
    } else {
      check_round_trip(read_with(target, text), text.size());
    }
  } catch (const Error&) {
    return false;
  }
  return true;
}

}  // namespace test
