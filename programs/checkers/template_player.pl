% A whole player to start from: it plays the first legal move that it finds.
% Copy this file, rename the module and its predicate, and try it:
%
%     tamm turnir mine.pl random
%
% The board is the arbiter's facts ruut(Row, Column, Status); do not declare them here.
% Status: 0 empty, 1 white man, 2 black man, 10 white king, 20 black king.

:- module(template_player, [template_player/3]).

% Called once for each step or jump. X and Y are 0, or the piece that must go on capturing.
template_player(Color, X, Y) :-
    legal_moves(Color, X, Y, Moves),
    choose_move(Moves, Move),
    make_move(Move),
    !.
template_player(_, _, _).

% Your work begins here.
choose_move([Move|_], Move).

legal_moves(Color, 0, 0, Moves) :-
    !,
    findall(Jump, jump(Color, _, Jump), Jumps),
    (   Jumps == []                             % capturing is compulsory
    ->  findall(Step, step(Color, Step), Moves)
    ;   Moves = Jumps
    ).
legal_moves(Color, X, Y, Moves) :-
    findall(Jump, jump(Color, X/Y, Jump), Moves).

% piece(?Color, ?Kind, ?Status)
piece(1, man, 1).
piece(1, king, 10).
piece(2, man, 2).
piece(2, king, 20).

% direction(?Color, ?DX/DY): forwards for Color. A capture or a king takes any colour's direction.
direction(1, 1/1).
direction(1, 1/(-1)).
direction(2, (-1)/1).
direction(2, (-1)/(-1)).

step(Color, move(X/Y, To, none)) :-
    ruut(X, Y, Status),
    piece(Color, Kind, Status),
    (   Kind == man -> direction(Color, Direction) ; direction(_, Direction) ),
    reach(Kind, X/Y, Direction, To, 0).

jump(Color, X/Y, move(X/Y, To, Victim)) :-
    ruut(X, Y, Status),
    piece(Color, Kind, Status),
    direction(_, Direction),
    reach(Kind, X/Y, Direction, Victim, Found),
    piece(Other, _, Found),
    Other \== Color,
    reach(Kind, Victim, Direction, To, 0).

% A man reaches the next square; a king also those behind empty ones.
reach(Kind, X0/Y0, DX/DY, Square, Status) :-
    X is X0 + DX,
    Y is Y0 + DY,
    ruut(X, Y, Here),
    (   Square = X/Y, Status = Here
    ;   Kind == king, Here == 0, reach(Kind, X/Y, DX/DY, Square, Status)
    ).

make_move(move(X0/Y0, X/Y, Victim)) :-
    ruut(X0, Y0, Status),
    crowned(Status, X, Arrives),
    set_square(X0/Y0, 0),
    set_square(X/Y, Arrives),
    (   Victim == none -> true ; set_square(Victim, 0) ).

crowned(1, 8, 10) :- !.
crowned(2, 1, 20) :- !.
crowned(Status, _, Status).

set_square(X/Y, Status) :-
    retractall(ruut(X, Y, _)),
    assertz(ruut(X, Y, Status)).
