% Squares, moves and boards as text.

:- module(checkers_notation,
          [color_name/2, status_name/2, square_name/2, turn_text/2, steps_text/2, board_fen/3, show_board/1]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(rules).

color_name(1, 'White').
color_name(2, 'Black').

status_name(0, empty).
status_name(1, 'white man').
status_name(2, 'black man').
status_name(10, 'white king').
status_name(20, 'black king').

symbol(0, '.').
symbol(1, w).
symbol(2, b).
symbol(10, 'W').
symbol(20, 'B').

%!  square_name(+Square, -Name) is det.
square_name(X/Y, Name) :-
    Letter is 0'a + Y - 1,
    Digit is 0'0 + X,
    atom_codes(Name, [Letter, Digit]).

%!  turn_text(+Steps, -Text) is det.
%   Text is like c3-d4 or c3xe5xg7.
turn_text(Steps, Text) :-
    Steps = [step(From, _, Victim)|_],
    findall(To, member(step(_, To, _), Steps), Landings),
    maplist(square_name, [From|Landings], Names),
    (   Victim == none -> Sign = (-) ; Sign = x ),
    atomic_list_concat(Names, Sign, Text).

%!  steps_text(+Steps, -Text) is det.
%   Text lists Steps as alternatives.
steps_text(Steps, Text) :-
    findall(One, (member(Step, Steps), turn_text([Step], One)), Texts),
    atomic_list_concat(Texts, ', ', Text).

%!  board_fen(+Board, +Color, -FEN) is det.
board_fen(Board, Color, FEN) :-
    nth1(Color, ['W', 'B'], Side),
    pieces_text(Board, 1, White),
    pieces_text(Board, 2, Black),
    atomic_list_concat([Side, ':W', White, ':B', Black], FEN).

pieces_text(Board, Color, Text) :-
    findall(Name, (piece(Board, Color, Square, Status), piece_name(Square, Status, Name)), Names),
    atomic_list_concat(Names, ',', Text).

piece_name(Square, Status, Name) :-
    square_name(Square, Plain),
    (   king(Status) -> atom_concat('K', Plain, Name) ; Name = Plain ).

%!  show_board(+Board) is det.
show_board(Board) :-
    format("  +-----------------+~n"),
    forall(member(X, [8, 7, 6, 5, 4, 3, 2, 1]), show_row(Board, X)),
    format("  +-----------------+~n    a b c d e f g h~n").

show_row(Board, X) :-
    findall(Symbol, (between(1, 8, Y), square_symbol(Board, X/Y, Symbol)), Symbols),
    atomic_list_concat(Symbols, ' ', Row),
    format("~d | ~w |~n", [X, Row]).

square_symbol(Board, X/Y, Symbol) :-
    (   (X + Y) mod 2 =:= 0
    ->  status(Board, X/Y, Status),
        symbol(Status, Symbol)
    ;   Symbol = ' '
    ).
