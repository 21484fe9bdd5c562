% Jobs whose time should grow in step with their size.
:- dynamic(fact/2).

asserted(Size) :-
    forall(between(1, Size, N), ( Half is N // 2, assertz(fact(N, Half)) )),
    forall(between(1, Size, N), fact(N, _)),
    retractall(fact(_, _)).

listed(Size) :-
    numlist(1, Size, Numbers), reverse(Numbers, Reversed), append(Numbers, Reversed, Both),
    findall(N, member(N, Both), Copy), sum_list(Copy, _), length(Copy, _).

% The live heap grows all the time, amid five times as much garbage.
kept_alive(Size) :- grow(Size, leaf, Tree), arg(1, Tree, 1).

grow(0, Tree, Tree) :- !.
grow(N, Tree0, Tree) :- numlist(1, 8, Garbage), sum_list(Garbage, _), M is N - 1, grow(M, node(N, Tree0), Tree).

% A table of so many answers, on three kinds of graph.
chain(Size) :- reached(chain(Size), Size).
cycle(Size) :- reached(cycle(Size), Size).
grid(Size) :- Side is round(sqrt(Size)), Nodes is Side * Side, reached(grid(Side), Nodes).

reached(Graph, Nodes) :- aggregate_all(count, reach(Graph, _), Nodes).

:- table reach/2.
reach(_, 0).
reach(Graph, To) :- reach(Graph, From), edge(Graph, From, To).

edge(chain(Size), From, To) :- To is From + 1, To < Size.
edge(cycle(Size), From, To) :- To is (From + 1) mod Size.
edge(grid(Side), From, To) :- To is From + 1, To mod Side > 0.
edge(grid(Side), From, To) :- To is From + Side, To < Side * Side.
