% The workloads of search.rs. Each of plain/0 and native/0 solves the hardest 8-puzzle ten times by A*:
% the first on library(heaps) and library(assoc), the second with astar/5.
plain :- forall(between(1, 10, _), (hardest(S), plain_astar(S, Moves), length(Moves, 31))).

native :- forall(between(1, 10, _), (hardest(S), astar(slide(3), S, solved, _, [heuristic(manhattan(3)), cost(31)]))).

plain_astar(Start, Moves) :-
    list_to_heap([0-node(Start, 0, [])], Open), list_to_assoc([Start-0], Seen),
    expand(Open, Seen, Reversed), reverse(Reversed, Moves).

expand(Open0, Seen0, Path) :-
    get_from_heap(Open0, _, node(State, Cost, Moves), Open1),
    (   solved(State) -> Path = Moves
    ;   findall(Move-Next, slide(3, State, Move, Next, _), Children),
        Cost1 is Cost + 1,
        foldl(add_child(Cost1, Moves), Children, Open1-Seen0, Open-Seen),
        expand(Open, Seen, Path)
    ).

add_child(Cost, Moves, Move-State, Open0-Seen0, Open-Seen) :-
    (   get_assoc(State, Seen0, Known), Known =< Cost -> Open = Open0, Seen = Seen0
    ;   manhattan(3, State, H), F is Cost + H,
        put_assoc(State, Seen0, Cost, Seen), add_to_heap(Open0, F-H, node(State, Cost, [Move|Moves]), Open)
    ).

% Sliding puzzles of side N. A state is a list of tiles, 0 the blank; the goal is 0, 1, 2 ...
slide(N, Tiles, Move, Next, 1) :-
    blank(Tiles, 0, At), target(Move, N, At, To), tile(To, Tiles, Tile), swap(Tiles, Tile, Next).

target(up, N, At, To) :- At >= N, To is At - N.
target(left, N, At, To) :- At mod N > 0, To is At - 1.
target(right, N, At, To) :- At mod N < N - 1, To is At + 1.
target(down, N, At, To) :- To is At + N, To < N * N.

blank([Tile|Tiles], I, At) :- ( Tile == 0 -> At = I ; J is I + 1, blank(Tiles, J, At) ).

tile(I, [First|Tiles], Tile) :- ( I =:= 0 -> Tile = First ; J is I - 1, tile(J, Tiles, Tile) ).

swap([], _, []).
swap([X|Xs], Tile, [Y|Ys]) :- ( X == 0 -> Y = Tile ; X == Tile -> Y = 0 ; Y = X ), swap(Xs, Tile, Ys).

solved(Tiles) :- counts_up(Tiles, 0).

counts_up([], _).
counts_up([I|Tiles], I) :- J is I + 1, counts_up(Tiles, J).

manhattan(N, Tiles, Distance) :- manhattan(Tiles, N, 0, 0, Distance).

manhattan([], _, _, Sum, Sum).
manhattan([Tile|Tiles], N, I, Sum0, Sum) :-
    (   Tile == 0 -> Sum1 = Sum0
    ;   Sum1 is Sum0 + abs(Tile // N - I // N) + abs(Tile mod N - I mod N)
    ),
    J is I + 1, manhattan(Tiles, N, J, Sum1, Sum).

hardest([8,0,6,5,4,7,2,3,1]).

% Breadth-first search of a square grid with about so many states, none of them a goal.
grid(States) :- Last is ceiling(sqrt(States)) - 1, \+ bfs(walk(Last), 0-0, ==(nowhere), _, []).

walk(Last, X-Y, east, East-Y, 1) :- X < Last, East is X + 1.
walk(Last, X-Y, north, X-North, 1) :- Y < Last, North is Y + 1.
walk(_, X-Y, west, West-Y, 1) :- X > 0, West is X - 1.
walk(_, X-Y, south, X-South, 1) :- Y > 0, South is Y - 1.
