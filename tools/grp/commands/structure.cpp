#include <libgroup/structure.hpp>

#include "grp/arguments.hpp"
#include "grp/output/fields.hpp"

namespace grp {
namespace {

Exit run_structure(const Arguments& arguments) {
  const libgroup::Group group = arguments.group();
  Record record = description_fields(group, arguments.format());
  record.insert(record.begin() + 1, {"order", group.order().get_str()});
  record.push_back({"nilpotent", is_nilpotent(group)});
  print_record(arguments.format(), without_blanks(record, arguments.format()));
  return Exit::yes;
}

}  // namespace

Command structure_command() {
  return {"structure",
          "the group's name, if one is proven, and its composition factors",
          {"SOURCE"},
          {},
          {"grp structure \"(1,2,3)(4,5,6),(1,4)\"", "grp structure cube:3"},
          run_structure};
}

}  // namespace grp
