% Minmax looks at every line of play down to a depth.
%
%   ?- main.
%   ?- empty_position(P), minmax(9, P, 1, Move, Value).

:- ensure_loaded(tic_tac_toe).

% The game, as minmax/5 sees it. A value is the maximising player's.
move(Position, Move) :- free_cell(Position, Move).
move(Position, Move, Next) :- mark_cell(Position, Move, Next).
value(Position, Value) :- outcome(Position, Value).

% minmax(+Depth, +Position, +MaxMin, -Move, -Value)
% MaxMin is 1 if the maximising player moves, else -1. Value is the mover's, so both sides look for the highest.
minmax(Depth, Position, MaxMin, Move, Value) :-
    (   Depth > 0,
        findall(M, move(Position, M), [First|Others])
    ->  evaluate_and_choose([First|Others], Position, Depth, MaxMin, (nil, -1000), (Move, Value))
    ;   value(Position, ForMax),
        Move = nil,
        Value is MaxMin * ForMax
    ).

% The record is the best (Move, Value) so far.
evaluate_and_choose([], _, _, _, Record, Record).
evaluate_and_choose([Move|Moves], Position, Depth, MaxMin, Record, Best) :-
    move(Position, Move, Next),
    Deeper is Depth - 1,
    MinMax is -MaxMin,
    minmax(Deeper, Next, MinMax, _, ForOpponent),
    Value is -ForOpponent,
    Record = (_, Highest),
    (   Value > Highest -> NewRecord = (Move, Value) ; NewRecord = Record ),
    evaluate_and_choose(Moves, Position, Depth, MaxMin, NewRecord, Best).

main :-
    Position = p(x, [x, o, e, e, e, e, e, e, e]),
    show_position(Position),
    minmax(9, Position, 1, Move, Value),
    format("x plays ~w, with value ~w~n", [Move, Value]).
