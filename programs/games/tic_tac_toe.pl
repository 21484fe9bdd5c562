% The rules of tic-tac-toe, for minmax.pl, alpha_beta.pl, play.pl and minimax.pl.
% A position is p(Mover, Cells), with nine cells x, o or e (empty). A move is a cell's number, 1 to 9 by rows.

empty_position(p(x, [e, e, e, e, e, e, e, e, e])).

next_player(x, o).
next_player(o, x).

line([A, B, C, D, E, F, G, H, I], Line) :-
    member(Line, [[A, B, C], [D, E, F], [G, H, I], [A, D, G], [B, E, H], [C, F, I], [A, E, I], [C, E, G]]).

% Only the player who has just moved can have three in a row.
winner(p(Mover, Cells), Winner) :-
    next_player(Winner, Mover),
    once(line(Cells, [Winner, Winner, Winner])).

free_cell(Position, Cell) :-
    \+ winner(Position, _),
    Position = p(_, Cells),
    nth1(Cell, Cells, e).

mark_cell(p(Mover, Cells), Cell, p(Next, NewCells)) :-
    next_player(Mover, Next),
    nth1(Cell, Cells, e, Others),
    nth1(Cell, NewCells, Mover, Others).

% 1 if x has won, -1 if o has, else 0.
outcome(Position, Value) :-
    (   winner(Position, Winner) -> sign_of(Winner, Value) ; Value = 0 ).

sign_of(x, 1).
sign_of(o, -1).

show_position(p(_, Cells)) :-
    maplist(cell_symbol, Cells, Symbols),
    format("~w ~w ~w~n~w ~w ~w~n~w ~w ~w~n~n", Symbols).

cell_symbol(Cell, Symbol) :-
    (   Cell == e -> Symbol = '.' ; Symbol = Cell ).
