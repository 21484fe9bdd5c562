% Searches in a graph, under their German names: kante is an edge, ziel a goal, nachfolger the successors,
% kantenzug a walk, loesung a solution, tiefensuche depth-first and breitensuche breadth-first search.
%
% Each search enumerates the nodes in the order in which it visits them; its short form keeps only the goals.
%
%   ?- main.
%   ?- breitensuche([a], Node).

:- use_module(library(heaps)).

start(a).
ziel(i).

% kante(From, To, Cost)
kante(a, b, 2).
kante(a, c, 1).
kante(a, d, 4).
kante(b, d, 1).
kante(b, e, 2).
kante(b, i, 7).
kante(e, i, 2).

kante(From, To) :- kante(From, To, _).

nachfolger(Node, Successors) :- findall(Next, kante(Node, Next), Successors).

% A guess at the cost from a node to the goal. A* needs one that is never too high.
heuristik(Node, Guess) :- memberchk(Node-Guess, [a-6, b-4, c-3, d-5, e-1, i-0]).

% Backtracking alone is a depth-first search. It never returns from a cycle.
loesung(Goal) :- loesung(Goal, _).

loesung(Goal, Path) :- start(Start), kantenzug(Start, Goal, Path), ziel(Goal).

kantenzug(From, To) :- kantenzug(From, To, _).

kantenzug(Node, Node, [Node]).
kantenzug(From, To, [From|Path]) :- kante(From, Next), kantenzug(Next, To, Path).

% The open list holds the nodes still to visit. New ones at its front: depth first.
tiefensuche(Goal) :- start(Start), tiefensuche([Start], [], Goal), ziel(Goal).

% The second argument tells the two searches of this name apart: a node comes out, or a depth bound goes in.
tiefensuche(Goal, Depth) :-
    integer(Depth),
    !,
    start(Start), tiefensuche_tb(Start, Goal, Depth), ziel(Goal).
tiefensuche([First|Open], Node) :-
    (   Node = First
    ;   nachfolger(First, Successors),
        append(Successors, Open, NewOpen),
        tiefensuche(NewOpen, Node)
    ).

% The closed list holds the nodes already expanded, so a cycle does no harm.
tiefensuche([First|Open], Closed, Node) :-
    (   memberchk(First, Closed)
    ->  tiefensuche(Open, Closed, Node)
    ;   (   Node = First
        ;   nachfolger(First, Successors),
            append(Successors, Open, NewOpen),
            tiefensuche(NewOpen, [First|Closed], Node)
        )
    ).

% A depth bound ends cycles too, and needs no list.
tiefensuche_tb(Node, Node, _).
tiefensuche_tb(From, Node, Depth) :-
    Depth > 0,
    Left is Depth - 1,
    kante(From, Next),
    tiefensuche_tb(Next, Node, Left).

% New nodes at the back of the open list: breadth first.
breitensuche(Goal) :- start(Start), breitensuche([Start], Goal), ziel(Goal).

breitensuche([First|Open], Node) :-
    (   Node = First
    ;   nachfolger(First, Successors),
        append(Open, Successors, NewOpen),
        breitensuche(NewOpen, Node)
    ).

% The open list as a heap, with the lowest guess on top: best first.
best_first(Goal) :- start(Start), initial_heap(Start, Heap), best_first(Heap, [], Goal), ziel(Goal).

initial_heap(Start, Heap) :-
    empty_heap(Empty),
    add_guessed(Start, Empty, Heap).

best_first(Heap, Closed, Node) :-
    get_from_heap(Heap, _, Best, Rest),
    (   memberchk(Best, Closed)
    ->  best_first(Rest, Closed, Node)
    ;   (   Node = Best
        ;   nachfolger(Best, Successors),
            foldl(add_guessed, Successors, Rest, NewHeap),
            best_first(NewHeap, [Best|Closed], Node)
        )
    ).

add_guessed(Node, Heap, NewHeap) :-
    heuristik(Node, Guess),
    add_to_heap(Heap, Guess, Node, NewHeap).

% A* orders by the cost so far plus the guess, so the first path to a goal is a cheapest one.
a_star(Path, Cost) :-
    start(Start),
    empty_heap(Empty),
    add_path(0-[Start], Empty, Heap),
    a_star(Heap, [], Path, Cost).

% Closed holds Node-Cost: a node is expanded again only if it is reached more cheaply.
a_star(Heap, Closed, Path, Cost) :-
    get_from_heap(Heap, _, SoFar-[Node|Before], Rest),
    (   ziel(Node)
    ->  reverse([Node|Before], Path),
        Cost = SoFar
    ;   memberchk(Node-Known, Closed), Known =< SoFar
    ->  a_star(Rest, Closed, Path, Cost)
    ;   findall(Sum-[Next, Node|Before], (kante(Node, Next, Step), Sum is SoFar + Step), Longer),
        foldl(add_path, Longer, Rest, NewHeap),
        a_star(NewHeap, [Node-SoFar|Closed], Path, Cost)
    ).

add_path(SoFar-[Node|Before], Heap, NewHeap) :-
    heuristik(Node, Guess),
    Total is SoFar + Guess,
    add_to_heap(Heap, Total, SoFar-[Node|Before], NewHeap).

main :-
    initial_heap(a, Heap),
    show_visits(backtracking, Node, kantenzug(a, Node)),
    show_visits('open list', Node, tiefensuche([a], Node)),
    show_visits('closed list', Node, tiefensuche([a], [], Node)),
    show_visits('depth bound 1', Node, tiefensuche_tb(a, Node, 1)),
    show_visits('breadth first', Node, breitensuche([a], Node)),
    show_visits('best first', Node, best_first(Heap, [], Node)),
    a_star(Path, Cost),
    format("A*: ~w costs ~d~n", [Path, Cost]).

show_visits(Title, Node, Search) :-
    findall(Node, Search, Nodes),
    format("~w: ~w~n", [Title, Nodes]).
