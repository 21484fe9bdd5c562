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
