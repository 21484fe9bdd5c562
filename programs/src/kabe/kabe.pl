% `kabe` is Estonian for checkers, so students give that name to their own modules.
:- module(checkers_kabe, [kabe_fen/2, kabe_position/4, kabe_squares/3, kabe_move/3, kabe_step/1]).

% Checkers for library(game_search), as the game native(kabe).
% A position is opaque. A move is a whole turn: the list of the squares X/Y that the piece visits.

%!  kabe_fen(?Position, ?FEN) is semidet.
%   FEN is Position in PDN notation, like 'W:Wd4,Ka1:Bc3,h8'. Takes any text and gives an atom.
kabe_fen(Position, FEN) :-
    (   var(FEN)
    ->  on_position(Position, write_fen(Position, Text)),
        atom_string(FEN, Text)
    ;   text_to_string(FEN, Text),
        kabe_native:read_fen(Text, Read),
        (   string(Read)
        ->  throw(error(domain_error(kabe_fen, FEN), context(kabe_fen/2, Read)))
        ;   Position = Read
        )
    ).

%!  kabe_position(+Color, +X, +Y, -Position) is det.
%   Position is the arbiter's ruut/3 with Color to move. X and Y are 0, or the piece that must go on capturing.
kabe_position(Color, X, Y, Position) :-
    must_be(between(1, 2), Color),
    findall(ruut(Row, Column, Status), arbiter:ruut(Row, Column, Status), Facts),
    (   kabe_native:from_facts(Color, X, Y, Facts, Found)
    ->  Position = Found
    ;   domain_error(kabe_board, X/Y-Facts)
    ).

%!  kabe_squares(+Position, -Color, -Facts) is det.
%   Color is to move in Position, and Facts are its 32 terms ruut(X, Y, Status) in standard order.
kabe_squares(Position, Color, Facts) :-
    on_position(Position, facts(Position, Found)),
    Found = Color-Facts.

%!  kabe_move(+Position, ?Move, -Next) is nondet.
%   Move is a legal turn in Position and leads to Next.
kabe_move(Position, Move, Next) :-
    on_position(Position, turns(Position, Turns)),
    member(Move-Next, Turns).

%!  kabe_step(+Move) is det.
%   Plays the first step or jump of Move on the arbiter's ruut/3.
kabe_step(Move) :-
    must_be(ground, Move),
    (   Move = [X0/Y0, X1/Y1|_], arbiter:ruut(X0, Y0, Status), Status =\= 0
    ->  Last is abs(X1 - X0) - 1,
        forall(( between(0, Last, N), X is X0 + N * sign(X1 - X0), Y is Y0 + N * sign(Y1 - Y0), \+ arbiter:ruut(X, Y, 0) ),
               set_square(X, Y, 0)),
        (   memberchk(Status-X1, [1-8, 2-1]) -> Arrives is 10 * Status ; Arrives = Status ),
        set_square(X1, Y1, Arrives)
    ;   domain_error(kabe_move, Move)
    ).

set_square(X, Y, Status) :-
    retractall(arbiter:ruut(X, Y, _)),
    assertz(arbiter:ruut(X, Y, Status)).

on_position(Position, Goal) :-
    must_be(ground, Position),
    (   kabe_native:Goal -> true ; domain_error(kabe_position, Position) ).
