% A game loop that fits any game for two, here with tic-tac-toe. x looks ahead to the end, o only one move.
%
%   ?- play(tic_tac_toe).

:- ensure_loaded(alpha_beta).

play(Game) :-
    initialize(Game, Start, First),
    play(Start, First, _).

play(Position, Player, Result) :-
    display_game(Position, Player),
    (   game_over(Position, Player, Result)
    ->  announce(Result)
    ;   choose_move(Position, Player, Move),
        move(Move, Position, Next),
        next_player(Player, Opponent),
        play(Next, Opponent, Result)
    ).

choose_move(Position, Player, Move) :-
    lookahead(Player, Depth),
    alpha_beta(Depth, Position, -1000, 1000, Move, _).

% With 9 for both, every game is a draw.
lookahead(x, 9).
lookahead(o, 1).

initialize(tic_tac_toe, Position, x) :- empty_position(Position).

display_game(Position, _) :- show_position(Position).

game_over(Position, _, wins(Winner)) :- winner(Position, Winner).
game_over(Position, _, draw) :- \+ move(Position, _).

announce(wins(Winner)) :- format("~w wins~n", [Winner]).
announce(draw) :- format("A draw~n").
