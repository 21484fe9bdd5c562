portray(secret(_)) :- write('<hidden>').

main :-
    Term = f(secret(1), 'A b', [1, 2, 3, 4, 5]),
    write_term(Term, [portray(true)]), nl, write_term(Term, [portray(false)]), nl, print(Term), nl,
    set_prolog_flag(print_write_options, [max_depth(3)]), print(Term), nl, format("~p~n", [Term]).
