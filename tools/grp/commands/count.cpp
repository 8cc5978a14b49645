#include <libgroup/error.hpp>
#include <libgroup/structure.hpp>

#include "grp/arguments.hpp"
#include "grp/output/fields.hpp"

namespace grp {
namespace {

// As `x1^2 x3`.
std::string monomial(std::map<std::size_t, std::size_t> type, std::size_t points) {
  for (const auto& [length, cycles] : type) points -= length * cycles;
  if (points > 0) type[1] = points;
  std::string text;
  for (const auto& [length, cycles] : type) {
    text += (text.empty() ? "x" : " x") + std::to_string(length);
    if (cycles > 1) text += '^' + std::to_string(cycles);
  }
  return text.empty() ? "1" : text;
}

Exit run_count(const Arguments& arguments) {
  arguments.exclusive({"labels", "cycle-index"});
  const std::optional<libgroup::Integer> labels = arguments.integer("labels");
  if (!labels && !arguments.has("cycle-index"))
    throw libgroup::InputError("give --labels or --cycle-index; see 'grp count --help'");
  const libgroup::Puzzle puzzle = arguments.puzzle();
  const libgroup::Group group{puzzle.generators(), arguments.options()};
  const std::size_t points = arguments.number("points").value_or(
      std::max(group.degree(), puzzle.points_are_pieces() ? puzzle.places() : 0));
  if (points < group.degree())
    throw libgroup::InputError("--points: the group moves point " + std::to_string(group.degree()));
  if (labels) {
    print_record(
        arguments.format(),
        {{"orbits", count_labellings(group, *labels, points).get_str()}, {"points", points}});
    return Exit::yes;
  }
  std::vector<Record> terms;
  for (const auto& [type, elements] : cycle_index(group))
    terms.push_back({{"elements", elements.get_str()}, {"cycles", monomial(type, points)}});
  if (arguments.format() == Format::json) {
    print_record(Format::json, {{"order", group.order().get_str()}, {"terms", std::move(terms)}});
  } else {
    print_records(arguments.format(), terms);
  }
  return Exit::yes;
}

}  // namespace

Command count_command() {
  return {"count",
          "the number of colourings up to the group, or its cycle index",
          {"SOURCE"},
          {{"labels", "K", "count the ways to give each point one of K colours"},
           {"cycle-index", "", "count the elements of each cycle type"},
           {"points", "N", "how many points there are, if the last ones never move"}},
          {"grp count dihedral:6 --labels 3", "grp count sym:4 --cycle-index"},
          run_count};
}

}  // namespace grp
