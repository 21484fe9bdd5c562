% Constraints in compiled clauses: relations that run both ways, and the order in which labeling finds solutions.
:- use_module(library(clp/clpfd)).

main :- forall(case(Name, Result), ( print(Name = Result), nl )).

case(forwards, F) :- once(factorial(25, F)).
case(backwards, N) :- once(factorial(N, 5040)).
case(neither_way, Pairs) :- findall(N-F, limit(5, factorial(N, F)), Pairs).
case(no_factorial, none) :- \+ factorial(_, 100).
case(length, N) :- numlist(1, 3000, List), garbage_collect, once(list_length(List, N)).
case(digits, Digits) :- once(digits(1234567890123456789012345, 1000, Digits)).
case(from_digits, N) :- once(digits(N, 2, [1, 0, 1, 1])).
case(collatz, Steps) :- once(collatz(27, Steps)).
case(queens(Options), Rows) :-
    member(Options, [[ff], [ffc], [min, bisect], [max, down, enum]]), once(queens(10, Options, Rows)).
case(diagonals(Distinct), Rows) :- member(Distinct, [all_different, all_distinct]), once(diagonals(16, Distinct, Rows)).
case(intervals, Series) :- once(intervals(7, Series)).
case(coins, Counts) :-
    Counts = [_, _, _, _], Counts ins 0..63, scalar_product([1, 10, 21, 25], Counts, #=, 63), sum(Counts, #=, Coins),
    once(labeling([min(Coins)], Counts)).
case(own_propagator, Z) :- one_if_any(X, Y, Z), X in 0..1, Y = 5.
case(without_a_choice_point, Exit) :-
    call_cleanup(( [X, Y] ins 1..5, 2 * (X * Y + X) #> 3, X #= 1 #\/ Y #= 2, lex_chain([[X], [Y]]) ), Exit = det),
    nonvar(Exit).

factorial(0, 1).
factorial(N, F) :- N #> 0, M #= N - 1, F #= N * G, factorial(M, G).

list_length([], 0).
list_length([_|Items], N) :- N #> 0, N #= M + 1, list_length(Items, M).

digits(0, _, []).
digits(N, Base, [Digit|Digits]) :- N #> 0, Digit #= N mod Base, Rest #= N div Base, digits(Rest, Base, Digits).

collatz(1, 0).
collatz(N, Steps) :-
    N #> 1, ( N #= 2 * Next ; N #= 2 * _ + 1, Next #= 3 * N + 1 ), Steps #= Later + 1, collatz(Next, Later).

queens(N, Options, Rows) :- length(Rows, N), Rows ins 1..N, safe(Rows), labeling(Options, Rows).

safe([]).
safe([Row|Rows]) :- foldl(no_attack(Row), Rows, 1, _), safe(Rows).

no_attack(Row, Other, Distance, Next) :- Row #\= Other, abs(Row - Other) #\= Distance, Next #= Distance + 1.

diagonals(N, Distinct, Rows) :-
    length(Rows, N), Rows ins 1..N, numlist(1, N, Columns), maplist(diagonal, Rows, Columns, Ups, Downs),
    maplist(Distinct, [Rows, Ups, Downs]), labeling([ff], Rows).

diagonal(Row, Column, Up, Down) :- Up #= Row + Column, Down #= Row - Column.

intervals(N, [First|Series]) :-
    length([First|Series], N), [First|Series] ins 1..N, all_different([First|Series]),
    foldl(interval, Series, Intervals, First, _), all_different(Intervals), labeling([ff], [First|Series]).

interval(Note, Interval, Before, Note) :- Interval #= abs(Note - Before).

:- multifile clpfd:run_propagator/2.

one_if_any(X, Y, Z) :-
    clpfd:make_propagator(one_if_any(X, Y, Z), Propagator),
    clpfd:init_propagator(X, Propagator), clpfd:init_propagator(Y, Propagator), clpfd:trigger_once(Propagator).

clpfd:run_propagator(one_if_any(X, Y, Z), State) :-
    ( ( integer(X) ; integer(Y) ) -> clpfd:kill(State), Z = 1 ; true ).
