# Asks random questions of a group, for questions_crosscheck.cpp. It prints one line whose fields
# are separated by "|": the generators, two elements, a second group, a set, sets, and the answers.
#
# A watchdog interrupts GAP if the file `pulse` stays the same for too long. That answer is then
# "?", as is one that is not asked for.
BreakOnError := false;;
asked := 0;;
Try := function(question)
  local result;
  asked := asked + 1;
  PrintTo(pulse, asked);
  result := CALL_WITH_CATCH(question, []);
  if not result[1] or result[2] = fail then return "?"; fi;
  return JoinStringsWithSeparator(Flat([result[2]]), " ");
end;;

Ask := function(out, G)
  local n, a, b, H, set, family, big, factors, answers;
  PrintTo(pulse, "group", asked);
  n := Maximum(2, LargestMovedPoint(G));
  big := Size(G) > 10^12;
  a := Random(G) ^ Random([1, 2, 3, 4, 6]);
  b := Random([a ^ Random(G), a ^ Random(SymmetricGroup(n)), a ^ -1]);
  H := Random([G ^ (1, n), Group(a, Random(G) ^ 6), Group(a)]);
  if big or n > 60 then H := Group(Random([a, b]), ()); fi;
  set := Set([1 .. Random([1 .. Minimum(n, 8)])], i -> Random([1 .. n]));
  family := Set([1 .. 3], i -> OnSets(set, Random(G)));
  family := Set(family, s -> Difference(s, Union(Difference(family, [s]))));
  family := Filtered(family, s -> s <> []);
  # Their orders, and how many are Alt(8) rather than PSL(3,4).
  factors := function()
    local series, orders;
    if Size(G) > 40320 and IsNaturalAlternatingGroup(G) then return [Size(G), 0]; fi;
    if Size(G) > 40320 and IsNaturalSymmetricGroup(G) then return [2, Size(G) / 2, 0]; fi;
    series := CompositionSeries(G);
    orders := List([2 .. Length(series)], i -> Size(series[i - 1]) / Size(series[i]));
    return [SortedList(orders), Number([1 .. Length(orders)], i -> orders[i] = 20160 and
            IsomorphismTypeInfoFiniteSimpleGroup(series[i] / series[i + 1]).series = "A")];
  end;
  answers := List([
    factors,
    {} -> Size(Centre(G)),
    {} -> Size(Centraliser(G, a)),
    {} -> IsConjugate(G, a, b),
    {} -> Size(Stabiliser(G, set, OnSets)),
    function() if big and n > 40 then return fail; fi;
      return Size(Stabiliser(G, family, OnSetsDisjointSets)); end,
    function() if big and n > 60 then return fail; fi; return Size(Intersection(G, H)); end,
    {} -> not (big and IsPrimitive(G)) and IsNilpotentGroup(G),
    function() if big then return fail; fi; return Size(Normaliser(G, H)); end,
    function() if big then return fail; fi; return SortedList(List(ConjugacyClasses(G), Size)); end,
    function() if Size(G) >= 10^5 then return fail; fi; return Minimum(Orbit(G, set, OnSets)); end,
    function() if n > 20 then return fail; fi; return Size(Normaliser(SymmetricGroup(n), G)); end],
    Try);
  PrintTo(out, Concatenation(GeneratorsOfGroup(G), [()]), "|", a, "|", b, "|",
          Concatenation(GeneratorsOfGroup(H), [()]), "|", set, "|", family, "|",
          JoinStringsWithSeparator(answers, "|"), "\n");
end;;
