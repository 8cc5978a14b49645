#include <nlohmann/json.hpp>

#include "support/process.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

using Json = nlohmann::json;
using Arguments = std::vector<std::string>;

Json json_of(Arguments arguments, int exit_code = 0, std::string_view input = {}) {
  arguments.insert(arguments.end(), {"--format", "json"});
  const Outcome result = grp(arguments, input);
  EXPECT_EQ(result.exit_code, exit_code) << result.err;
  return Json::parse(result.out);
}

TEST(Cli, Chain) {
  const Json chain =
      json_of({"chain", "mathieu:11", "--base", "11,20", "--sift", "(3,11)(7,8)(4,5)(6,10)"});
  EXPECT_EQ(chain["order"], "7920");
  EXPECT_EQ(chain["base"], (Json{11, 20, 1, 2, 3}));
  EXPECT_EQ(chain["levels"][1]["orbit"], Json::array({20}));
  EXPECT_EQ(chain["levels"][2]["order"], "720");
  for (const Json& level : chain["levels"]) {
    Generators generators;
    for (const Json& text : level["generators"])
      generators.push_back(perm(text.get<std::string>()));
    EXPECT_EQ(plain_order(generators).get_str(), level["order"].get<std::string>());
    for (std::size_t i = 0; i < level["orbit_size"]; ++i)
      EXPECT_EQ(perm(level["transversal"][i].get<std::string>())(level["base_point"]),
                level["orbit"][i]);
  }
  Permutation product;
  for (const Json& step : chain["sift"])
    product = perm(step["representative"].get<std::string>()) * product;
  EXPECT_EQ(product, perm("(3,11)(7,8)(4,5)(6,10)"));
  EXPECT_EQ(chain["member"], true);

  EXPECT_EQ(json_of({"chain", "", "--sift", "(1,2)"}, 1)["residue"], "(1,2)");
  EXPECT_THAT(grp({"chain", "cyclic:3", "--sift", "(1,4)"}).out,
              HasSubstr("point 4 is not in the orbit of 1"));
  EXPECT_EQ(grp({"chain", "cyclic:3", "--brief", "--sift", "(1,2)", "--format", "csv"}).out,
            "level,base_point,orbit_size,image,representative,residue,member\n"
            "1,1,3,2,\"(1,2,3)\",\"(2,3)\",false\n");
  const Outcome large = grp({"chain", "sym:2000"});
  EXPECT_EQ(large.exit_code, 3);
  EXPECT_THAT(large.err, HasSubstr("--brief"));
  EXPECT_EQ(json_of({"chain", "sym:2000", "--brief"})["levels"].size(), 1999);
}

TEST(Cli, NamesTheLibrarysSettingsAsFlags) {
  EXPECT_THAT(grp({"order", "[1,2,0]"}).err, HasSubstr("pass --images passive"));
  EXPECT_THAT(grp({"apply", "cube:3", "[R:U]"}).err, HasSubstr("pass --notation cubing"));
}

TEST(Cli, Order) {
  EXPECT_EQ(json_of({"order", "cube:3"}),
            (Json{{"order", "43252003274489856000"},
                  {"proven", true},
                  {"proof", "upper-bound"},
                  {"factorisation", "2^27 * 3^14 * 5^3 * 7^2 * 11"}}));
  EXPECT_EQ(json_of({"order", "sliding:3x3"})["positions"], "181440");
  EXPECT_EQ(json_of({"order", "-"}, 0, "(1,2,3)\n(1,2)\n")["order"], "6");
  EXPECT_EQ(json_of({"order", ""})["order"], "1");
  const Json probable = json_of({"order", "mathieu:24", "--monte-carlo"});
  EXPECT_EQ(probable["proven"], false);
  EXPECT_THAT(probable["proof"].get<std::string>(),
              HasSubstr("if product replacement gives uniform elements"));
  EXPECT_EQ(grp({"order", "sym:3", "--format", "CSV"}).out,
            "order,factorisation,proven,proof\n6,2 * 3,true,upper-bound\n");
}

TEST(Cli, Member) {
  EXPECT_EQ(json_of({"member", "alt:5", "(1 2 3)"}), (Json{{"member", true}}));
  EXPECT_EQ(json_of({"member", "alt:5", "(1,2)"}, 1)["member"], false);
  EXPECT_EQ(json_of({"member", "alt:5", "(6,7,8)"}, 1)["member"], false);
  EXPECT_EQ(json_of({"member", "hanoi:3x2", "(1,2)"}, 1)["member"], false);
  const std::string word =
      json_of({"member", "mathieu:11", "(3,11)(7,8)(4,5)(6,10)", "--word"})["word"];
  EXPECT_EQ(json_of({"apply", "mathieu:11", word})["position"], "(3,11)(4,5)(6,10)(7,8)");
  const Outcome many =
      grp({"member", "alt:4", "--positions", "-", "--format", "csv"}, "(1,2,3)\n(1,2)\n");
  EXPECT_EQ(many.exit_code, 1);
  EXPECT_THAT(many.out, testing::StartsWith("member,reason\ntrue,\nfalse,it breaks the law"));
}

TEST(Cli, Apply) {
  EXPECT_EQ(json_of({"apply", "(1,2),(2,3)", "g1 g2"}),
            (Json{{"position", "(1,3,2)"}, {"solved", false}}));
  EXPECT_EQ(json_of({"apply", "sym:3", "g2", "--position", "(1,2)"})["solved"], true);
  EXPECT_THAT(grp({"apply", "cube:3", "[R,U]", "--notation", "cubing"}).out,
              HasSubstr("R U R' U'"));
  EXPECT_THAT(grp({"apply", "sliding:2x2", "L"}).out, HasSubstr("|   | 3 |"));
}

TEST(Cli, Bfs) {
  Json ball = json_of({"bfs", "cube:2", "--max-depth", "2"});
  ball.erase("kernel");
  EXPECT_EQ(ball, (Json{{"growth", {1, 9, 54}},
                        {"states", "64"},
                        {"depth", 2},
                        {"complete", false},
                        {"metric", "htm"}}));
  EXPECT_EQ(grp({"bfs", "sym:3", "--format", "csv"}).out, "depth,count\n0,1\n1,3\n2,2\n");
  EXPECT_EQ(grp({"bfs", "lrx:4", "--layer", "6"}).out, "2,1,4,3\n");
  EXPECT_EQ(json_of({"bfs", "lrx:4", "--layer", "6"})["position"], "(1,2)(3,4)");
  EXPECT_EQ(grp({"bfs", "lrx:4", "--layer", "6", "--print", "cycles"}).out, "(1,2)(3,4)\n");
  EXPECT_EQ(grp({"bfs", "(1,2)", "--antipodes", "1", "--format", "csv"}).out,
            "depth,count,antipodes,words,solutions\n0,1,,,\n1,1,\"(1,2)\",g1,g1\n");
  EXPECT_EQ(grp({"bfs", "lrx:4", "--layer", "7"}).out, "");
  EXPECT_THAT(grp({"bfs", "cube:2"}).out, HasSubstr("diameter  11 (God's number)"));
  EXPECT_THAT(grp({"bfs", "sliding:2x2"}).out, testing::Not(HasSubstr("diameter")));
  EXPECT_THAT(grp({"bfs", "lrx:6", "--colours", "000111"}).err, HasSubstr("20 positions"));
  const Json antipode =
      json_of({"bfs", "pancake:6", "--antipodes", "1", "--kernel", "portable"})["antipodes"][0];
  EXPECT_EQ(json_of({"apply", "pancake:6", antipode["word"]})["position"], antipode["position"]);
}

TEST(Cli, Solve) {
  EXPECT_EQ(json_of({"solve", "cube:3", "--scramble", "R U'"}), (Json{{"solvable", true},
                                                                      {"solution", "U R'"},
                                                                      {"length", 2},
                                                                      {"optimal", true},
                                                                      {"metric", "htm"}}));
  EXPECT_THAT(
      json_of({"solve", "sliding:4x4", "--position", "(14,15)"}, 1)["reason"].get<std::string>(),
      HasSubstr("odd"));
  const Json monks = json_of({"solve", "hanoi:3x64", "--move", "1"});
  EXPECT_EQ(monks["length"], "18446744073709551615");
  EXPECT_EQ(monks["move"], "1>2");
  EXPECT_THAT(monks["duration"].get<std::string>(), HasSubstr("585 billion years"));
  EXPECT_EQ(grp({"solve", "hanoi:3x2", "--position", "peg 2", "--goal", "peg 1", "--stream"}).out,
            "2>3\n2>1\n3>1\n");
  const Outcome many =
      grp({"solve", "sliding:2x2", "--positions", "-", "--format", "json"}, "2 1 3 0\n1 2 0 3\n");
  EXPECT_EQ(many.exit_code, 1);
  EXPECT_EQ(std::ranges::count(many.out, '\n'), 2);
}

TEST(Cli, InfoChecksTheFiveProperties) {
  const auto holding = [](const Json& info) {
    std::vector<bool> result;
    for (const Json& property : info["properties"]) result.push_back(property["holds"]);
    return result;
  };
  EXPECT_THAT(holding(json_of({"info", "cube:2"})), ElementsAre(true, true, true, true, true));
  EXPECT_THAT(holding(json_of({"info", "hanoi:3x2"})), ElementsAre(false, true, true, true, true));
  EXPECT_THAT(holding(json_of({"info", "alt:4", "--position", "(1,2)"})),
              ElementsAre(true, true, true, true, false));
  EXPECT_THAT(holding(json_of({"info", "a := PermList([2,2]);"}, 2)), ElementsAre(false, false));
  const Json info = json_of({"info", "sym:4", "--base", "4,3", "--derived-series"});
  EXPECT_EQ(info["derived_series"], (Json{"24", "12", "4", "1"}));
  EXPECT_EQ(info["basic_orbit_sizes"], (Json{4, 3, 2}));
}

TEST(Cli, TheToolkit) {
  EXPECT_EQ(json_of({"subgroup", "mathieu:24", "--fix", "1,2"})["order"], "443520");
  EXPECT_EQ(json_of({"subgroup", "sym:4", "--of", "(1,2)(3,4)", "--normal-closure"})["index"], "6");
  EXPECT_EQ(json_of({"subgroup", "alt:4", "--of", "(1,2)"}, 1)["subgroup"], false);
  EXPECT_EQ(json_of({"element", "cube:3", "--word", "R U"})["cycle_type"], "3 7^2 15");
  EXPECT_EQ(grp({"element", "sym:9", "--random", "3", "--seed", "5"}).out,
            grp({"element", "sym:9", "--random", "3", "--seed", "5"}).out);
  for (const char* const format : {"table", "csv"}) {
    EXPECT_EQ(json_of({"order", "-"}, 0,
                      grp({"action", "cube:3", "--blocks", "2", "--format", format}).out)["order"],
              "479001600");
  }
}

TEST(Cli, ExitCodes) {
  const std::vector<std::pair<Arguments, int>> cases{
      {{}, 2},
      {{"ordre"}, 2},
      {{"order"}, 2},
      {{"order", "sym:3", "extra"}, 2},
      {{"order", "sym:3", "--form", "csv"}, 2},
      {{"order", "(1,2,1)"}, 2},
      {{"order", "(0,1)"}, 2},
      {{"order", "(1,2"}, 2},
      {{"apply", "cube:3", "Q"}, 2},
      {{"bfs", "sym:3", "--max-depth", "-1"}, 2},
      {{"bfs", "sym:3", "--threads", "0"}, 2},
      {{"bfs", "sym:3", "--memory", "8Q"}, 2},
      {{"bfs", "sym:3", "--kernel", "sse"}, 2},
      {{"bfs", "sym:3", "--layer", "1", "--max-depth", "1"}, 2},
      {{"bfs", "sliding:2x2", "--moves", "L"}, 2},
      {{"solve", "cube:3"}, 2},
      {{"order", "(1,1000000000000)"}, 3},
      {{"bfs", "pancake:12", "--memory", "10M"}, 3},
      {{"bfs", "sym:3", "--threads", "99999"}, 3},
      {{"order", "missing.gap"}, 4},
      {{"order", "/"}, 4}};
  for (const auto& [arguments, code] : cases) {
    const Outcome result = grp(arguments);
    EXPECT_EQ(result.exit_code, code) << testing::PrintToString(arguments) << result.err;
    EXPECT_EQ(result.out, "");
    EXPECT_NE(result.err, "");
  }
  EXPECT_EQ(run({LIBGROUP_BIN_DIR "/grp", "order", "sym:3"}, "", "/dev/full").exit_code, 4);
}

TEST(Cli, UsersTextStaysText) {
  const std::string file = "\"=1+1\" (1,2)\n\"a\"\"b\" (3,4)\n";
  EXPECT_THAT(grp({"member", "-", "(1,2)", "--word", "--format", "csv"}, file).out,
              HasSubstr("true,'=1+1\n"));
  EXPECT_THAT(grp({"member", "-", "(3,4)", "--word", "--format", "csv"}, file).out,
              HasSubstr("true,\"a\"\"b\"\n"));
  EXPECT_EQ(json_of({"member", "-", "(3,4)", "--word"}, 0, file)["word"], "a\"b");
}

TEST(Cli, EveryExampleInTheHelpRuns) {
  int examples = 0;
  for (const char* const command :
       {"order", "member", "bfs", "solve", "apply", "info", "subgroup", "element", "action",
        "graph", "convert", "list", "manual", "completion"}) {
    std::istringstream help{grp({command, "--help"}).out};
    for (std::string line; std::getline(help, line);) {
      if (!line.starts_with("  grp ")) continue;
      ++examples;
      EXPECT_EQ(run({"sh", "-c", "PATH=$0:$PATH;" + line, LIBGROUP_BIN_DIR}).exit_code, 0) << line;
    }
  }
  EXPECT_GE(examples, 20);
}

TEST(Experiments, GrowthIsTidyCsv) {
  const std::string driver = LIBGROUP_BIN_DIR "/growth";
  EXPECT_EQ(run({driver, "--metric", "given", "cyclic:2", "(1,2)"}).out,
            R"csv(source,metric,depth,count
cyclic:2,given,0,1
cyclic:2,given,1,1
"(1,2)",given,0,1
"(1,2)",given,1,1
)csv");
}

}  // namespace
}  // namespace test
