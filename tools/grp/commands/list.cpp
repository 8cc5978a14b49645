#include <libgroup/load.hpp>

#include "grp/arguments.hpp"

namespace grp {
namespace {

Exit run_list(const Arguments& arguments) {
  if (arguments.format() == Format::table) {
    std::vector<std::vector<std::string>> rows{{"family", "example", "description"}};
    for (const libgroup::Family& family : libgroup::families()) {
      rows.push_back({family.usage, family.example, family.description});
    }
    print_columns(rows);
    return Exit::yes;
  }
  const RowPrinter printer{arguments.format(), {"family", "usage", "example", "description"}};
  for (const libgroup::Family& family : libgroup::families()) {
    printer.print({family.name, family.usage, family.example, family.description});
  }
  return Exit::yes;
}

}  // namespace

Command list_command() {
  return {"list", "the built-in families, with an example of each", {}, {}, {"grp list"}, run_list};
}

}  // namespace grp
