#include <libgroup/subgroups.hpp>

#include "grp/arguments.hpp"
#include "grp/output/fields.hpp"

namespace grp {
namespace {

Exit run_conjugate(const Arguments& arguments) {
  const libgroup::Puzzle puzzle = arguments.puzzle();
  const libgroup::Permutation from = read_element(arguments.operands()[1], puzzle);
  const libgroup::Permutation to = read_element(arguments.operands()[2], puzzle);
  const auto by = conjugator(libgroup::Group{puzzle.generators(), arguments.options()}, from, to);
  Record record{{"conjugate", by.has_value()}};
  if (by) record.push_back({"by", to_string(*by)});
  print_record(arguments.format(), record);
  return by ? Exit::yes : Exit::no;
}

}  // namespace

Command conjugate_command() {
  return {"conjugate",
          "whether an element of the group conjugates one permutation to another",
          {"SOURCE", "PERM", "PERM"},
          {},
          {"grp conjugate alt:5 \"(1,2,3)\" \"(1,3,2)\""},
          run_conjugate};
}

}  // namespace grp
