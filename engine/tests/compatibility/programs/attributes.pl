:- module(domain, [main/0]).
domain(X, Values) :- put_attr(Y, domain, Values), X = Y.
attr_unify_hook(Values, Other) :-
    (   get_attr(Other, domain, More)
    ->  intersection(Values, More, Both), ( Both = [Only] -> Other = Only ; Both \== [], put_attr(Other, domain, Both) )
    ;   var(Other) -> put_attr(Other, domain, Values)
    ;   memberchk(Other, Values)
    ).
pick(1, one) :- !.
pick(2, two) :- !.
pick(3, three).
main :-
    domain(X, [1,2,3]), domain(Y, [3,4]), X = Y, writeln(X),
    domain(Z, [2,3]), pick(Z, Name), writeln(Name),
    domain(W, [2]), ( W = 1 -> writeln(wrong) ; W \= 2 -> writeln(wrong) ; writeln(right) ).
