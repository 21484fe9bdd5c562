:- use_module(parts/counter).
:- use_module('parts/mover.pl', [move/0 as step]).
:- dynamic square/2.
square(1, piece).
helper(user).
show(X) :- helper(H), writeq(X-H), nl.
main :-
    bump(A), bump(B), writeq(A is_at B), nl,
    apply_to(show, hello), counter:helper(H), writeln(H),
    step, step, forall(square(X, P), writeln(X-P)),
    catch(count(_), error(E, _), writeln(E)),
    predicate_property(bump(_), imported_from(M)), writeln(M).
