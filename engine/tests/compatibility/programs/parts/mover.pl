:- module(mover, [move/0]).
move :- square(X, piece), !, retract(square(X, piece)), Y is X + 1, assertz(square(Y, piece)).
