term_expansion(pair(A, B), [left(A), right(B)]).
term_expansion(ignored(_), []).
goal_expansion(double(X, Y), Y is 2 * X).
pair(1, 2).
ignored(x).
twice(X, Y) :- ( X > 0 -> double(X, Y) ; \+ double(X, 1), Y = none ).
main :- left(A), right(B), twice(B, C), twice(0, D), writeln([A,B,C,D]), \+ current_predicate(ignored/1).
