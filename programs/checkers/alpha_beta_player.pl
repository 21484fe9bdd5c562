% Looks four turns ahead with alpha-beta pruning. A value is always that of the side to move,
% so one clause serves both sides: what is good for the opponent is negated.

:- module(alpha_beta_player, [alpha_beta_player/3]).

depth(4).

alpha_beta_player(Color, X, Y) :-
    checkers_rules:current_board(Board),
    checkers_rules:piece_to_move(X, Y, Piece),
    turns(Board, Color, Piece, Turns),
    random_permutation(Turns, Shuffled),        % the first of equally good turns is kept, so vary the order
    depth(Depth),
    best_turn(Shuffled, Color, Depth, -100000, 100000, none, Step, _),
    checkers_rules:play_step(Step).

% A turn is FirstStep-BoardAfterAllSteps.
turns(Board, Color, Piece, Turns) :-
    findall(Step-Next, checkers_rules:turn(Board, Color, Piece, [Step|_], Next), Turns).

% Alpha is what Color is already sure of; Beta is the most that the opponent will allow.
alpha_beta(0, Board, Color, _, _, Value) :-
    !,
    value(Board, Color, Value).
alpha_beta(Depth, Board, Color, Alpha, Beta, Value) :-
    turns(Board, Color, any, Turns),
    (   Turns == []
    ->  Value is -10000 - Depth                 % a loss, and the sooner the worse
    ;   best_turn(Turns, Color, Depth, Alpha, Beta, none, _, Value)
    ).

best_turn([], _, _, Alpha, _, Best, Best, Alpha).
best_turn([Step-Next|Turns], Color, Depth, Alpha, Beta, BestSoFar, Best, Value) :-
    checkers_rules:opponent(Color, Other),
    Deeper is Depth - 1,
    OtherAlpha is -Beta,
    OtherBeta is -Alpha,
    alpha_beta(Deeper, Next, Other, OtherAlpha, OtherBeta, OtherValue),
    Found is -OtherValue,
    (   Found >= Beta                           % the opponent will not come here: skip the other turns
    ->  Best = Step, Value = Found
    ;   Found > Alpha
    ->  best_turn(Turns, Color, Depth, Found, Beta, Step, Best, Value)
    ;   best_turn(Turns, Color, Depth, Alpha, Beta, BestSoFar, Best, Value)
    ).

value(Board, Color, Value) :-
    Board =.. [_|Statuses],
    white_lead(Statuses, 0, 0, Lead),
    (   Color == 1 -> Value = Lead ; Value is -Lead ).

white_lead([], _, Lead, Lead).
white_lead([Status|Statuses], Index, Lead0, Lead) :-
    Row is Index // 4 + 1,
    worth(Status, Row, Worth),
    Lead1 is Lead0 + Worth,
    Next is Index + 1,
    white_lead(Statuses, Next, Lead1, Lead).

% worth(+Status, +Row, -ForWhite): a man gains a little with each row.
worth(0, _, 0).
worth(1, Row, Worth) :- Worth is 100 + 2 * (Row - 1).
worth(2, Row, Worth) :- Worth is -100 - 2 * (8 - Row).
worth(10, _, 300).
worth(20, _, -300).
