% Minimax over positions in place of moves, without and with pruning. A value is always the maximising player's.
% The German names: statwert is the static value, bester the better one, max_am_zug "Max is to move".
%
%   ?- main.
%   ?- minimax(9-p(o, [x,e,e, e,e,e, e,e,e]), Best, Value).

:- ensure_loaded(tic_tac_toe).

% The game. A position is Lookahead-Board, and moves/2 fails where the search ends.
moves(Lookahead-Board, [Child|Children]) :-
    Lookahead > 0,
    Left is Lookahead - 1,
    findall(Left-Next, (free_cell(Board, Cell), mark_cell(Board, Cell, Next)), [Child|Children]).

max_am_zug(_-p(x, _)).

% Short of a win: the lines that x can still complete, less those that o can.
statwert(_-Board, Value) :-
    (   winner(Board, Winner)
    ->  sign_of(Winner, Sign),
        Value is 100 * Sign
    ;   open_lines(Board, x, ForX),
        open_lines(Board, o, ForO),
        Value is ForX - ForO
    ).

open_lines(p(_, Cells), Player, Count) :-
    next_player(Player, Opponent),
    aggregate_all(count, (line(Cells, Line), \+ memberchk(Opponent, Line)), Count).

% minimax(+Position, -BestChild, -Value)
minimax(Position, Best, Value) :-
    (   moves(Position, Children)
    ->  best(Children, Best, Value)
    ;   statwert(Position, Value)
    ).

best([Child|Children], Best, Value) :-
    minimax(Child, _, ChildValue),
    (   Children == []
    ->  Best = Child, Value = ChildValue
    ;   best(Children, Rival, RivalValue),
        bester(Child, ChildValue, Rival, RivalValue, Best, Value)
    ).

% These are children: where Max is to move, it is Min who chooses. The first wins a tie.
bester(First, FirstValue, Second, SecondValue, Best, Value) :-
    (   ( max_am_zug(First) -> FirstValue =< SecondValue ; FirstValue >= SecondValue )
    ->  Best = First, Value = FirstValue
    ;   Best = Second, Value = SecondValue
    ).

% minimax(+Position, +Alpha, +Beta, -BestChild, -Value): Max is sure of Alpha elsewhere, and Min of Beta.
minimax(Position, Alpha, Beta, Best, Value) :-
    (   moves(Position, Children)
    ->  boundedbest(Children, Alpha, Beta, Best, Value)
    ;   statwert(Position, Value)
    ).

boundedbest([Child|Children], Alpha, Beta, Best, Value) :-
    minimax(Child, Alpha, Beta, _, ChildValue),
    newbounds(Alpha, Beta, Child, ChildValue, NewAlpha, NewBeta),
    (   ( Children == [] ; NewAlpha >= NewBeta )        % the window has closed: the rest cannot matter
    ->  Best = Child, Value = ChildValue
    ;   boundedbest(Children, NewAlpha, NewBeta, Rival, RivalValue),
        bester(Child, ChildValue, Rival, RivalValue, Best, Value)
    ).

newbounds(Alpha, Beta, Child, Value, NewAlpha, NewBeta) :-
    (   max_am_zug(Child)
    ->  NewAlpha = Alpha, NewBeta is min(Beta, Value)
    ;   NewAlpha is max(Alpha, Value), NewBeta = Beta
    ).

main :-
    empty_position(Board),
    minimax(2-Board, _-Plain, PlainValue),
    format("Two moves ahead, value ~w:~n", [PlainValue]),
    show_position(Plain),
    minimax(2-Board, -1000, 1000, _-Pruned, PrunedValue),
    format("With pruning, value ~w:~n", [PrunedValue]),
    show_position(Pruned).
