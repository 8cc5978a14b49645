# The order of a puzzle's group and the number of its positions, for puzzles too large for a plain
# `Size`. It shares no code with libgroup.
#
# A giant is an orbit on which the group acts as Alt(n) or Sym(n), n >= 7. If the actions on some
# giants are pairwise inequivalent, and no Alt(n) of theirs is a composition factor of the action on
# the other points, then the group contains the product of those Alt(n). So each giant can be
# replaced by its sign, and what is left is small.

ActionOn := {gens, points} -> List(gens, g -> Permutation(g, points));

IsGiant := function(action, n)
  local H;
  H := Group(action);
  return n >= 7 and (IsNaturalAlternatingGroup(H) or IsNaturalSymmetricGroup(H));
end;

# Each giant as its action, and its copies: orbits, listed so that they have just that action.
Giants := function(gens)
  local giants, orbit, action, shape, giant, match;
  giants := [];
  for orbit in Orbits(Group(gens), MovedPoints(gens)) do
    action := ActionOn(gens, orbit);
    if not IsGiant(action, Length(orbit)) then continue; fi;
    shape := [Length(orbit), List(action, CycleStructurePerm)];
    match := fail;
    for giant in Filtered(giants, other -> other.shape = shape) do
      match := RepresentativeAction(SymmetricGroup(giant.n), action, giant.action, OnTuples);
      if match <> fail then
        Add(giant.copies, Permuted(orbit, match));
        break;
      fi;
    od;
    if match = fail then
      Add(giants, rec(n := Length(orbit), shape := shape, action := action, copies := [orbit]));
    fi;
  od;
  return giants;
end;

# The action on some points and, after them, on a basis of the giants' signs.
WithSigns := function(gens, points, giants)
  local action, signs, first, sign, i;
  action := ActionOn(gens, points);
  signs := List(giants, giant -> List(giant.action, g -> (1 - SignPerm(g)) / 2 * Z(2)));
  first := Length(points) + 1;
  if not IsEmpty(signs) then signs := BaseMat(signs); fi;
  for sign in signs do
    for i in PositionsProperty(sign, IsOne) do action[i] := action[i] * (first, first + 1); od;
    first := first + 2;
  od;
  return GroupWithGenerators(action, ());
end;

# `classes` lists the sets of identical points. If it is empty, the count is the order.
CountByOrbits := function(gens, classes)
  local giants, outside, size, points, colour, count, signed, giant, repeats, K, cells;
  giants := Giants(gens);
  outside := {} -> Difference(MovedPoints(gens), Flat(List(giants, giant -> giant.copies)));
  size := Size(WithSigns(gens, outside(), []));
  # A giant stays among the other points if its Alt(n) could be a composition factor there.
  giants := Filtered(giants, giant -> size mod (Factorial(giant.n) / 2) <> 0);
  points := outside();

  colour := List([1 .. LargestMovedPoint(gens)], point -> -point);
  for cells in classes do colour{cells} := List(cells, point -> cells[1]); od;
  count := 1;
  signed := [];
  for giant in giants do
    repeats := List(Collected(TransposedMat(List(giant.copies, copy -> colour{copy}))), Last);
    if Length(repeats) = giant.n then
      count := count * Factorial(giant.n) / 2;
      Add(signed, giant);
    else  # a swap of two identical pieces makes up for any sign
      count := count * Factorial(giant.n) / Product(repeats, Factorial);
    fi;
  od;

  K := WithSigns(gens, points, signed);
  if IsEmpty(classes) then return count * Size(K); fi;
  cells := List(Set(colour{points}), value -> Positions(colour{points}, value));
  Append(cells, List([Length(points) + 1 .. LargestMovedPoint(K)], point -> [point]));
  return count * Index(K, Stabilizer(K, cells, OnTuplesSets));
end;
