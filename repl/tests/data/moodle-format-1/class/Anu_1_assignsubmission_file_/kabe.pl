:- module(kabe, [kabe/3]).
kabe(C, X, Y) :- kabe_position(C, X, Y, P), kabe_move(P, M, _), kabe_step(M).
