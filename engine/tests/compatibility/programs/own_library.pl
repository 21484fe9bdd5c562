% A program's own versions of library predicates win, and leave the libraries unharmed.
append(_, _, mine).
member(mine, _).
reverse(_, mine).
select(_, _, mine).
last(mine, _).
not(_) :- write(mine).
delete(X, [X|T], T).
writeln(X) :- write(<), write(X), write(>), nl.
between(_, _, mine).
main :-
    append(a, b, A), member(B, c), reverse(d, C), not(fail), last(D, e), between(1, 2, E), writeln([A,B,C,D,E]),
    permutation([1,2], P), subtract([a,b], [a], S), flatten([[x],[y]], F), aggregate_all(max(X), nth1(_, [3,4], X), M),
    writeln([P,S,F,M]).
