% The strong player: the native search on the native rules of library(kabe).

:- module(tamm_player, [tamm_player/3]).
:- use_module(library(game_search)).
:- use_module(library(kabe)).

tamm_player(Color, X, Y) :-
    kabe_position(Color, X, Y, Position),
    (   findall(Legal, kabe_move(Position, Legal, _), [Forced])
    ->  Move = Forced
    ;   effort(Limit),
        best_move(native(kabe), Position, Move, [Limit, quiescence(24)])
    ),
    kabe_step(Move).

% A count of nodes gives the same game on every machine, so it comes before the clock.
effort(max_nodes(Nodes)) :-
    move_inferences_left(Left),
    Left \== inf,
    !,
    Nodes is max(1, Left * 9 // 10 - 2000).
% A busy machine may stall a process for some hundredths of a second, so a short clock needs a wide margin.
effort(time_limit(Seconds)) :-
    move_time_left(Left),
    (   Left == inf -> Seconds = 1 ; Seconds is max(Left / 8, Left / 2 - 0.05) ).
