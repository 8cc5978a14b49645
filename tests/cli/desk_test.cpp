// What grp hands to other programs: graphs, converted files, the man page and the completion.
#include <nlohmann/json.hpp>

#include "support/process.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

constexpr std::string_view odd_names =
    "\"=1+1\" (1,2)\n\"a\"\"b\" (3,4)\n<x> (5,6)\n\"&lt;\\\" (7,8)\n";

Outcome in_bash(const std::string& script) {
  return run({"bash", "-c", "PATH=$0:$PATH;" + script, LIBGROUP_BIN_DIR});
}

TEST(GraphCommand, WritesEachEdgeOnceWithItsMove) {
  EXPECT_EQ(
      grp({"graph", "r=(1,2,3)", "--colours", "a,b,c", "--to", "csv", "--max-depth", "0"}).out,
      "source,target,move,colour\n");
  const auto edges = [](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--to", "csv"});
    const std::string out = grp(arguments).out;
    EXPECT_THAT(out, testing::Not(HasSubstr("'")));
    return std::ranges::count(out, '\n') - 1;
  };
  EXPECT_EQ(edges({"graph", "dihedral:5"}), 15);
  EXPECT_EQ(edges({"graph", "dihedral:5", "--metric", "given"}), 20);
  EXPECT_EQ(edges({"graph", "cyclic:4", "--metric", "htm"}), 6);
  EXPECT_EQ(edges({"graph", "hanoi:3x3"}), 39);
  EXPECT_EQ(edges({"graph", "(1,2),(2,3)", "--colours", "1,2,2"}), 4);  // two are loops
  EXPECT_THAT(
      grp({"graph", "cyclic:3", "--to", "dot", "--metric", "given"}).out,
      testing::AllOf(testing::StartsWith("digraph"), HasSubstr("0 [label=\"()\", depth=0]")));
  const auto facts = nlohmann::json::parse(grp({"graph", "cyclic:7", "--format", "json"}).out);
  EXPECT_EQ(facts["girth"], 7);
  EXPECT_EQ(facts["bipartite"], false);
  EXPECT_EQ(facts["mean_distance"], 2.0);
}

TEST(GraphCommand, NamesStayText) {
  const auto written = [](const char* command, const char* format) {
    return grp({command, "-", "--to", format}, odd_names).out;
  };
  EXPECT_THAT(written("graph", "csv"),
              testing::AllOf(HasSubstr(",'=1+1,"), HasSubstr(",\"a\"\"b\","), HasSubstr(",<x>,")));
  EXPECT_THAT(written("graph", "dot"),
              testing::AllOf(HasSubstr(R"(label="a\"b")"), HasSubstr(R"(label="<x>")")));
  EXPECT_THAT(written("graph", "graphml"),
              testing::AllOf(HasSubstr(">&lt;x&gt;<"), HasSubstr(">=1+1<")));
  EXPECT_EQ(nlohmann::json::parse(written("convert", "cayleypy"))["generator_names"],
            nlohmann::json::array({"=1+1", "a\"b", "<x>", "&lt;\\"}));
  EXPECT_TRUE(nlohmann::json::parse(written("convert", "json"))["moves"].contains("a_b"));

  if (!is_on_path("dot") || !is_on_path("xmllint")) GTEST_SKIP();
  const std::string drawn = run({"dot", "-Tsvg"}, written("graph", "dot")).out;
  const std::string plot = growth_svg(bfs(load("sym:3")), {"=1+1 a\"b <x> &lt;\\"});
  for (const std::string& xml : {drawn, written("graph", "graphml"), plot}) {
    const std::string text = run({"xmllint", "--nonet", "--xpath", "string(/)", "-"}, xml).out;
    for (const char* const name : {"=1+1", "a\"b", "<x>", "&lt;\\"})
      EXPECT_THAT(text, HasSubstr(name));
  }
}

TEST(Output, AClosedPipeIsQuietAndAFullDiskIsAnError) {
  const TemporaryFolder folder;
  for (const std::string command :
       {"grp graph pancake:7 --to dot", "grp graph pancake:7 --to graphml",
        "grp graph pancake:7 --to csv", "grp convert sym:50000 --to gap"}) {
    const Outcome piped =
        in_bash("trap '' PIPE;" + command + " | head -c 1; exit ${PIPESTATUS[0]}");
    EXPECT_EQ(piped.exit_code, 141) << command;
    EXPECT_EQ(piped.err, "") << command;
    EXPECT_EQ(in_bash(command + " >/dev/full").exit_code, 4) << command;
    const std::string file = folder.write("old", "old");
    EXPECT_EQ(in_bash(("trap '' XFSZ; ulimit -f 8;" + command).append(" --output ").append(file))
                  .exit_code,
              4)
        << command;
    EXPECT_EQ(read_file(file), "old");
  }
}

TEST(Help, MistakesGetASuggestion) {
  EXPECT_THAT(grp({"ordre", "sym:3"}).err, HasSubstr("did you mean 'order'?"));
  EXPECT_THAT(grp({"order", "pancakes:3"}).err, HasSubstr("did you mean 'pancake'?"));
  EXPECT_THAT(grp({"order", "cube3"}).err, HasSubstr("did you mean 'cube'?"));
  EXPECT_THAT(grp({"apply", "left=(1,2),right=(2,3)", "rihgt"}).err,
              HasSubstr("did you mean 'right'?"));
  EXPECT_THAT(grp({"order", "sym:3", "--colors", "1,1,2"}).err,
              HasSubstr("did you mean '--colours'?"));
  EXPECT_THAT(grp({"graph", "sym:3", "--to", "grahpml"}).err, HasSubstr("did you mean 'graphml'?"));
  EXPECT_THAT(grp({"xyzzy"}).err, testing::Not(HasSubstr("did you mean")));
}

TEST(Help, TheManPageAndTheCompletionKnowTheCommands) {
  EXPECT_THAT(grp({"manual"}).out,
              testing::AllOf(HasSubstr(".SS grp graph SOURCE"), HasSubstr("\\-\\-monte\\-carlo")));
  const auto completed = [](const std::string& words) {
    return in_bash("source <(grp completion); COMP_WORDS=(grp " + words +
                   "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _grp; echo ${COMPREPLY[*]}")
        .out;
  };
  EXPECT_EQ(completed("conv"), "convert\n");
  EXPECT_EQ(completed("order --mon"), "--monte-carlo\n");
  EXPECT_EQ(completed("order burnt"), "burnt-pancake:\n");
  EXPECT_EQ(completed("graph sym:3 --to g"), "graphml\n");
}

}  // namespace
}  // namespace test
