// GAP, Magma, SymPy, Sage and Mathematica files: right, or refused where the group is unknown.
#include <map>

#include "support/testing.hpp"

namespace test {
namespace {

Integer order_in(const std::string& text, const LoadOptions& options = {}) {
  return Group{read_puzzle(text, "f", options).generators()}.order();
}

void expect_orders(const std::map<std::string, int>& orders) {
  for (const auto& entry : orders) {
    EXPECT_EQ(
        error_of<Error>([&] { EXPECT_EQ(order_in(entry.first), entry.second) << entry.first; }),
        "no error")
        << entry.first;
  }
}

const std::string s4 = "G := Group((1,2,3,4), (1,2));;\n";

TEST(ProgramFiles, PassOverWhatTheGroupDoesNotDependOn) {
  expect_orders(
      {{s4 + "Stabilizer(G, 1);", 24},
       {s4 + "G.name := \"S4\";", 24},
       {"gens := [(1,2,3)]; l := []; for i in [1] do l[i] := gens[i]^2; od; G := Group(gens);", 3},
       {s4 +
            "F := FreeGroup(\"s;\", \"t\");; hom := GroupHomomorphismByImages(F, G, [F.1], [G.1]);",
        24},
       {s4 + "n := 43252003274489856000; c := ';'; r := rec(G := 1);", 24},
       {s4 + "f := function(x) local G; G := Centre(x); return G; end;; f(1); Size(G);", 24},
       {s4 + "l := []; for g in G do if Order(g) = 2 then Add(l, g); fi; od; Length(l);", 24},
       {"gens := [(1,2)]; G := Group(gens); Add(gens, (2,3)); Size(G);", 2},
       {"gens := [(1,2,3)]; l := []; for g in gens do Add(l, g); od; G := Group(gens);", 3},
       {"G := PermutationGroup<4 | (1,2,3,4), (1,2)>;\nG : Magma;\nH := Stabiliser(G, 1);", 24},
       {"G := Sym(3); function f(x) G := Sym(9); return #G; end function; for i in [1..2] do f(i); "
        "end for;",
        6}});
}

TEST(ProgramFiles, GiveTheGroupThatTheyLastAskAbout) {
  const std::string two = s4 + "H := Group((1,2));;\n";
  expect_orders({{two, 2},
                 {two + "Size(G);", 24},
                 {two + "Print(Size(G), Size(H));", 2},
                 {two + "(1,2) in G;", 24},
                 {two + "Size(G); Order(H.1);", 24},
                 {two + "Size(G); G := Group((1,2,3));", 3},
                 {s4 + "Size(Group(G.1));", 4},
                 {s4 + "IsSubgroup(SymmetricGroup(9), G);", 24},
                 {"G := PermutationGroup<4 | (1,2,3,4), (1,2)>;\nG := Sym(5);\n#G;", 120},
                 {"G := PermutationGroup<4 | (1,2,3,4), (1,2)>;\nH := sub<G | (G.1, G.2)>;", 3},
                 {"G := Sym(4); #sub<G | (1,2,3)>;", 3},
                 {"G := DihedralGroup(5);\n#G;", 10}});
  EXPECT_THAT(read_puzzle(two).notes(), ElementsAre(HasSubstr("several groups (G, H); this is H")));
  EXPECT_THAT(read_puzzle(s4 + "Size(Centre(G));").notes(),
              ElementsAre(HasSubstr("size of Centre(...)")));
  EXPECT_EQ(order_in(two, {.group = "G"}), 24);
  EXPECT_EQ(order_in("l := [(1,2,3)];" + s4, {.group = "l"}), 3);
  EXPECT_THAT(error_of<InputError>([&] { return order_in(two, {.group = "K"}); }),
              HasSubstr("no variable 'K'"));
}

TEST(ProgramFiles, AreRefusedWhereTheirGroupMayHaveChanged) {
  const std::string gens = "gens := [(1,2)];\n";
  const std::map<std::string, std::string> errors{
      {s4 + "G := Centre(G);; Size(G);", "f:2:6: the GAP function 'Centre'"},
      {s4 + "Size(G); G := Centre(G);", "f:2:15: the GAP function 'Centre'"},
      {s4 + "H := Centre(G); Size(H);", "`group=NAME` can choose among G"},
      {s4 + "if true then G := Group(()); fi;", "f:2:1: 'G' may be changed"},
      {s4 + "f := function() G := 1; end;\ng := function() f(); end;\ng(); Size(G);",
       "f:4:1: 'G' may be changed"},
      {gens + "Add(gens, (2,3));", "f:2:1: 'gens' may be changed"},
      {gens + "gens[2] := (2,3); G := Group(gens);", "f:2:1:"},
      {gens + "other := gens; Append(other, [(2,3)]); G := Group(gens);",
       "f:2:16: 'gens' may be changed"},
      {gens + "if c then l := gens; fi;\nAdd(l, (2,3)); G := Group(gens);",
       "f:3:1: 'gens' may be changed"},
      {gens + "r := rec(a := gens);\nr.a[1] := (); G := Group(gens);",
       "f:3:1: 'gens' may be changed"},
      {"a = Permutation(0,1)\n(a, b) = f()\nG = PermutationGroup(a)", "f:2:"},
      {"a = Permutation((1,0,2))", "could be a cycle or the images"},
      {gens + "for i in [3] do l := gens; Add(l, (2,i)); od; G := Group(gens);",
       "f:2:1: 'gens' may be changed"},
      {gens + "for i in [3] do Add(gens, List([], x -> x)); od; G := Group(gens);",
       "f:2:1: 'gens' may be changed"},
      {gens + "f := function(l) Add(l, (2,3)); end;\nf(gens); G := Group(gens);",
       "f:3:1: 'gens' may be changed"},
      {"a := (1,2); for a in [(3,4,5)] do od; G := Group(a);", "'a' may be changed"},
      {"a := (1,2); a := Random(H); G := Group(a);", "f:1:18: the GAP function 'Random'"},
      {"a := (1,2); b := (3,3);", "point 3 appears twice"},
      {"a := (1,2);\nSize(Group(List([a], Inverse)));", "f:2:12: the GAP function 'List'"},
      {"G := PSL(2,7); H := Group(G.1);", "generators of this group are not known"},
      {"G := Group((1,2))\nH := Group((1,2,3));", "f:2:1: expected the end of the statement"},
      {"for i in [1] do G := Group((1,2));", "f:1:1: this block is not closed"},
      {"l := [Sym(3)!(1,2)]; Append(~l, x); G := sub<Sym(3) | l>;", "'l' may be changed"},
      {"a := Sym(3)!(1,2); a *:= b; G := sub<Sym(3) | a>;", "f:1:20: 'a' may be changed"},
      {"gens = [Permutation(0,1)]\ngens.append(x)\nG = PermutationGroup(gens)",
       "f:2:1: 'gens' may be changed"},
      {"a = Permutation(0,1)\nif b:\n    a = Permutation(0,1,2)\nG = PermutationGroup(a)",
       "f:3:5:"},
      {"a = Permutation(0,1)\na *= b\nG = PermutationGroup(a)", "f:2:"}};
  for (const auto& error : errors)
    EXPECT_THAT(error_of<InputError>([&] { return read_puzzle(error.first, "f"); }),
                HasSubstr(error.second))
        << error.first;
}

TEST(ProgramFiles, KnowTheCommonGroups) {
  expect_orders({{"SymmetricGroup(2*3-1)", 120},
                 {"AlternatingGroup([1..6])", 360},
                 {"AlternatingGroup(7)", 2520},
                 {"n := 5; G := Group((1,n)(n-1,2), (1,2,3,4,n));", 10},
                 {"Alt(6)", 360},
                 {"Alt(7)", 2520},
                 {"Sym(1)", 1},
                 {"CyclicGroup(IsPermGroup, 7)", 7},
                 {"DihedralGroup(IsPermGroup, 10)", 10},
                 {"DihedralGroup(4)", 4},
                 {"MathieuGroup(11)", 7920},
                 {"PSL(2,7)", 168},
                 {"GL(2,3)", 48},
                 {"G := SL(2,GF(4));", 60},
                 {"DirectProduct(SymmetricGroup(3), Group((1,2)))", 12},
                 {"WreathProduct(CyclicGroup(3), SymmetricGroup(3))", 162},
                 {"G := Group(PermList([5,4..1]), (1,2));", 8},
                 {"G := ClosureGroup(Group((1,2)), (2,3));", 6},
                 {"G := Group([[1,1],[0,1]] * Z(3)^0, [[0,-1],[1,0]] * One(GF(3)));", 24},
                 {"G := Group([ [[Z(4), 0*Z(2)], [0*Z(2), Z(2^2)^2]], [[Z(2)^0, Z(2)^0], [Z(2)^0, "
                  "0*Z(2)]] ]);",
                  60}});
  EXPECT_THAT(load("Sp(4,3)").notes(), ElementsAre(HasSubstr("one move named 'Sp'")));
  EXPECT_THAT(load("PSL(2,7)").notes(), ElementsAre(HasSubstr("taken as psl:2,7")));
}

TEST(ProgramFiles, OfSympySageAndMathematicaGiveTheSameGenerators) {
  // NOLINTBEGIN(bugprone-suspicious-missing-comma): some files take two lines
  for (const char* const text :
       {"from sympy import *\nu = Permutation(0, 1, 2)\nv = Permutation(0, 1)(3, 4)\nw = u*v\nG = "
        "PermutationGroup([u, v])\nprint(G.order())",
        "u = Permutation([[0,2,1]], size=5)\nG = sympy.PermutationGroup(~u, "
        "Permutation([[0,1],[3,4]])**3)",
        ">>> G\nnoise\n>>> PermutationGroup([\n...   (4)(0 1 2),\n...   (0 1)(3 4)])",
        "PermutationGroup([\n    (4)(0 1 2),\n    (0 1)(3 4)])",
        "Permutation(0,1,2)\nPermutation(0,1)(3,4)", "[[(1,2,3)], [(1,2),(4,5)]]",
        "PermutationGroup([(1,2,3), [(1,2),(4,5)]])",
        "sage: G = PermutationGroup(['(1,2,3)', \"(1,2)(4,5)\"])\nsage: G.order()\n12",
        "Permutation Group with generators [(1,2,3), (1,2)(4,5)]",
        "PermutationGroup[{Cycles[{{1, 2, 3}}], Cycles[{{1, 2}, {4, 5}}]}]",
        "In[1]:= a = Cycles[{{1, 3, 2}}]; (* turn *)\nIn[2]:= "
        "GroupOrder[PermutationGroup[{InversePermutation[a],\n Cycles[{{1,2},{4,5}}]}]]\nOut[2]= "
        "12",
        "{Cycles[{{1, 2, 3}}], Cycles[{{1, 2}, {4, 5}}]}",
        "turns = {'a': [1,2,0], 'b': [1,0,2,4,3]}"}) {
    EXPECT_EQ(error_of<Error>([&] {
                EXPECT_THAT(read_puzzle(text).generators(),
                            ElementsAre(perm("(1,2,3)"), perm("(1,2)(4,5)")))
                    << text;
              }),
              "no error")
        << text;
  }
  // NOLINTEND(bugprone-suspicious-missing-comma)
}

}  // namespace
}  // namespace test
