same(X, X).
inside(f(X), g(X, Y), Y).
enable(Setting) :- set_prolog_flag(occurs_check, Setting).

case(head) :- same(X, f(X)).
case(nested_head) :- inside(f(A), g(B, A), s(B)).
case(body) :- X = f(Y), Y = g(X).
case(condition) :- ( X = [a|X] -> true ; fail ).
case(differs) :- \+ X \= f(X).
case(library) :- member(X, [f(X)]).
case(argument) :- arg(1, f(g(X)), X).
case(univ) :- X =.. [f, X].
case(asserted) :- assertz(kept(Y, Y)), kept(X, f(X)).
case(finite) :- inside(f(A), g(1, B), [A]), B == [1].

outcome(Name, Outcome) :-
    catch(( case(Name) -> Outcome = yes ; Outcome = no ), error(occurs_check(_, _), _), Outcome = error).

all(Names) :- forall(member(Name, Names), ( outcome(Name, Outcome), write(Name = Outcome), write(' ') )), nl.

main :-
    Raising = [head, nested_head, body, condition, library, argument, univ, asserted, finite],
    all([differs|Raising]), enable(true), all([differs|Raising]),
    ( X = f(X) -> writeln(cyclic) ; writeln(refused) ),
    enable(error), all(Raising), enable(false), all([differs|Raising]).
