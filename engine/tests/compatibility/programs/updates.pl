:- dynamic fib/2, queue/1, rule/1.
fib(0, 0).
fib(1, 1).
fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, FA), !, fib(B, FB), !, F is FA + FB, asserta((fib(N, F) :- !)).
drain :- retract(queue(N)), !, write(N), ( N < 4 -> A is 2 * N, B is A + 1, assertz(queue(A)), assertz(queue(B)) ; true ), drain.
drain :- nl.
rule(1) :- retract((rule(2) :- _)), assertz(rule(4)).
rule(2) :- write(still_seen).
rule(3).
main :-
    fib(100, F), writeln(F), assertz(queue(1)), drain,
    findall(X, rule(X), Xs), writeln(Xs), listing(rule/1), listing(queue).
