:- multifile prolog:message//1.
portray(secret(_)) :- write('<hidden>').
:- consult(parts/portrayal).
prolog:message(moved(X)) --> ['Moved ~w'-[X]].
user:message_hook(moved(X), Kind, _) :- writeln(Kind-X).
main :- print([1, secret(2), long(3)]), nl, format("~p~n", [f(secret(3))]), print_message(informational, moved(a)).
