#include <algorithm>

#include <libgroup/error.hpp>
#include <libgroup/structure.hpp>
#include <libgroup/subgroups.hpp>

#include "grp/arguments.hpp"
#include "grp/output/fields.hpp"

namespace grp {
namespace {

using libgroup::Group;

Group chosen_subgroup(const Arguments& arguments, const libgroup::Puzzle& puzzle,
                      const Group& group) {
  if (const auto points = arguments.points("fix")) return pointwise_stabiliser(group, *points);
  if (arguments.has("keep")) {
    return stabiliser_of_each(group,
                              arguments.point_sets("keep",
                                                   ": give --keep for each set that is to be kept, "
                                                   "or --keep-sets if they may be permuted"));
  }
  if (const auto sets = arguments.family("keep-sets")) return stabiliser_of_family(group, *sets);
  if (arguments.has("derived")) return derived_subgroup(group);
  if (arguments.has("centre")) return centre(group);
  if (const auto text = arguments.text("centraliser"))
    return centraliser(group, read_element(*text, puzzle));
  if (const auto other = arguments.other_group("normaliser")) return normaliser(group, *other);
  if (const auto other = arguments.other_group("intersect")) return intersection(group, *other);
  if (const auto prime = arguments.number("sylow")) return sylow_subgroup(group, *prime);
  if (const auto other = arguments.other_group("of")) return *other;
  return Group{
      puzzle.with_moves(arguments.text("words").value(), arguments.notation()).generators(),
      arguments.options()};
}

Exit run_subgroup(const Arguments& arguments) {
  const std::vector<std::string_view> choices{"fix",    "keep",        "keep-sets",  "derived",
                                              "centre", "centraliser", "normaliser", "intersect",
                                              "sylow",  "of",          "words"};
  arguments.exclusive(choices);
  if (std::ranges::none_of(choices, [&](std::string_view flag) { return arguments.has(flag); })) {
    throw libgroup::InputError(
        "give --fix, --keep, --derived, --of, --words or another choice; see 'grp subgroup "
        "--help'");
  }
  const libgroup::Puzzle puzzle = arguments.puzzle();
  const Group group{puzzle.generators(), arguments.options()};
  Group subgroup = chosen_subgroup(arguments, puzzle, group);
  if (arguments.has("of") && !is_subgroup(subgroup, group)) {
    print_record(arguments.format(), {{"subgroup", false}});
    return Exit::no;
  }
  if (arguments.has("normal-closure")) subgroup = normal_closure(group, subgroup.generators());
  Record record = order_fields(subgroup);
  record.insert(record.begin(), {"subgroup", true});
  record.insert(record.end(),
                {{"index", libgroup::Integer{group.order() / subgroup.order()}.get_str()},
                 {"normal", is_normal(subgroup, group)},
                 {"generators", to_strings(subgroup.generators())}});
  print_record(arguments.format(), record);
  return Exit::yes;
}

}  // namespace

Command subgroup_command() {
  return {"subgroup",
          "a stabiliser or other subgroup: its order, index, normality and generators",
          {"SOURCE"},
          {{"fix", "POINTS", "the elements that fix each of these points"},
           {"keep", "POINTS", "the elements that keep this set of points; may be repeated", true},
           {"keep-sets", "SETS", "the elements that permute these sets, such as [[1,2],[3,4]]"},
           {"derived", "", "the derived subgroup"},
           {"centre", "", "the elements that commute with all"},
           {"centraliser", "PERM", "the elements that commute with this permutation"},
           {"normaliser", "SOURCE", "the elements that conjugate another group to itself"},
           {"intersect", "SOURCE", "the elements that are also in another group"},
           {"sylow", "P", "a Sylow subgroup for this prime"},
           {"of", "SOURCE", "the group of another source, if it is a subgroup"},
           {"words", "WORDS", "the group of these words, separated by commas"},
           {"normal-closure", "", "take that subgroup's normal closure"}},
          {"grp subgroup mathieu:24 --fix 1,2,3",
           "grp subgroup sym:4 --of \"(1,2)(3,4)\" --normal-closure",
           "grp subgroup cube:3 --centre", "grp subgroup cube:3 --words U2,D2,F2,B2,L2,R2"},
          run_subgroup};
}

}  // namespace grp
