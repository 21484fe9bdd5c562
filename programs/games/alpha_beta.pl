% Alpha-beta finds minmax's value, but skips the moves that cannot change it.
%
%   ?- main.
%   ?- empty_position(P), alpha_beta(9, P, -1000, 1000, Move, Value).

:- ensure_loaded(tic_tac_toe).

% The game, as alpha_beta/6 sees it. A value is the mover's.
move(Position, Move) :- free_cell(Position, Move).
move(Move, Position, Next) :- mark_cell(Position, Move, Next).
value(Position, Value) :- ( winner(Position, _) -> Value = -1 ; Value = 0 ).

% alpha_beta(+Depth, +Position, +Alpha, +Beta, -Move, -Value)
% The mover is already sure of Alpha elsewhere, and the opponent can hold it to Beta elsewhere.
alpha_beta(Depth, Position, Alpha, Beta, Move, Value) :-
    (   Depth > 0,
        findall(M, move(Position, M), [First|Others])
    ->  evaluate_and_choose([First|Others], Position, Depth, Alpha, Beta, nil, (Move, Value))
    ;   Move = nil,
        value(Position, Value)
    ).

evaluate_and_choose([], _, _, Alpha, _, BestSoFar, (BestSoFar, Alpha)).
evaluate_and_choose([Move|Moves], Position, Depth, Alpha, Beta, BestSoFar, Best) :-
    move(Move, Position, Next),
    Deeper is Depth - 1,
    OpponentAlpha is -Beta,                     % the opponent sees the same window upside down
    OpponentBeta is -Alpha,
    alpha_beta(Deeper, Next, OpponentAlpha, OpponentBeta, _, ForOpponent),
    Value is -ForOpponent,
    cutoff(Move, Value, Depth, Alpha, Beta, Moves, Position, BestSoFar, Best).

cutoff(Move, Value, Depth, Alpha, Beta, Moves, Position, BestSoFar, Best) :-
    (   Value >= Beta                           % too good: the opponent will not come here
    ->  Best = (Move, Value)
    ;   Value > Alpha
    ->  evaluate_and_choose(Moves, Position, Depth, Value, Beta, Move, Best)
    ;   evaluate_and_choose(Moves, Position, Depth, Alpha, Beta, BestSoFar, Best)
    ).

main :-
    empty_position(Position),
    alpha_beta(9, Position, -1000, 1000, Move, Value),
    format("x opens on ~w, with value ~w~n", [Move, Value]).
