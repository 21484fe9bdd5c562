:- module(goals, [main/0]).
:- use_module([library(aggregate), library(solution_sequences)]).
:- meta_predicate twice(0).
:- dynamic kept/1.
twice(Goal) :- Goal, Goal.
goal_expansion(old(X), new(X)).
new(1).
guarded(X), old(X) => true.
main :-
    twice(old(A)), findnsols(1, X, old(X), B), with_output_to(string(C), ( old(Y), write(Y) )), !,
    aggregate(count, Z^old(Z), D), limit(1, old(E)), guarded(1), assertz(kept(old(1))), kept(F), call(=(old(2)), G),
    predicate_property(findall(_, _, _), meta_predicate(H)), predicate_property(assertz(_), meta_predicate(I)),
    predicate_property(call(_, _), meta_predicate(call(J, _))),
    print([A, B, C, D, E, F, G, H, I, J]), nl.
