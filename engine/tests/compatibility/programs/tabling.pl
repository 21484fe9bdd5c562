% Tabling. The order of a table's answers is not defined, so they are sorted.

show(Goal) :-
    catch(( findall(Goal, Goal, Found), maplist(numbered, Found, Named), msort(Named, Outcome) ),
          error(Outcome, _), true),
    \+ \+ ( numbervars(Outcome, 0, _), print(Outcome), nl ).
numbered(Term, Term) :- numbervars(Term, 0, _).

edge(a, b). edge(b, c). edge(c, a). edge(c, d).

:- table left/2, right/2, double/2, even/1, odd/1, free/2, relayed/1.
left(X, Y) :- left(X, Z), edge(Z, Y).
left(X, Y) :- edge(X, Y).
right(X, Y) :- edge(X, Z), right(Z, Y).
right(X, Y) :- edge(X, Y).
double(X, Y) :- double(X, Z), double(Z, Y).
double(X, Y) :- edge(X, Y).
even(0).
even(N) :- odd(M), M < 5, N is M + 1.
odd(N) :- even(M), N is M + 1.
free(X, X). free(_, _). free(Y, Y). free(f(_), 1.0). free(f(_), 1). free("s", 123456789012345678901234567890).
relayed(0).
relayed(N) :- maplist(relayed, [A, B]), N is A + B + 1, N < 4.

% What is left of a clause when it waits: cuts, conditions, catches and woken goals.
:- table cut/1, chosen/1, caught/1, woken/1.
cut(0).
cut(X) :- cut(Y), Y < 3, member(X, [1, 2, 3]), X > Y, !.
chosen(0).
chosen(X) :- ( chosen(Y), member(D, [1, 2]), Y < 3 -> X is Y + D ; X = 7 ).
caught(0).
caught(X) :- catch(( caught(Y), Y == 0, throw(ball(Y)) ), ball(Z), X = from(Z)).
woken(0).
woken(X) :- freeze(Go, woken(Y)), Go = now, Y < 3, X is Y + 1.

% A ground call ends at its first answer.
:- table once_only/0.
once_only :- writeln(first).
once_only :- writeln(second).

:- table least(_, min), most(_, max), range(_, min, max), total(sum), earliest(-), latest(last).
:- table joined(_, lattice(union)), unjoined(lattice(never/3)), ordered(po((<)/2)), route(_, _, min).
least(K, V) :- member(K-V, [a-3, a-1, a-2.0, b-1, b-1.0, c-f(x), c-z]).
most(K, V) :- member(K-V, [a-(1+5), a-3, b-1, b-1.0, c-2, c-1.5]).
range(k, Low, High) :- member(Low-High, [1-1, 2-5, 0-3]).
total(N) :- member(N, [1, 1, 0, 2]).
earliest(N) :- member(N, [2, 1, 3]).
latest(N) :- member(N, [2, 3, 1]).
joined(X, [Y]) :- edge(X, Y).
joined(X, Set) :- edge(X, Y), joined(Y, Set).
union(A, B, Union) :- ord_union(A, B, Union).
unjoined(N) :- member(N, [1, 2]).
never(_, _, _) :- fail.
ordered(N) :- member(N, [3, 1, 2]).
route(X, X, 0-[X]).
route(X, Y, D-[X|Rest]) :- edge(X, Z), route(Z, Y, Route), Route = D0-Rest, D is D0 + 1.

:- table sum//1.
sum(N) --> sum(A), [+], sum(B), { N is A + B }.
sum(N) --> [N], { integer(N) }.
ones(1, [1]) :- !.
ones(N, [1, +|Rest]) :- M is N - 1, ones(M, Rest).
long_sum(N) :- ones(40, Tokens), phrase(sum(N), Tokens).

:- table win/1, liar/0, lost/1.
win(X) :- member(X-Y, [a-b, b-a, b-c, c-d, e-f, f-g]), tnot(win(Y)).
liar :- tnot(liar).
lost(X) :- member(X, [a, d, e]), tnot(win(X)).
truth(Goal, Truth) :- call_delays(Goal, Delays), ( Delays == true -> Truth = true ; Truth = undefined ).

:- dynamic broken/0, stock/1.
:- table level/1, outer/1, stocked/1.
broken.
level(1).
level(N) :- level(M), M < 4, N is M + 1, ( N == 3, retract(broken) -> throw(error(broken, _)) ; true ).
outer(X) :- catch(level(X), error(broken, _), X = spared).
stock(1).
stocked(X) :- stock(X).

main :-
    maplist(show, [left(a, _), left(_, d), left(X, X), right(b, _), double(_, a), even(_), odd(_), free(_, _)]),
    maplist(show, [relayed(_), cut(_), chosen(_), caught(_), woken(_)]),
    maplist(show, [once_only, once_only, least(_, _), least(a, 1), most(_, _), range(_, _, _), total(_), earliest(_)]),
    maplist(show, [latest(_), joined(a, _), unjoined(_), ordered(_), route(a, d, _), long_sum(_)]),
    forall(member(P, [a, b, c, d, e, f]), show(truth(win(P), _))),
    maplist(show, [truth(liar, _), truth(lost(_), _), truth(undefined, _), truth(tnot(undefined), _),
                   tnot(edge(a, b))]),
    maplist(show, [level(_), level(_), abolish_all_tables, assertz(broken), outer(_), level(_)]),
    maplist(show, [stocked(_), assertz(stock(2)), stocked(_), stocked(2), abolish_table_subgoals(stocked(1))]),
    maplist(show, [stocked(_), (stocked(_), abolish_all_tables, garbage_collect), untable(stocked/1)]),
    maplist(show, [assertz(stock(2)), stocked(2), predicate_property(left(_, _), tabled), not_exists(stock(3))]),
    maplist(show, [table(_), table(bad(worst)), table(atom/1), table(bad/1 as odd), table(bad(lattice(two/2)))]).
