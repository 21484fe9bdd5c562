:- module(chain, [main/0]).
:- dynamic ended/0.
term_expansion(road(A, B), [way(A, B), way(B, B)]).
term_expansion(end_of_file, [ended, end_of_file]).
user:term_expansion(way(A, B), [link(A, B), link(B, A)]).
system:term_expansion(link(b, b), []).
goal_expansion(old(X), start(X)).
road(a, b).
start(X) :- link(X, _).
main :- findall(A-B, link(A, B), Links), setof(X, Y^( old(X), Y = X ), Starts), ended, print(Links-Starts), nl.
