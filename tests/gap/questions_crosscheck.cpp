// The answers of questions.g against ours.
#include <functional>
#include <iostream>
#include <sstream>

#include "support/process.hpp"
#include "support/reference.hpp"
#include "support/stopwatch.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

Points points_in(const std::string& text) {
  const std::vector<std::uint64_t> numbers = numbers_in(text);
  return {numbers.begin(), numbers.end()};
}

template <class Values>
std::string spaced(const Values& values) {
  std::ostringstream out;
  for (const auto& value : values) out << (out.tellp() == 0 ? "" : " ") << value;
  return out.str();
}

std::string factors_of(const Group& group) {
  std::vector<Integer> orders;
  std::uint64_t twins = 0;
  for (const auto& [name, order, count] : composition_factors(group)) {
    orders.insert(orders.end(), count, order);
    if (name == "Alt(8)") twins = count;
  }
  orders.emplace_back(twins);
  return spaced(orders);
}

std::string class_sizes_of(const Group& group) {
  std::multiset<Integer> sizes;
  for (const ConjugacyClass& each : conjugacy_classes(group)) sizes.insert(each.size);
  return spaced(sizes);
}

// Returns how many questions GAP has answered.
std::size_t compare_answers(const std::vector<std::string>& fields, std::uint64_t seed) {
  const Group group{read_puzzle(fields[0]).generators(), {.seed = seed}};
  const Permutation a = perm(fields[1]);
  const Group other{read_puzzle(fields[3]).generators()};
  const Points set = points_in(fields[4]);
  std::vector<Points> family;
  std::istringstream sets{fields[5]};
  for (std::string one; std::getline(sets, one, ']');) family.push_back(points_in(one));

  for (const auto& [prime, exponent] : group.factorisation()) {
    if (prime > 7) continue;
    const Group sylow = sylow_subgroup(group, prime);
    EXPECT_TRUE(is_subgroup(sylow, group));
    EXPECT_EQ(Group{sylow.generators()}.factorisation(), (Factorisation{{prime, exponent}}));
  }
  const std::vector<std::function<std::string()>> questions{
      [&] { return factors_of(group); },
      [&] { return centre(group).order().get_str(); },
      [&] { return centraliser(group, a).order().get_str(); },
      [&] { return conjugator(group, a, perm(fields[2])) ? "true" : "false"; },
      [&] { return setwise_stabiliser(group, set).order().get_str(); },
      [&] { return stabiliser_of_family(group, family).order().get_str(); },
      [&] { return intersection(group, other).order().get_str(); },
      [&] { return is_nilpotent(group) ? "true" : "false"; },
      [&] { return normaliser(group, other).order().get_str(); },
      [&] { return class_sizes_of(group); },
      [&] { return spaced(least_image(group, set)); },
      [&] {
        return normaliser(
                   group_of("sym:" + std::to_string(std::max<std::size_t>(2, group.degree()))),
                   group)
            .order()
            .get_str();
      }};
  std::size_t answered = 0;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    if (fields.at(6 + i) == "?") continue;
    const libgroup::detail::Stopwatch watch;
    EXPECT_EQ(questions[i](), fields[6 + i]) << "question " << i;
    if (watch.seconds() > 2)
      std::cout << "question " << i << " took " << watch.seconds() << " s in " << fields[0] << '\n'
                << std::flush;
    ++answered;
  }
  return answered;
}

// `groups` calls Ask for each. GAP gets one to two seconds for a question.
void expect_same_answers(const std::string& groups, std::size_t least) {
  if (!is_on_path("gap")) GTEST_SKIP();
  const TemporaryFolder folder;
  const std::string script =
      folder.write("script", "pulse := \"" + folder.write("pulse", "") + "\";;\n" +
                                 read_file(LIBGROUP_SOURCE_DIR "/tests/gap/questions.g") +
                                 "out := OutputTextFile(\"" + folder.path("answers") +
                                 "\", false);; SetPrintFormattingStatus(out, false);\n" + groups +
                                 "\nCloseStream(out);\n");
  const std::string watchdog = R"sh(set -m; gap -q -A -o 8g <"$0" & last=
      while sleep 1.1; kill -0 $!; do
        now=$(<"$1"); [[ $now =~ ^[0-9]+$ && $now == "$last" ]] && kill -INT $!; last=$now
      done)sh";
  run({"bash", "-c", watchdog, script, folder.path("pulse")});
  std::istringstream lines{read_file(folder.path("answers"))};
  std::size_t count = 0;
  std::size_t answers = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    SCOPED_TRACE(line);
    std::vector<std::string> fields;
    std::istringstream parts{line};
    for (std::string field; std::getline(parts, field, '|');) fields.push_back(field);
    answers += compare_answers(fields, count);
  }
  std::cout << count << " groups and " << answers << " answers compared\n";
  EXPECT_GE(count, least);
}

TEST(GapQuestions, TransitiveGroupsUpToDegree14) {
  expect_same_answers(
      "for n in [2..14] do for i in [1..NrTransitiveGroups(n)] do Ask(out, TransitiveGroup(n, i)); "
      "od; od;",
      500);
}

void expect_same_for_primitive_groups(const std::string& degrees, std::size_t least) {
  expect_same_answers(
      "for n in " + degrees +
          " do for i in [1..NrPrimitiveGroups(n)] do Ask(out, PrimitiveGroup(n, i)); od; od;",
      least);
}

TEST(GapQuestions, PrimitiveGroupsUpToDegree120) {
  expect_same_for_primitive_groups("[2..120]", 1000);
}

TEST(GapQuestions, PrimitiveGroupsOfDegrees121To250) {
  expect_same_for_primitive_groups("[121..250]", 900);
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
