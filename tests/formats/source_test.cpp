#include "support/process.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

std::string as_utf16(std::string_view text) {
  std::string result = "\xFF\xFE";
  for (const char c : text) result += {c, '\0'};
  return result;
}

TEST(CyclesFile, ReadsAsPeopleSaveIt) {
  for (const std::string& text : std::vector<std::string>{
           "a = (1,2,3)\nb = (1,2)(4,5)\n", "\uFEFFa: (1 2 3)\r\n\r\nb (1 2) (4 5)  # note\r\n",
           "a := (1,2,3)\rb := (1, 2)(4,\n 5)", "name,cycles\na,\"(1,2,3)\"\nb,\"(1,2)(4,5)\"\n",
           "Move;Permutation;\n\"a\";(1;2;3);\n;;\n\"b\";(1;2)(4;5);",
           "2026 report,\n,\nBy us\n\"Name\",cycles\na,(1 2 3)\nb,(1 2)(4 5)",
           "Name, cycles (from 1)\na = '(1,2,3)'\nb = '(1,2)(4,5)'",
           "a\t(1\u00A02 3)\nb\t(1 2)\\\n(4 5)", "[a=(1,2,3), b=(1,2)(4,5)]",
           as_utf16("a = (1,2,3)\r\nb = (1,2)(4,5)")}) {
    const Puzzle puzzle = read_puzzle(text);
    EXPECT_THAT(puzzle.generators(), ElementsAre(perm("(1,2,3)"), perm("(1,2)(4,5)"))) << text;
    EXPECT_THAT(puzzle.move_names(), ElementsAre("a", "b")) << text;
  }
}

TEST(CyclesFile, TakesSettingsAndMatrices) {
  const Puzzle puzzle = read_puzzle("Metric: HTM\ncolors = 1,1,2\n(1,2,3)\n(1,2)");
  EXPECT_EQ(puzzle.metric(), Metric::htm);
  EXPECT_EQ(puzzle.format(puzzle.solved()), "1,1,2");
  EXPECT_THAT(puzzle.move_names(), ElementsAre("g1", "g2"));
  EXPECT_EQ(group_of("modulus: 7; s = [[0,-1],[1,0]], t = [[1 1] [0 1]]").order(), 336);
  const Puzzle titled = read_puzzle("Rings\nmetric: htm\nname,cycles\na,(1 2 3)");
  EXPECT_EQ(titled.metric(), Metric::htm);
  EXPECT_THAT(titled.notes(), ElementsAre(HasSubstr("'Rings', is taken for a title")));
  EXPECT_THAT(read_puzzle("a = (1,2,3)\n(4,5)").notes(), ElementsAre(HasSubstr("of their own")));
  const Puzzle wrapped = read_puzzle("(1,2)(3,4)\n   (5,6)(7,8)\n(1,3)(2,4)\n   (5,7)\n   (6,8)");
  EXPECT_THAT(wrapped.generators(),
              ElementsAre(perm("(1,2)(3,4)(5,6)(7,8)"), perm("(1,3)(2,4)(5,7)(6,8)")));
  EXPECT_THAT(wrapped.notes(), ElementsAre(HasSubstr("indented line is taken to continue")));
  EXPECT_EQ(read_puzzle("  (1,2)\n  (3,4),\n    (5,6)").generators().size(), 3);
  EXPECT_THAT(read_puzzle("a = (1,2,3)\n  (3,4)").notes(), ElementsAre());
  EXPECT_TRUE(read_puzzle("# nothing\n").generators().empty());
  EXPECT_THAT(read_puzzle("").notes(), ElementsAre(HasSubstr("no generators")));
  EXPECT_TRUE(load("[]").generators().empty());
}

TEST(Cycles, DigitsRunTogetherAreNeverASilentIdentity) {
  EXPECT_THAT(read_puzzle("(1,2),(34)").notes(), ElementsAre(HasSubstr("as (1,2,3)")));
  EXPECT_THAT(read_puzzle("(1,2)(34),(10)").notes(), ElementsAre());
  for (const char* const source : {"sym:4", "sliding:2x2"}) {
    EXPECT_THAT(error_of<InputError>([&] { return load(source).parse_position("(12)(34)"); }),
                HasSubstr("as (1,2,3)"));
  }
  const Puzzle larger = load("sym:12");
  EXPECT_EQ(larger.parse_position("(12)"), larger.solved());
}

TEST(GapFile, ReadsTheSubsetThatDefinesGroups) {
  for (const char* const text :
       {"G := Group([ ( 1, 2,\n  3), (1,2)\n (4,5) ]);", "Group((1,2,3),(1,2)(4,5))",
        "a := PermList([2,3,1]);; b := (1,2)*(4,5);; # two\nG := Group(a, b);;",
        "G := Group((1,2,3), (1,2)(4,5)); Size(G); Print(\"a;b\");",
        "M_M_a:=(1,3,2)^-1;\nM_b:=((1,3)(4,5))^(2,3);\nGen:=[\nM_M_a,M_b\n];\nip:=[[1],[4]];",
        "gens := [(1,2,3), (1,2)(4,\\\n5)];", "a := (1,2,3); b := (1,2)(4,5);",
        "a := (1,2,3); b := (1,2)(4,5); c := (6,7); Print(\"Group(c)\", Size(Group(a, b)));",
        "Size(Group((1,2,3), (1,2)(4,5)));", "return [(1,2,3), (1,2)(4,5)];"}) {
    EXPECT_THAT(read_puzzle(text).generators(), ElementsAre(perm("(1,2,3)"), perm("(1,2)(4,5)")))
        << text;
  }
  EXPECT_THAT(read_puzzle("M_M_F:=(1,2);Gen:=[M_M_F,(2,3)];").move_names(), ElementsAre("F", "g2"));

  EXPECT_THAT(read_puzzle("Gen:=[(1,2)];ip:=[[1,2]];").notes(),
              ElementsAre(HasSubstr("count as distinct")));
}

TEST(BoardFile, ReadsPathsAndEdgeLists) {
  for (const char* const text : {"1-2-3-4-1", "Board\r\n1 2\r\n2,3\r\n3\t4 # last\r\n4;1\r\n",
                                 "1 -- 2, 2 -- 3; 3 -- 4\n4 -- 1;"}) {
    EXPECT_THAT(read_puzzle(text).move_names(),
                ElementsAre("1>2", "2>1", "1>4", "4>1", "2>3", "3>2", "3>4", "4>3"))
        << text;
  }
}

TEST(Sources, ErrorsNameTheFileThePlaceAndTheCause) {
  const std::map<std::string, std::string> errors{
      {"# rings\n\nL = (7,1,2,3,7)", "f:3:14: point 7 appears twice in move L"},
      {"(1,2)(2,3)", "f:1:7: point 2 appears twice in move g1"},
      {"(1,2)\r\n(0,1)", "f:2:2: point 0 does not exist"},
      {"(1,2,3\n(4,5)", "f:1:1: this cycle is not closed"},
      {"(1,-2)", "f:1:4: expected a point, found '-2)'"},
      {"(1,2.5)", "f:1:5: expected a point"},
      {"(1,2)x", "f:1:6: expected the end of move g1"},
      {"a=(1,2)\na=(2,3)", "f:2:1: two moves are named 'a'"},
      {"a = 1,2,3\nb = (1,2)", "f:1:1: expected cycles after 'a'"},
      {"(123)(45),(12)", "f:1:1: a number alone in brackets is one fixed point"},

      {"Generators are (1,2)\n(2,3)", "f:1:1: expected cycles after 'Generators'"},
      {"1 2 3", "could be a cycle or a list of images"},
      {"metric: foo", "f:1:9: unknown metric 'foo'"},
      {"colours: 1,2\n(1,2,3)", "a colour for each of 3 points, found 2"},
      {"[[1,1],[0,1]]", "modulus: 5"},
      {"modulus: 4\n[[2,0],[0,1]]", "f:2:1: matrix 1 has no inverse modulo 4"},
      {"modulus: 4\n[[1,0],[0]]", "a matrix of 2 rows has one of 1 entries"},
      {"1-2\n2-2", "f:2:3: cell 2 is joined to itself"},
      {"G := Group(a);", "f:1:12: 'a' has not been defined"},
      {"G := Group((1,\\\n2),(1,1));", "f:2:7: point 1 appears twice"},

      {"a := PermList([1,1]);", "f:1:6: image 1 appears twice"}};
  for (const auto& error : errors) {
    EXPECT_THAT(error_of<InputError>([&] { return read_puzzle(error.first, "f"); }),
                HasSubstr(error.second));
  }
}

TEST(Sources, LimitsAreRefusedWithTheirFigure) {
  for (const std::string& source : std::vector<std::string>{
           "(1,1000000000000)", "sym:1000000000000", "pancake:100000", "cube:5000", "psl:9,9",
           "sl:8,8", "hanoi:3x5000", "sliding:5000x5000", "wreath:sym:5000+sym:5000",
           "a := " + std::string(5000, '[') + ";"}) {
    EXPECT_THAT(error_of<LimitError>([&] { return load(source).generators(); }),
                HasSubstr("the limit of"))
        << source;
  }
}

TEST(Sources, BuiltInsForgiveCaseAndExplainMistakes) {
  EXPECT_EQ(load("Burnt_Pancake: 4").generators(), load("burnt-pancake:4").generators());
  EXPECT_EQ(load("SLIDING:2X3").solved(), load("sliding:2,3").solved());
  for (const Family& family : families())
    EXPECT_GT(group_of(family.example).order(), 1) << family.name;
  const auto error = [](const char* source) {
    return error_of<InputError>([&] { return load(source); });
  };
  EXPECT_THAT(error("cube"), HasSubstr("the form is cube:N"));
  EXPECT_THAT(error("cube:3,centres"), HasSubstr("unknown parameter 'centres'"));
  EXPECT_THAT(error("sym:0"), HasSubstr("at least 1"));
  EXPECT_THAT(error("sym:3,4"), HasSubstr("unexpected ',4'"));
  EXPECT_THAT(error("sl:9,9,x"), HasSubstr("unexpected ',x'"));  // before its size is looked at
  EXPECT_THAT(error("psl:2,6"), HasSubstr("not a power of a prime"));
  EXPECT_THAT(error("pancakes:3"), HasSubstr("The families are"));
  EXPECT_THROW(load("no/such/file.gap"), IoError);
}

TEST(Sources, AFileOfPositionsMayBeATable) {
  const TemporaryFolder folder;
  const Puzzle puzzle = load("sym:3");
  const auto read = [&](const std::string& text) {
    return load_positions(puzzle, folder.write("f", text));
  };
  for (const char* const text :
       {"Position,Remarks\n\"(1,2)\",a\n,\n# c\n(1 3),\n", "sep=;\nposition;\n(1,2);\n(1,3);",
        "Hard positions\n\"\"\n\"position\"\n(1,2)\n(1,3)", "position # two\n(1,2)\n(1,3)",
        "```csv\n(1,2)\n(1,3)\n```\n", "scramble;position\ng1 g2;(1,2)\n;(1,3)\n",
        "\tposition\n0\t(1,2)\n\t(1,3)\n"}) {
    EXPECT_THAT(read(text),
                ElementsAre(puzzle.parse_position("(1,2)"), puzzle.parse_position("(1,3)")))
        << text;
  }
  const auto error = [&](const char* text) {
    return error_of<InputError>([&] { return read(text); });
  };
  EXPECT_THAT(error("position,note\n(1,2),a"), HasSubstr("f:2:1: expected 2 cells, found 3"));
  EXPECT_THAT(error("position,note\n,a"), HasSubstr("f:2:1: this row has no position"));
  EXPECT_THAT(error("(1,2)\nposition\n(1,3)"), HasSubstr("f:2:1:"));
  EXPECT_THAT(error("1,2)\n(1,3)"), HasSubstr("f:1:1:"));
}

TEST(Sources, AFileOfPositionsNamesItsBadLine) {
  const TemporaryFolder folder;
  const Puzzle puzzle = load("sym:3");
  EXPECT_EQ(load_positions(puzzle,
                           folder.write("a", "\uFEFFposition\r\n\"(1,2)\"\r\n\r\n# c\r\n(1 3)\r\n"))
                .size(),
            2U);
  EXPECT_THAT(error_of<InputError>(
                  [&] { return load_positions(puzzle, folder.write("b", "()\n(1,1)\n")); }),
              HasSubstr("/b:2:"));
}

}  // namespace
}  // namespace test
