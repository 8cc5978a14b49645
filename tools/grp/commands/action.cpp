#include <algorithm>
#include <iostream>

#include <libgroup/actions.hpp>
#include <libgroup/error.hpp>
#include <libgroup/homomorphism.hpp>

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
    throw InputError("give --orbit, --blocks, --sets or --cosets; see 'grp action --help'");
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
  arguments.exclusive({"orbit", "blocks", "sets", "cosets"});
  const libgroup::Group group = arguments.group();
  Record record;
  std::vector<libgroup::Permutation> images;
  if (const auto subgroup = arguments.other_group("cosets")) {
    images = action_on_cosets(group, *subgroup);
    record = {{"degree", libgroup::Integer{group.order() / subgroup->order()}.get_ui()}};
  } else {
    const std::vector<Points> sets = chosen_sets(arguments, group);
    images = action_on(group.generators(), sets);
    record = {{"degree", sets.size()}, {"points", to_numbers(sets)}};
  }
  const std::vector<std::string> generators = to_strings(images);
  record.push_back({"generators", generators});
  if (arguments.has("kernel")) {
    const libgroup::Homomorphism action{group, std::move(images)};
    const libgroup::Group kernel = action.kernel();
    record = order_fields(kernel);
    record.insert(record.end(), {{"image_order", action.image().order().get_str()},
                                 {"generators", to_strings(kernel.generators())}});
  }
  if (arguments.format() == Format::json || arguments.has("kernel")) {
    print_record(arguments.format(), record);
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
          "the generators' action on orbits, blocks, k-sets or cosets, or its kernel",
          {"SOURCE"},
          {{"orbit", "POINTS", "on the orbits of these points"},
           {"blocks", "POINTS", "on the system of the minimal block that holds these points"},
           {"sets", "K", "on the K-sets of points, in lexicographic order"},
           {"cosets", "SOURCE", "on the right cosets of this subgroup, which is point 1"},
           {"kernel", "", "give the elements that act trivially instead"}},
          {"grp action sym:5 --sets 2", "grp action sym:4 --cosets dihedral:4 --kernel",
           "grp action cube:3 --blocks 1 | grp order -"},
          run_action};
}

}  // namespace grp
