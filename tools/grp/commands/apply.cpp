#include <libgroup/error.hpp>

#include "grp/arguments.hpp"
#include "grp/output/fields.hpp"

namespace grp {
namespace {

// A long solution does not fit on a command line.
std::string read_word(const Arguments& arguments) {
  if (arguments.operands().back() != "-") return arguments.operands().back();
  if (arguments.operands().front() == "-")
    throw libgroup::InputError("SOURCE and WORD cannot both be standard input");
  return libgroup::load_text("-");
}

// Brackets mean different things to different people, so the table shows what they meant here.
void add_expansion(Record& record, const libgroup::Puzzle& puzzle, const std::string& word,
                   const Arguments& arguments) {
  constexpr std::size_t longest = 2000;
  if (arguments.format() != Format::table || word.find('[') == std::string::npos) return;
  std::string expansion;
  try {
    expansion = puzzle.expand(word, arguments.notation());
  } catch (const libgroup::LimitError&) {
    expansion = "(too long to write out)";
  }
  if (expansion.size() > longest)
    expansion.replace(expansion.rfind(' ', longest) + 1, std::string::npos, "...");
  record.push_back({"word", expansion});
}

Exit run_apply(const Arguments& arguments) {
  const libgroup::Puzzle puzzle = arguments.puzzle();
  const auto given = arguments.text("position");
  const std::string word = read_word(arguments);
  const libgroup::Position position = puzzle.apply(
      given ? puzzle.parse_position(*given) : puzzle.solved(), word, arguments.notation());
  if (arguments.format() == Format::table) print_picture(puzzle, position);
  Record record;
  add_expansion(record, puzzle, word, arguments);
  record.push_back({"position", puzzle.format_as(arguments.style(), position)});
  record.push_back({"solved", position == puzzle.solved()});
  print_record(arguments.format(), record);
  return Exit::yes;
}

}  // namespace

Command apply_command() {
  return {"apply",
          "the position that a word reaches",
          {"SOURCE", "WORD"},
          {{"position", "P", "start from here, not from the solved position"}},
          {"grp apply cube:3 \"R U R' U'\"", "grp apply sym:5 \"[g1,g2]^3\" --position \"(1,2)\""},
          run_apply};
}

}  // namespace grp
