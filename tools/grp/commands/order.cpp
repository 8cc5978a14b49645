#include <libgroup/group.hpp>

#include "grp/arguments.hpp"
#include "grp/output/fields.hpp"

namespace grp {
namespace {

Exit run_order(const Arguments& arguments) {
  const libgroup::Puzzle puzzle = arguments.puzzle();
  if (arguments.has("monte-carlo")) {
    const auto probable = libgroup::probable_order(puzzle.generators(), arguments.options());
    print_record(
        arguments.format(),
        {{"order", probable.lower_bound.get_str()},
         {"factorisation", to_text(probable.factorisation)},
         {"proven", false},
         {"proof", "none: a lower bound, too small with probability below 2^-" +
                       std::to_string(probable.error_bits) +
                       " if product replacement gives uniform elements, which is not proven"}});
    return Exit::yes;
  }
  const libgroup::Group group{puzzle.generators(), arguments.options()};
  Record record = order_fields(group);
  const libgroup::Integer positions = puzzle.positions(group);
  if (positions != group.order()) record.push_back({"positions", positions.get_str()});
  print_record(arguments.format(), record);
  return Exit::yes;
}

}  // namespace

Command order_command() {
  return {"order",
          "the order of the group, its factorisation, and how it was proven",
          {"SOURCE"},
          {{"monte-carlo", "", "skip the proof, and say so"}},
          {"grp order cube:3", "grp order \"(1,2,3),(1,2)\" --format json",
           "grp order cube:3 --moves U,R"},
          run_order};
}

}  // namespace grp
