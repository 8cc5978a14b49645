#include <libgroup/error.hpp>

#include "grp/arguments.hpp"

namespace grp {
namespace {

using libgroup::Permutation;

std::string cycle_type_text(const Permutation& permutation) {
  std::string text;
  for (const auto& [length, count] : permutation.cycle_type()) {
    if (!text.empty()) text += ' ';
    text += std::to_string(length);
    if (count > 1) text += '^' + std::to_string(count);
  }
  return text;
}

Exit run_element(const Arguments& arguments) {
  const bool typed = arguments.operands().size() == 2;
  arguments.exclusive({"word", "random", "rank"});
  if (typed == (arguments.has("word") || arguments.has("random") || arguments.has("rank"))) {
    throw libgroup::InputError(
        "give one of PERM, --word, --random and --rank; see 'grp element --help'");
  }
  const libgroup::Puzzle puzzle = arguments.puzzle();
  const libgroup::Group group{puzzle.generators(), arguments.options()};
  const std::vector<std::string> keys{"element", "order", "cycle_type", "even", "member", "rank"};
  // An element is cycles, unless another style is asked for and it is a position too.
  const auto written = [&](const Permutation& element) {
    if (!arguments.has("print") || puzzle.has_colours() || !puzzle.points_are_pieces())
      return to_string(element);
    return puzzle.format_as(arguments.style(), puzzle.position(element));
  };
  const auto describe = [&](const Permutation& element) {
    const std::optional<libgroup::Integer> rank = group.rank(element);
    return std::vector<Value>{written(element),         element.order().get_str(),
                              cycle_type_text(element), element.is_even(),
                              rank.has_value(),         rank ? rank->get_str() : ""};
  };

  if (const auto count = arguments.number("random")) {
    std::mt19937_64 random{arguments.options().seed};
    // The table is bare permutations, ready for --positions.
    const bool bare = arguments.format() == Format::table;
    const RowPrinter printer{arguments.format(), keys};
    for (std::uint64_t i = 0; i < *count; ++i) {
      const Permutation element = group.random_element(random);
      printer.print(bare ? std::vector<Value>{written(element)} : describe(element));
    }
    return Exit::yes;
  }

  Permutation element;
  if (typed) element = read_element(arguments.operands()[1], puzzle);
  if (const auto rank = arguments.integer("rank")) element = group.unrank(*rank);
  if (const auto word = arguments.text("word"))
    element = puzzle.element(*word, arguments.notation());
  Record record;
  for (Value& value : describe(element)) record.push_back({keys[record.size()], std::move(value)});
  print_record(arguments.format(), record);
  return Exit::yes;
}

}  // namespace

Command element_command() {
  return {
      "element",
      "an element's order, cycle type and rank, or uniform random elements",
      {"SOURCE", "[PERM]"},
      {{"word", "WORD", "the element that this word is"},
       {"random", "N", "N uniform random elements, by --seed"},
       {"rank", "R", "the element of this rank, from 0"}},
      {"grp element cube:3 --word \"R U2 D' B D'\"", "grp element mathieu:12 --random 3 --seed 7"},
      run_element};
}

}  // namespace grp
