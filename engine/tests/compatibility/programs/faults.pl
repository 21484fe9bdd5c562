% Loading goes on after each of these.
a(1).
b(1).
a(2).
a(3) :- .
a(4).
:- fail.
:- undefined_directive.
atom(x).
c(X) :- X = 1, 2.
a(5) :- true
a(6).
a(7).
:- X = 1, X > a.
main :- findall(X, ( a(X), X \== 6 ), Xs), writeln(Xs).
