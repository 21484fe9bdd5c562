% Clause selection when an argument changes in place between two clauses, and on keys deep in an argument.

:- dynamic cell/2, wide/10.

own(c(0), State) :- nb_setarg(1, State, 1), fail.
own(c(1), _) :- !, writeln(own_update_seen).
own(_, _) :- writeln(own_update_missed).

callers(c(0), first).
callers(c(1), second).
callers(c(2), third).
callers(_, any).

fill :-
    forall(between(0, 99, N), assertz(cell(at(board, N), N))),
    forall(between(0, 99, N), assertz(wide(a, a, a, a, a, a, a, a, a, N))).

word(noun) --> [oak].
word(verb) --> [grows].
word(noun) --> [grows].
word(none) --> [].

step(State) :- arg(1, State, N), M is N + 1, nb_setarg(1, State, M).

main :-
    duplicate_term(c(0), A), own(A, A),
    duplicate_term(c(0), B), forall(callers(B, Name), ( writeln(Name), step(B) )),
    fill,
    forall(between(1, 50, N), ( cell(at(_, N), N), wide(_, _, _, _, _, _, _, _, _, N) )),
    asserta(cell(at(_, _), anywhere)), retract(cell(at(board, 7), 7)), assertz(cell(at(edge, 7), last)),
    findall(V, cell(at(_, 7), V), Vs), writeln(Vs),
    findall(K, phrase(word(K), [grows, tall], _), Ks), writeln(Ks).
