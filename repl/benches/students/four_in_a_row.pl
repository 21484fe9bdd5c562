% Connect Four as a beginner writes it: discs as facts, a move made and taken back with assert and retract, every line
% counted afresh with findall/3 and length/2, and the best value so far kept in the database.
:- module(four_in_a_row, [main/0]).
:- dynamic(disc/3).
:- dynamic(best/3).

main :- play(12, red, Columns), write(Columns), nl.

other(red, yellow).
other(yellow, red).

direction(1, 0).
direction(0, 1).
direction(1, 1).
direction(1, -1).

play(0, _, []).
play(Turns, Colour, [Column|Columns]) :-
    Turns > 0, choose(Colour, 3, Column, _), drop(Column, Colour, _),
    other(Colour, Other), Left is Turns - 1, play(Left, Other, Columns).

free_row(Column, Row) :- findall(R, disc(Column, R, _), Rows), length(Rows, Height), Height < 6, Row is Height + 1.

drop(Column, Colour, Row) :- free_row(Column, Row), assert(disc(Column, Row, Colour)).

run(_, _, _, _, _, 0).
run(Colour, X, Y, DX, DY, Length) :-
    Length > 0, disc(X, Y, Colour), X1 is X + DX, Y1 is Y + DY, Rest is Length - 1, run(Colour, X1, Y1, DX, DY, Rest).

runs(Colour, Length, Count) :-
    findall([X, Y], ( disc(X, Y, Colour), direction(DX, DY), run(Colour, X, Y, DX, DY, Length) ), Starts),
    length(Starts, Count).

score(Colour, Score) :-
    runs(Colour, 2, Twos), runs(Colour, 3, Threes), runs(Colour, 4, Fours), Score is Twos + 10 * Threes + 1000 * Fours.

value(Colour, 0, Value) :- other(Colour, Other), score(Colour, Own), score(Other, Theirs), Value is Own - Theirs.
value(Colour, Depth, Value) :- not(Depth = 0), choose(Colour, Depth, _, Value).

choose(Colour, Depth, _, _) :-
    assert(best(Depth, none, -100000)), other(Colour, Other), Below is Depth - 1,
    member(Column, [4, 3, 5, 2, 6, 1, 7]), drop(Column, Colour, Row),
    value(Other, Below, Theirs), retract(disc(Column, Row, Colour)),
    Value is -Theirs, best(Depth, _, Best), Value > Best,
    retractall(best(Depth, _, _)), assert(best(Depth, Column, Value)), fail.
choose(_, Depth, Column, Value) :- retract(best(Depth, Column, Value)).
