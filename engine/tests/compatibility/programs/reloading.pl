:- consult(parts/facts).
:- ['parts/facts'].
:- ensure_loaded(parts/facts).
:- catch(other:consult(parts/facts), error(permission_error(load, _, _), _), writeln(refused)).
:- initialization(writeln(loaded)).
:- writeln(loading).
main :- findall(C, colour(C), Cs), writeln(Cs).
