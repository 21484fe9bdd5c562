% Random openings after which neither side is clearly ahead.

:- dynamic(seen/1).

% A man is worth about 100.
largest_lead(30).
search_depth(8).
% After so many tries in a row that give no new opening, earlier ones may come again.
patience(500).

%!  opening(+Start, +Turns, -FEN) is det.
opening(Start, Turns, FEN) :-
    patience(Tries),
    between(1, Tries, _),
    kabe_fen(First, Start),
    wander(Turns, First, Position),
    \+ seen(Position),
    assertz(seen(Position)),
    is_balanced(Position),
    !,
    kabe_fen(Position, FEN).
opening(Start, Turns, FEN) :-
    retractall(seen(_)),
    opening(Start, Turns, FEN).

wander(0, Position, Position) :- !.
wander(Turns, From, To) :-
    findall(Next, kabe_move(From, _, Next), Choices),
    random_member(Chosen, Choices),
    Left is Turns - 1,
    wander(Left, Chosen, To).

is_balanced(Position) :-
    search_depth(Depth),
    game_value(native(kabe), Position, Value, [depth(Depth), quiescence(24)]),
    largest_lead(Lead),
    abs(Value) =< Lead.
