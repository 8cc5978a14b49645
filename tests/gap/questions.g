# Asks random questions of a group, for questions_crosscheck.cpp. It prints one line whose fields
# are separated by "|": the generators, two elements, a second group, a set, sets, and the answers.
Ask := function(out, G)
  local n, a, b, H, set, family, big, series, factors, answers, twin;
  n := Maximum(2, LargestMovedPoint(G));
  # Where GAP would take minutes, or the classes are millions.
  big := Size(G) > 10^12;
  a := Random(G) ^ Random([1, 2, 3, 4, 6]);
  b := Random([a ^ Random(G), a ^ Random(SymmetricGroup(n)), a ^ -1]);
  H := Random([G ^ (1, n), Group(a, Random(G) ^ 6), Group(a)]);
  if big or n > 60 then H := Group(Random([a, b]), ()); fi;
  set := Set([1 .. Random([1 .. Minimum(n, 8)])], i -> Random([1 .. n]));
  family := Set([1 .. 3], i -> OnSets(set, Random(G)));
  family := Set(family, s -> Difference(s, Union(Difference(family, [s]))));
  family := Filtered(family, s -> s <> []);
  series := CompositionSeries(G);
  factors := List([2 .. Length(series)], i -> Size(series[i - 1]) / Size(series[i]));
  twin := Number([1 .. Length(factors)], i -> factors[i] = 20160 and
                 IsomorphismTypeInfoFiniteSimpleGroup(series[i] / series[i + 1]).series = "A");
  answers := Concatenation(SortedList(factors),
    [twin, Size(Centre(G)), Size(Centraliser(G, a)), IsConjugate(G, a, b),
     Size(Stabiliser(G, set, OnSets)), Size(Stabiliser(G, family, OnSetsDisjointSets)),
     Size(Intersection(G, H)), IsNilpotentGroup(G)]);
  if not big then
    Add(answers, Size(Normaliser(G, H)));
    Append(answers, SortedList(List(ConjugacyClasses(G), Size)));
  fi;
  if Size(G) < 10^5 then Append(answers, Minimum(Orbit(G, set, OnSets))); fi;
  PrintTo(out, Concatenation(GeneratorsOfGroup(G), [()]), "|", a, "|", b, "|",
          Concatenation(GeneratorsOfGroup(H), [()]), "|", set, "|", family, "|",
          JoinStringsWithSeparator(answers, " "), " \n");
end;;
