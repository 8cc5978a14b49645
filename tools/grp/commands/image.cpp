#include <algorithm>
#include <sstream>

#include <libgroup/error.hpp>
#include <libgroup/subgroups.hpp>

#include "grp/arguments.hpp"
#include "grp/output/fields.hpp"

namespace grp {
namespace {

using libgroup::InputError;
using libgroup::Points;

Exit print_least_images(const Arguments& arguments, const std::string& path) {
  std::istringstream text{libgroup::load_text(path)};
  std::vector<Points> sets;
  std::size_t number = 0;
  for (std::string line; std::getline(text, line);) {
    const std::string place = path + ':' + std::to_string(++number);
    line.erase(std::min(line.size(), line.find('#')));
    std::ranges::replace_if(
        line, [](char c) { return c == '\t' || c == '\r' || c == ';' || c == '"'; }, ' ');
    if (line.find_first_not_of(' ') == std::string::npos) continue;
    Points& set = sets.emplace_back(cli::parse_points(place, line));
    std::ranges::sort(set);
    if (const auto twice = std::ranges::adjacent_find(set); twice != set.end())
      throw InputError(place + ": point " + std::to_string(*twice) + " appears twice");
  }
  const std::vector<Points> images = least_images(arguments.group(), std::move(sets));
  const RowPrinter printer{arguments.format(), {"image"}};
  for (const Points& image : images) printer.print({to_numbers(image)});
  return Exit::yes;
}

Exit run_image(const Arguments& arguments) {
  arguments.exclusive({"set", "sets"});
  arguments.exclusive({"to", "sets"});
  if (const auto path = arguments.text("sets")) return print_least_images(arguments, *path);
  const std::optional<Points> set = arguments.point_set("set", "; --sets reads many from a file");
  if (!set) throw InputError("give --set or --sets; see 'grp image --help'");
  const libgroup::Group group = arguments.group();
  const std::optional<Points> to = arguments.point_set("to");
  const Points target = to ? *to : least_image(group, *set);
  const auto by = transporter(group, *set, target);
  Record record{to ? Field{"equivalent", by.has_value()} : Field{"image", to_numbers(target)}};
  if (by) record.push_back({"by", to_string(*by)});
  print_record(arguments.format(), record);
  return by ? Exit::yes : Exit::no;
}

}  // namespace

Command image_command() {
  return {
      "image",
      "the least image of a set of points, or an element that takes it to another",
      {"SOURCE"},
      {{"set", "POINTS", "the set"},
       {"to", "POINTS", "look for an element that takes it to this one"},
       {"sets", "FILE", "the least image of the set on each line, in parallel"}},
      {"grp image mathieu:24 --set 3,5,8,13,21,22", "grp image dihedral:8 --set 1,2,4 --to 5,7,8"},
      run_image};
}

}  // namespace grp
