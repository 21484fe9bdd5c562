% Plays any legal step. The arbiter always loads its rules, so a player may call them as checkers_rules.

:- module(random_player, [random_player/3]).

random_player(Color, X, Y) :-
    checkers_rules:current_board(Board),
    checkers_rules:piece_to_move(X, Y, Piece),
    checkers_rules:legal_steps(Board, Color, Piece, Steps),
    random_member(Step, Steps),
    checkers_rules:play_step(Step).
