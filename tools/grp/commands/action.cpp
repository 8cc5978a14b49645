#include <algorithm>
#include <iostream>

#include <libgroup/actions.hpp>
#include <libgroup/error.hpp>

#include "grp/arguments.hpp"
#include "grp/output/fields.hpp"

namespace grp {
namespace {

using libgroup::InputError;
using libgroup::Points;

std::vector<Points> chosen_sets(const Arguments& arguments, const libgroup::Group& group) {
  if (const auto k = arguments.number("sets")) return libgroup::subsets(group.degree(), *k);
  if (const auto points = arguments.point_set("orbit")) {
    std::vector<Points> singletons;
    for (const Points& orbit : orbits(group)) {
      if (std::ranges::find_first_of(orbit, *points) == orbit.end()) continue;
      for (const libgroup::Point point : orbit) singletons.push_back({point});
    }
    std::ranges::sort(singletons);
    return singletons;
  }
  const auto block = arguments.point_set("blocks");
  if (!block || block->empty())
    throw InputError("give --orbit, --blocks or --sets; see 'grp action --help'");
  for (const libgroup::Cells& system : block_systems(group, block->front())) {
    const auto holds = [&](const Points& cell) {
      return std::ranges::all_of(
          *block, [&](auto point) { return std::ranges::binary_search(cell, point); });
    };
    if (std::ranges::any_of(system, holds)) return system;
  }
  throw InputError("no minimal block holds these points; 'grp info' lists the blocks");
}

Exit run_action(const Arguments& arguments) {
  arguments.exclusive({"orbit", "blocks", "sets"});
  const libgroup::Puzzle puzzle = arguments.puzzle();
  const libgroup::Group group{puzzle.generators(), arguments.options()};
  const std::vector<Points> sets = chosen_sets(arguments, group);
  const std::vector<std::string> generators = to_strings(action_on(group.generators(), sets));
  if (arguments.format() == Format::json) {
    print_record(
        Format::json,
        {{"degree", sets.size()}, {"points", to_numbers(sets)}, {"generators", generators}});
    return Exit::yes;
  }
  // Either form is a file of cycles, so that another command can read it.
  const RowPrinter printer{arguments.format(), {"generator"}};
  for (const std::string& generator : generators) printer.print({generator});
  return Exit::yes;
}

}  // namespace

Command action_command() {
  return {"action",
          "the generators' action on orbits, on blocks or on k-sets",
          {"SOURCE"},
          {{"orbit", "POINTS", "on the orbits of these points"},
           {"blocks", "POINTS", "on the system of the minimal block that holds these points"},
           {"sets", "K", "on the K-sets of points, in lexicographic order"}},
          {"grp action sym:5 --sets 2", "grp action cube:3 --blocks 1 | grp order -"},
          run_action};
}

}  // namespace grp
