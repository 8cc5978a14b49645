// Compares with GAP, which must be on PATH with its libraries of transitive and primitive groups.
// It takes many minutes, so it is a program of its own that ctest does not run.
#include <filesystem>
#include <iostream>
#include <sstream>

#include "support/process.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

// Each line of GAP's answer is: order, order of the derived subgroup, transitivity, whether
// primitive, whether solvable, generators. `everything` says whether it works out more than the
// order.
void expect_agreement(const std::string& loop, bool everything, std::size_t least) {
  if (!is_on_path("gap")) GTEST_SKIP();
  const TemporaryFolder folder;
  const std::string answers = folder.path("answers");
  const std::string more =
      "Size(DerivedSubgroup(G)), \" \", Transitivity(G, MovedPoints(G)), \" \", "
      "IsPrimitive(G, MovedPoints(G)), \" \", IsSolvableGroup(G), \" \", ";
  const std::string script = "out := OutputTextFile(\"" + answers +
                             "\", false);; SetPrintFormattingStatus(out, false);\n" +
                             "report := function(G) PrintTo(out, Size(G), \" \", " +
                             (everything ? more : "") + "GeneratorsOfGroup(G), \"\\n\"); end;;\n" +
                             loop + "\nCloseStream(out);\n";
  const Outcome result = run({"gap", "-q", "-A", "-o", "8g", "--quitonbreak"}, script);
  ASSERT_EQ(result.exit_code, 0) << result.out << result.err;

  std::istringstream lines{read_file(answers)};
  std::size_t count = 0;
  Random random{1};
  for (std::string line; std::getline(lines, line); ++count) {
    const std::size_t list = line.find('[');
    const Group group{relabelled(read_puzzle(line.substr(list)).generators(), random),
                      {.seed = count}};
    std::ostringstream own;
    own << std::boolalpha << group.order() << ' ';
    if (everything) {
      own << derived_subgroup(group).order() << ' ' << transitivity(group) << ' '
          << is_primitive(group) << ' ' << is_solvable(group) << ' ';
    }
    ASSERT_EQ(own.str(), line.substr(0, list)) << line.substr(list);
  }
  std::cout << count << " groups agree\n";
  EXPECT_GE(count, least);
}

TEST(Gap, TransitiveGroupsUpToDegree20) {
  expect_agreement(
      "for n in [2..20] do for i in [1..NrTransitiveGroups(n)] do "
      "report(Group(GeneratorsOfGroup(TransitiveGroup(n, i)))); od; od;",
      true, 4000);
}

TEST(Gap, PrimitiveGroupsUpToDegree1000) {
  expect_agreement(
      "for n in [2..1000] do for i in [1..NrPrimitiveGroups(n)] do report(PrimitiveGroup(n, i)); "
      "od; od;",
      false, 6000);
}

TEST(Gap, RandomSubgroupsOfWreathAndDirectProducts) {
  Random random{1};
  std::string loop;
  for (int count = 0; count < 4000;) {
    const Generators generators = random_group(random, count % 4 == 0 ? 100 : 50);
    if (Group{generators}.degree() == 0) continue;
    ++count;
    loop += "report(Group([" + to_source(generators) + "]));\n";
  }
  expect_agreement(loop, false, 4000);
}

// GAP reads cubing.js's files as they are, and twsearch's as we convert them.
TEST(Gap, OrdersAndPositionsOfThePublicPuzzles) {
  if (!is_on_path("gap") || !has_reference_files()) GTEST_SKIP();
  const TemporaryFolder folder;
  std::size_t orders = 0;
  std::size_t counts = 0;
  for (const char* const name : {"public/puzzles-gap", "public/puzzles-tws"}) {
    for (const auto& entry : std::filesystem::directory_iterator{reference_path(name)}) {
      const std::filesystem::path& path = entry.path();
      const bool for_gap = path.extension() == ".gap";
      const bool bandaged = path.stem() == "nautilus" || path.stem() == "squareone";
      if (!for_gap && (path.extension() != ".tws" || bandaged)) continue;
      const Puzzle puzzle = load(path.string());
      const Group group{puzzle.generators()};
      std::string script = "SetPrintFormattingStatus(\"*stdout*\", false);;\n" +
                           read_file(LIBGROUP_SOURCE_DIR "/tests/gap/by_orbits.g") +
                           (for_gap ? read_file(path) : convert(puzzle, FileFormat::gap).text) +
                           "Print(CountByOrbits(Gen, []), \"\\n\");\n";
      std::string expected = group.order().get_str() + '\n';
      ++orders;
      if (puzzle.has_colours()) {
        script += "Print(CountByOrbits(Gen, IdenticalPoints), \"\\n\");\n";
        expected += puzzle.positions(group).get_str() + '\n';
        ++counts;
      }
      const Outcome result =
          run({"gap", "-q", "-A", "-o", "8g", "--quitonbreak", folder.write("script.g", script)});
      EXPECT_EQ(result.out, expected) << path << result.err;
    }
  }
  std::cout << orders << " orders and " << counts << " counts of positions compared\n";
  EXPECT_GT(orders, 150U);
}

}  // namespace
}  // namespace test
