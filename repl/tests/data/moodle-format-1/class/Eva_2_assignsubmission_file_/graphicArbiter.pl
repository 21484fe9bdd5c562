:- module(referee, [t/1]).
players_turn(1, 2, idle).
t(_).
