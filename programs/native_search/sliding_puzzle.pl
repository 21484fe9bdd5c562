% The 8-puzzle with astar/5 and the 15-puzzle with idastar/5.
% A state lists the tiles row by row, with 0 for the gap. The goal is 0, 1, 2, ... A move is where the gap goes.
%
%   ?- main.
%   ?- solve([1,4,2, 3,0,5, 6,7,8], Moves).

% A* is quick, but holds every state that it meets. IDA* holds one path, which the larger board needs.
solve(Tiles, Moves) :-
    length(Tiles, Count),
    memberchk(Count-Side-Strategy, [9-3-astar, 16-4-idastar]),
    solvable(Side, Tiles),
    msort(Tiles, Goal),
    once(search(slide(Side), Tiles, ==(Goal), Moves, [strategy(Strategy), heuristic(distance(Side))])).

slide(Side, Tiles, Move, Next, 1) :-
    once(nth0(Gap, Tiles, 0)),
    neighbour(Move, Side, Gap, Place),
    nth0(Place, Tiles, Tile),
    exchange(Tiles, Tile, Next).

neighbour(up, Side, Gap, Place) :- Place is Gap - Side, Place >= 0.
neighbour(left, Side, Gap, Place) :- Gap mod Side > 0, Place is Gap - 1.
neighbour(right, Side, Gap, Place) :- Place is Gap + 1, Place mod Side > 0.
neighbour(down, Side, Gap, Place) :- Place is Gap + Side, Place < Side * Side.

exchange([], _, []).
exchange([Old|Olds], Tile, [New|News]) :-
    (   Old =:= 0 -> New = Tile
    ;   Old =:= Tile -> New = 0
    ;   New = Old
    ),
    exchange(Olds, Tile, News).

% Each tile needs at least one move for each row and column between it and its home.
distance(Side, Tiles, Distance) :- distance(Tiles, 0, Side, 0, Distance).

distance([], _, _, Distance, Distance).
distance([Tile|Tiles], Place, Side, SoFar, Distance) :-
    (   Tile =:= 0 -> Sum = SoFar
    ;   Sum is SoFar + abs(Place // Side - Tile // Side) + abs(Place mod Side - Tile mod Side)
    ),
    NextPlace is Place + 1,
    distance(Tiles, NextPlace, Side, Sum, Distance).

% Half of all boards have no solution, and IDA* would never find that out. A move changes both the parity of the
% permutation and the colour of the gap's square, so the two must agree from the start.
solvable(Side, Tiles) :-
    Last is Side * Side - 1,
    numlist(0, Last, Goal),
    msort(Tiles, Goal),
    aggregate_all(count, ( append(_, [A|Later], Tiles), member(B, Later), A > B ), Inversions),
    once(nth0(Gap, Tiles, 0)),
    (Inversions + Gap // Side + Gap mod Side) mod 2 =:= 0.

main :-
    forall(member(Tiles, [[8,7,6, 0,4,1, 2,5,3], [4,1,7,2, 12,5,3,11, 9,0,10,15, 13,8,6,14]]),
           (   solve(Tiles, Moves)
           ->  length(Moves, Length), format("~w~nin ~d moves: ~w~n", [Tiles, Length, Moves])
           ;   format("~w~nhas no solution~n", [Tiles])
           )).
