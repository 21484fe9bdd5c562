% The rules of the course's checkers.
%
% A square is X/Y: row, then column, so 3/1 is a3.
% A board is board(S1, ..., S32): the status of each dark square, row by row from White's side.
% A step is step(From, To, Victim), where Victim is a square or `none`. A turn is a list of steps.
% Piece is `any`, or the square of the piece that is in the middle of a capture.

:- module(checkers_rules,
          [ start_board/1, square/1, status/3, owner/2, king/1, opponent/2, forward/2, piece/4, board_facts/2,
            legal_steps/4, apply_step/3, goes_on/2, turn/5, makes_progress/3, count_turns/4,
            current_board/1, piece_to_move/3, play_step/1
          ]).
:- use_module(library(lists)).

start_board(board(1,1,1,1, 1,1,1,1, 1,1,1,1, 0,0,0,0, 0,0,0,0, 2,2,2,2, 2,2,2,2, 2,2,2,2)).

% owner(?Status, ?Color)
owner(1, 1).
owner(10, 1).
owner(2, 2).
owner(20, 2).

king(10).
king(20).

opponent(1, 2).
opponent(2, 1).

% forward(?Color, ?DX): the way in which the men of Color go.
forward(1, 1).
forward(2, -1).

% crowning(?Man, ?Row, ?King)
crowning(1, 8, 10).
crowning(2, 1, 20).

diagonal(1, -1).
diagonal(1, 1).
diagonal(-1, -1).
diagonal(-1, 1).

%!  square(-Square) is multi.
%   The dark squares, in rising order of row, then column.
square(Square) :-
    between(1, 32, Index),
    index_square(Index, Square).

index_square(Index, X/Y) :-
    X is (Index + 3) // 4,
    Y is 2 * ((Index - 1) mod 4 + 1) - X mod 2.

square_index(X/Y, Index) :-
    X >= 1, X =< 8, Y >= 1, Y =< 8,
    Index is 4 * (X - 1) + (Y + 1) // 2.

%!  status(+Board, +Square, ?Status) is semidet.
%   Square is dark. Fails beyond the edge of the board.
status(Board, Square, Status) :-
    square_index(Square, Index),
    arg(Index, Board, Status).

%!  piece(+Board, ?Color, ?Square, ?Status) is nondet.
piece(Board, Color, Square, Status) :-
    between(1, 32, Index),
    arg(Index, Board, Status),
    owner(Status, Color),
    index_square(Index, Square).

%!  board_facts(?Board, ?Facts) is semidet.
%   Facts are the 32 terms ruut(X, Y, Status) of Board, in standard order.
board_facts(Board, Facts) :-
    findall(ruut(X, Y, _), square(X/Y), Facts),
    fact_statuses(Facts, Statuses),
    Board =.. [board|Statuses].

fact_statuses([], []).
fact_statuses([ruut(_, _, Status)|Facts], [Status|Statuses]) :-
    fact_statuses(Facts, Statuses).

%!  legal_steps(+Board, +Color, +Piece, -Steps) is det.
%   Capturing is compulsory; the choice among captures is free.
legal_steps(Board, Color, any, Steps) :-
    !,
    findall(Jump, (piece(Board, Color, From, Status), jump(Board, From, Status, Jump)), Jumps),
    (   Jumps == []
    ->  findall(Slide, (piece(Board, Color, From, Status), slide(Board, From, Status, Slide)), Steps)
    ;   Steps = Jumps
    ).
legal_steps(Board, _, From, Jumps) :-
    status(Board, From, Status),
    findall(Jump, jump(Board, From, Status, Jump), Jumps).

% A man steps forwards, a king in any direction.
slide(Board, From, Status, step(From, To, none)) :-
    (   king(Status) -> true ; forward(Status, DX) ),
    diagonal(DX, DY),
    landing(Board, Status, From, DX, DY, To).

% Men and kings capture in all four directions.
jump(Board, From, Status, step(From, To, Victim)) :-
    owner(Status, Color),
    opponent(Color, Other),
    diagonal(DX, DY),
    piece_in_reach(Board, Status, From, DX, DY, Victim, VictimStatus),
    owner(VictimStatus, Other),
    landing(Board, Status, Victim, DX, DY, To).

% A man reaches the next square; a king flies over empty ones.
piece_in_reach(Board, Status, X0/Y0, DX, DY, Square, Found) :-
    X is X0 + DX, Y is Y0 + DY,
    status(Board, X/Y, Here),
    (   Here =\= 0
    ->  Square = X/Y, Found = Here
    ;   king(Status),
        piece_in_reach(Board, Status, X/Y, DX, DY, Square, Found)
    ).

landing(Board, Status, X0/Y0, DX, DY, To) :-
    X is X0 + DX, Y is Y0 + DY,
    status(Board, X/Y, 0),
    (   To = X/Y
    ;   king(Status),
        landing(Board, Status, X/Y, DX, DY, To)
    ).

%!  apply_step(+Board, +Step, -Next) is det.
%   The victim leaves at once, and a man is crowned at once.
apply_step(Board, step(From, To, Victim), Next) :-
    status(Board, From, Status),
    To = Row/_,
    (   crowning(Status, Row, King) -> Arrives = King ; Arrives = Status ),
    duplicate_term(Board, Next),
    set_status(Next, From, 0),
    set_status(Next, To, Arrives),
    (   Victim == none -> true ; set_status(Next, Victim, 0) ).

set_status(Board, Square, Status) :-
    square_index(Square, Index),
    setarg(Index, Board, Status).

%!  goes_on(+Next, +Step) is semidet.
%   The piece that made Step has captured and must capture again.
goes_on(Next, step(_, To, Victim)) :-
    Victim \== none,
    status(Next, To, Status),
    \+ \+ jump(Next, To, Status, _).

%!  turn(+Board, +Color, +Piece, -Steps, -Next) is nondet.
%   Steps is a whole legal turn, and Next the board after it.
turn(Board, Color, Piece, [Step|Steps], Next) :-
    legal_steps(Board, Color, Piece, Legal),
    member(Step, Legal),
    apply_step(Board, Step, After),
    (   goes_on(After, Step)
    ->  Step = step(_, To, _),
        turn(After, Color, To, Steps, Next)
    ;   Steps = [], Next = After
    ).

%!  makes_progress(+DrawRule, +Board, +Steps) is semidet.
%   The turn Steps, played on Board, starts the count towards a draw anew.
makes_progress(_, _, [step(_, _, Victim)|_]) :-
    Victim \== none,
    !.
makes_progress(king_moves(_), Board, [step(From, _, _)]) :-
    status(Board, From, Status),
    \+ king(Status).

%!  count_turns(+Board, +Color, +Depth, -Count) is det.
%   Count is the number of ways to play Depth turns ("perft"): a check for any move generator.
count_turns(_, _, 0, 1) :- !.
count_turns(Board, Color, Depth, Count) :-
    opponent(Color, Other),
    Deeper is Depth - 1,
    findall(N, (turn(Board, Color, any, _, Next), count_turns(Next, Other, Deeper, N)), Counts),
    sum_list(Counts, Count).

% The bundled players use the last three to go between the arbiter's facts and these rules.

%!  current_board(-Board) is det.
current_board(Board) :-
    findall(ruut(X, Y, Status), arbiter:ruut(X, Y, Status), Facts),
    msort(Facts, Sorted),
    board_facts(Board, Sorted).

%!  piece_to_move(+X, +Y, -Piece) is det.
%   X and Y are the arguments of a player's call.
piece_to_move(0, 0, any) :- !.
piece_to_move(X, Y, X/Y).

%!  play_step(+Step) is det.
play_step(Step) :-
    current_board(Board),
    apply_step(Board, Step, Next),
    forall(( square(X/Y), status(Next, X/Y, Status), \+ status(Board, X/Y, Status) ),
           ( retractall(arbiter:ruut(X, Y, _)), assertz(arbiter:ruut(X, Y, Status)) )).
