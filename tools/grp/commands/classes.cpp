#include <libgroup/structure.hpp>

#include "grp/arguments.hpp"
#include "grp/output/fields.hpp"

namespace grp {
namespace {

Exit run_classes(const Arguments& arguments) {
  std::vector<Record> records;
  for (const auto& [representative, size] : conjugacy_classes(arguments.group())) {
    records.push_back({{"order", representative.order().get_str()},
                       {"size", size.get_str()},
                       {"representative", to_string(representative)}});
  }
  const Field count{"count", std::to_string(records.size())};
  if (arguments.format() == Format::json) {
    print_record(Format::json, {count, {"classes", std::move(records)}});
    return Exit::yes;
  }
  if (arguments.format() == Format::table) print_record(Format::table, {count});
  print_records(arguments.format(), records);
  return Exit::yes;
}

}  // namespace

Command classes_command() {
  return {"classes",
          "the conjugacy classes, with their sizes",
          {"SOURCE"},
          {},
          {"grp classes alt:5", "grp classes mathieu:24 --format csv"},
          run_classes};
}

}  // namespace grp
