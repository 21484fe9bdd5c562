:- module_transparent asked_by/1.
asked_by(Module) :- context_module(Module).

:- begin_tests(depth_limit).

spin(X) :- spin(X).
spin(done).

letters --> letters, [a].
letters --> [].

natural(0).
natural(s(N)) :- natural(N).

:- table reaches/2.
reaches(X, Y) :- reaches(X, Z), link(Z, Y).
reaches(X, Y) :- link(X, Y).

link(a, b).
link(b, a).
link(b, c).

deepening(Goal) :- between(1, 20, Limit), call_with_depth_limit(Goal, Limit, Depth), integer(Depth), !.

test(reaches_through,
     [ forall(member(Goal, [ maplist(spin, [_, X]), catch(spin(X), _, true), setof(Y, spin(Y), [X]),
                             call([Z]>>spin(Z), X), findall(Y, spin(Y), [X|_]), limit(1, spin(X)),
                             foldl([Z, _, Z]>>spin(Z), [_], 0, X), call_cleanup(spin(X), true)
                           ])),
       X == done
     ]) :-
    deepening(Goal).
test(grammar) :- deepening(phrase(letters, [a, a])).
test(depths, all(N-Depth == [0-1, s(0)-2, none-depth_limit_exceeded])) :-
    call_with_depth_limit(natural(N), 2, Depth), ignore(N = none).
test(open_length, all(List-Depth =@= [[a]-1, [a, _]-2, none-depth_limit_exceeded])) :-
    call_with_depth_limit(( List = [a|_], length(List, _) ), 2, Depth), ignore(List = none).
test(transparent, Module == plunit_depth_limit) :- call_with_depth_limit(asked_by(Module), 9, _).
test(failure_within_the_limit, fail) :- call_with_depth_limit(natural(s(a)), 5, _).
test(cut_stays_inside, all(X-Y == [1-a, 2-a])) :-
    member(X, [1, 2]), call_with_depth_limit(( member(Y, [a, b]), ! ), 9, _).
test(later_goals_are_not_limited, nondet) :- call_with_depth_limit(natural(_), 2, _), natural(s(s(s(s(0))))).
test(a_table_is_complete, set(Y == [a, b, c])) :- call_with_depth_limit(reaches(a, Y), 1, 1).
test(no_goal, error(type_error(callable, (fail, 1)))) :- Goal = (fail, 1), call_with_depth_limit(Goal, 3, _).

:- end_tests(depth_limit).
