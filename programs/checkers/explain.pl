% Words for a move that the arbiter has refused. Nothing here decides what is legal: rules.pl does.
%
% A situation is at(Board, Color, Piece): what the player was asked to move in.

:- module(checkers_explain, [explain_illegal/3, explain_no_move/2, explain_step/4]).
:- use_module(library(lists)).
:- use_module(notation).
:- use_module(rules).

%!  explain_illegal(+Situation, +Facts, -Text) is det.
%   Facts are what the player left in ruut/3.
explain_illegal(Situation, Facts, Text) :-
    once(broken_rule(Facts, Situation, Rule)),
    Situation = at(Board, _, _),
    findall(Change, change(Board, Facts, Change), Changes),
    (   Changes == [] -> Changed = 'no square' ; atomic_list_concat(Changes, '; ', Changed) ),
    choices(Situation, Choices),
    format(string(Text), "~w~nChanged: ~w~n~w", [Rule, Changed, Choices]).

%!  explain_no_move(+Situation, -Text) is det.
explain_no_move(Situation, Text) :-
    choices(Situation, Choices),
    (   Situation = at(_, _, X/Y)
    ->  square_name(X/Y, Name),
        format(string(Text), "The board is unchanged, but the piece on ~w must go on capturing.~n~w", [Name, Choices])
    ;   format(string(Text), "The board is unchanged.~n~w", [Choices])
    ).

choices(at(Board, Color, Piece), Text) :-
    legal_steps(Board, Color, Piece, Steps),
    steps_text(Steps, Legal),
    board_fen(Board, Color, FEN),
    format(string(Text), "Legal moves: ~w~nPosition: ~w", [Legal, FEN]).

change(Board, Facts, Text) :-
    square(X/Y),
    status(Board, X/Y, Old),
    findall(Name, (member(ruut(X, Y, New), Facts), status_name(New, Name)), Names),
    status_name(Old, Was),
    Names \== [Was],
    (   Names == [] -> Now = 'no valid fact' ; atomic_list_concat(Names, ' and ', Now) ),
    square_name(X/Y, Square),
    format(string(Text), "~w ~w -> ~w", [Square, Was, Now]).

broken_rule(Facts, _, Rule) :-
    member(Fact, Facts),
    \+ ( Fact = ruut(X, Y, Status), square(X/Y), status_name(Status, _) ),
    (   Fact = odd(Shown) -> true ; Shown = Fact ),
    format(string(Rule), "~w is not a fact about a dark square with status 0, 1, 2, 10 or 20.", [Shown]).
broken_rule(Facts, _, Rule) :-
    square(X/Y),
    findall(Status, member(ruut(X, Y, Status), Facts), Statuses),
    length(Statuses, Count),
    Count =\= 1,
    square_name(X/Y, Name),
    format(string(Rule), "Each dark square needs exactly one fact, but ruut(~d,~d,_) (~w) has ~d.", [X, Y, Name, Count]).
broken_rule(Facts, Situation, Rule) :-
    msort(Facts, Sorted),
    board_facts(After, Sorted),
    wrong_board(Situation, After, Rule).

wrong_board(at(Board, Color, Piece), After, "One call makes one jump; the arbiter calls again for the next.") :-
    turn(Board, Color, Piece, [_, _|_], After).
wrong_board(Situation, After, Rule) :-
    Situation = at(Board, Color, _),
    findall(From, only_on(Board, After, Color, From), Left),
    findall(To, only_on(After, Board, Color, To), Reached),
    (   Left = [From], Reached = [To]
    ->  wrong_move(Situation, From, To, After, Rule)
    ;   Rule = "A move takes exactly one of the player's own pieces from one square to another."
    ).

only_on(Board, Other, Color, Square) :-
    piece(Board, Color, Square, _),
    \+ piece(Other, Color, Square, _).

wrong_move(Situation, From, To, After, Rule) :-
    Situation = at(Board, Color, Piece),
    legal_steps(Board, Color, Piece, Steps),
    (   memberchk(step(From, To, Victim), Steps)
    ->  apply_step(Board, step(From, To, Victim), Expected),
        wrong_result(step(From, To, Victim), Board, Expected, After, Rule)
    ;   explain_step(Situation, From, To, Rule)
    ).

% The piece went to a square that it may go to, but the board is not as that step leaves it.
wrong_result(step(From, To, _), Board, Expected, After, Rule) :-
    status(Expected, To, Status),
    \+ status(After, To, Status),
    (   \+ status(Board, From, Status) -> Rule = "A man that reaches the far row must be crowned."
    ;   king(Status) -> Rule = "A king stays a king."
    ;   Rule = "A man is crowned only on the far row."
    ).
wrong_result(step(_, _, X/Y), _, _, After, "The captured piece must leave the board at once.") :-
    \+ status(After, X/Y, 0).
wrong_result(_, _, _, _, "A move changes no square but its start, its end and its victim's.").

%!  explain_step(+Situation, +From, +To, -Rule) is det.
%   Rule says why no legal step leads from From to To.
explain_step(Situation, From, To, Rule) :-
    once(step_fault(Situation, From, To, Rule)).

step_fault(at(Board, Color, _), From, _, Rule) :-
    \+ piece(Board, Color, From, _),
    square_name(From, Name),
    color_name(Color, Side),
    format(string(Rule), "~w has no piece on ~w.", [Side, Name]).
step_fault(at(_, _, X/Y), From, _, Rule) :-
    From \== X/Y,
    square_name(X/Y, Name),
    format(string(Rule), "The piece on ~w must go on capturing; no other may move.", [Name]).
step_fault(_, X0/Y0, X/Y, "Pieces move along diagonals.") :-
    abs(X - X0) =\= abs(Y - Y0).
step_fault(at(Board, _, _), _, To, "A piece must land on an empty square.") :-
    \+ status(Board, To, 0).
step_fault(at(Board, Color, _), From, To, "A piece may not jump over its own side.") :-
    passes(From, To, Square),
    piece(Board, Color, Square, _).
step_fault(at(Board, _, _), From, To, "A jump passes over one piece only.") :-
    findall(Square, (passes(From, To, Square), \+ status(Board, Square, 0)), [_, _|_]).
step_fault(at(Board, Color, _), From, To, "A man steps one square, or jumps two over a piece next to it.") :-
    status(Board, From, Color),
    passes(From, To, Square),
    status(Board, Square, 0).
step_fault(at(Board, Color, Piece), _, _, "Capturing is compulsory.") :-
    legal_steps(Board, Color, Piece, [step(_, _, _/_)|_]).
step_fault(at(Board, Color, _), X0/Y0, X/_, "A man moves backwards only to capture.") :-
    status(Board, X0/Y0, Color),
    \+ ( DX is sign(X - X0), forward(Color, DX) ).
step_fault(_, _, _, "The rules allow no such move.").

% Square lies strictly between two squares of one diagonal.
passes(X0/Y0, X1/Y1, X/Y) :-
    Gap is abs(X1 - X0) - 1,
    between(1, Gap, N),
    X is X0 + N * sign(X1 - X0),
    Y is Y0 + N * sign(Y1 - Y0).
