% A checkers player as a beginner writes one: in a module, with the board in the database, no cuts, clauses tried in
% turn, not/1, and findall/3 with member/2, append/3 and length/2.
:- module(board_player, [main/0]).
:- dynamic(square/3).

main :- set_up, play(14, 1, Moves), write(Moves), nl.

set_up :-
    member(X, [1,2,3,4,5,6,7,8]), member(Y, [1,2,3,4,5,6,7,8]), 0 is (X + Y) mod 2,
    first_piece(X, Piece), assert(square(X, Y, Piece)), fail.
set_up.

first_piece(X, 1) :- X =< 3.
first_piece(X, 0) :- X > 3, X < 6.
first_piece(X, 2) :- X >= 6.

other(1, 2).
other(2, 1).

forward(1, 1).
forward(2, -1).

play(0, _, []).
play(Turns, Colour, [Move|Moves]) :-
    Turns > 0, best(Colour, 3, _-Move), make(Move, Colour),
    other(Colour, Other), Left is Turns - 1, play(Left, Other, Moves).

step(Colour, step(X, Y, X1, Y1)) :-
    square(X, Y, Colour), forward(Colour, D), X1 is X + D, Y1 is Y + 1, square(X1, Y1, 0).
step(Colour, step(X, Y, X1, Y1)) :-
    square(X, Y, Colour), forward(Colour, D), X1 is X + D, Y1 is Y - 1, square(X1, Y1, 0).

jump(Colour, jump(X, Y, X1, Y1, X2, Y2)) :-
    square(X, Y, Colour), member(DX, [1, -1]), member(DY, [1, -1]),
    X1 is X + DX, Y1 is Y + DY, square(X1, Y1, Piece), Piece =\= 0, not(Piece = Colour),
    X2 is X1 + DX, Y2 is Y1 + DY, square(X2, Y2, 0).

moves(Colour, Moves) :-
    findall(Move, jump(Colour, Move), Jumps), findall(Move, step(Colour, Move), Steps), append(Jumps, Steps, Moves).

put(X, Y, Piece) :- retract(square(X, Y, _)), assert(square(X, Y, Piece)).

make(step(X, Y, X1, Y1), Colour) :- put(X, Y, 0), put(X1, Y1, Colour).
make(jump(X, Y, X1, Y1, X2, Y2), Colour) :- put(X, Y, 0), put(X1, Y1, 0), put(X2, Y2, Colour).

unmake(step(X, Y, X1, Y1), Colour) :- put(X1, Y1, 0), put(X, Y, Colour).
unmake(jump(X, Y, X1, Y1, X2, Y2), Colour) :-
    other(Colour, Other), put(X2, Y2, 0), put(X1, Y1, Other), put(X, Y, Colour).

count(Colour, Count) :- findall(X-Y, square(X, Y, Colour), Squares), length(Squares, Count).

value(Colour, 0, Value) :- other(Colour, Other), count(Colour, Own), count(Other, Theirs), Value is Own - Theirs.
value(Colour, Depth, Value) :- Depth > 0, best(Colour, Depth, Value-_).

best(Colour, Depth, Best) :-
    moves(Colour, Moves), other(Colour, Other), Below is Depth - 1,
    findall(Value-Move,
            ( member(Move, Moves), make(Move, Colour), value(Other, Below, Theirs), unmake(Move, Colour),
              Value is -Theirs ),
            Scored),
    greatest(Scored, -100-none, Best).

greatest([], Best, Best).
greatest([Value-Move|Scored], Best0-_, Best) :- Value > Best0, greatest(Scored, Value-Move, Best).
greatest([Value-_|Scored], Best0-Move0, Best) :- Value =< Best0, greatest(Scored, Best0-Move0, Best).
