// The answers of questions.g against ours.
#include <iostream>
#include <sstream>

#include "support/process.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

Points points_in(const std::string& text) {
  const std::vector<std::uint64_t> numbers = numbers_in(text);
  return {numbers.begin(), numbers.end()};
}

std::string answers_to(const std::vector<std::string>& fields, std::uint64_t seed) {
  const Group group{read_puzzle(fields[0]).generators(), {.seed = seed}};
  const Permutation a = perm(fields[1]);
  const Group other{read_puzzle(fields[3]).generators()};
  const Points set = points_in(fields[4]);
  std::vector<Points> family;
  std::istringstream sets{fields[5]};
  for (std::string one; std::getline(sets, one, ']');) family.push_back(points_in(one));

  std::ostringstream out;
  std::uint64_t twins = 0;
  for (const auto& [name, order, count] : composition_factors(group)) {
    for (std::uint64_t i = 0; i < count; ++i) out << order << ' ';
    if (name == "Alt(8)") twins = count;
  }
  for (const auto& [prime, exponent] : group.factorisation()) {
    if (prime > 7) continue;
    const Group sylow = sylow_subgroup(group, prime);
    EXPECT_TRUE(is_subgroup(sylow, group));
    EXPECT_EQ(Group{sylow.generators()}.factorisation(), (Factorisation{{prime, exponent}}));
  }
  out << std::boolalpha << twins << ' ' << centre(group).order() << ' '
      << centraliser(group, a).order() << ' ' << conjugator(group, a, perm(fields[2])).has_value()
      << ' ' << setwise_stabiliser(group, set).order() << ' '
      << stabiliser_of_family(group, family).order() << ' ' << intersection(group, other).order()
      << ' ' << is_nilpotent(group) << ' ';
  if (group.order() <= 1e12) {
    out << normaliser(group, other).order() << ' ';
    std::multiset<Integer> sizes;
    for (const ConjugacyClass& each : conjugacy_classes(group)) sizes.insert(each.size);
    for (const Integer& size : sizes) out << size << ' ';
  }
  if (group.order() < 1e5) {
    for (const Point point : least_image(group, set)) out << point << ' ';
  }
  return out.str();
}

void expect_same_answers(const std::string& loop, std::size_t least) {
  if (!is_on_path("gap")) GTEST_SKIP();
  const TemporaryFolder folder;
  const Outcome result =
      run({"gap", "-q", "-A", "-o", "8g", "--quitonbreak"},
          read_file(LIBGROUP_SOURCE_DIR "/tests/gap/questions.g") + "out := OutputTextFile(\"" +
              folder.path("answers") + "\", false);; SetPrintFormattingStatus(out, false);\n" +
              loop + "\nCloseStream(out);\n");
  ASSERT_EQ(result.exit_code, 0) << result.out << result.err;
  std::istringstream lines{read_file(folder.path("answers"))};
  std::size_t count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    SCOPED_TRACE(line);
    std::vector<std::string> fields;
    std::istringstream parts{line};
    for (std::string field; std::getline(parts, field, '|');) fields.push_back(field);
    EXPECT_EQ(answers_to(fields, count), fields.at(6));
  }
  std::cout << count << " groups compared\n";
  EXPECT_GE(count, least);
}

TEST(GapQuestions, TransitiveGroupsUpToDegree14) {
  expect_same_answers(
      "for n in [2..14] do for i in [1..NrTransitiveGroups(n)] do Ask(out, TransitiveGroup(n, i)); "
      "od; od;",
      500);
}

TEST(GapQuestions, PrimitiveGroupsUpToDegree250) {
  expect_same_answers(
      "for n in [2..250] do for i in [1..NrPrimitiveGroups(n)] do Ask(out, PrimitiveGroup(n, i)); "
      "od; od;",
      2000);
}

TEST(GapQuestions, RandomSubgroupsOfWreathAndDirectProducts) {
  Random random{2};
  std::string loop;
  for (int count = 0; count < 1000;) {
    const Generators generators = random_group(random, count % 4 == 0 ? 36 : 20);
    if (Group{generators}.degree() == 0) continue;
    ++count;
    loop += "Ask(out, Group([" + to_source(generators) + "]));\n";
  }
  expect_same_answers(loop, 1000);
}

}  // namespace
}  // namespace test
