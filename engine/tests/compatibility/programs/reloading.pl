:- consult(parts/facts).
:- ['parts/facts'].
:- ensure_loaded(parts/facts).
:- initialization(writeln(loaded)).
:- writeln(loading).
main :- findall(C, colour(C), Cs), writeln(Cs).
