% Tic-tac-toe that is worth playing: varied, and at one of its levels beatable.
% A position is p(Mover, Cells), with nine cells x, o or e (empty). A move is a cell's number, 1 to 9 by rows.
%
%   ?- main.                     % you move first, at the level lively
%   ?- play(human, perfect).     % this level never loses
%   ?- play(lively, human).

:- dynamic(worth/2).

game([moves(free_cell), apply(mark), terminal(lost), eval(standing), pass(pass)]).

% Both levels cap what a move can gain. A move is never worth more than moving twice in a row, so that cap hides
% nothing. A cap at the board's static value hides every threat but a win at once, and so the fork.
level(perfect, move_bound(null_move)).
level(lively, move_bound(static)).

computer_move(Level, Position, Cell) :-
    level(Level, Bound),
    game(Game),
    seed_worths,
    best_move(Game, Position, Cell,
              [algorithm(alpha_beta), depth(9), history(true), Bound, iterative(true), on_iteration(adjust_worths)]).

opponent(x, o).
opponent(o, x).

free_cell(p(_, Cells), Cell) :- nth1(Cell, Cells, e).

mark(p(Mover, Cells), Cell, p(Next, Marked)) :-
    opponent(Mover, Next),
    nth1(Cell, Cells, e, Others),
    nth1(Cell, Marked, Mover, Others).

pass(p(Mover, Cells), p(Next, Cells)) :- opponent(Mover, Next).

% A loss outweighs any standing, and an early one most.
lost(p(Mover, Cells), Value) :-
    opponent(Mover, Winner),
    three(Cells, Winner),
    !,
    include(==(e), Cells, Free), length(Free, Left),
    Value is -1000 - Left.

three([P,P,P, _,_,_, _,_,_], P).
three([_,_,_, P,P,P, _,_,_], P).
three([_,_,_, _,_,_, P,P,P], P).
three([P,_,_, P,_,_, P,_,_], P).
three([_,P,_, _,P,_, _,P,_], P).
three([_,_,P, _,_,P, _,_,P], P).
three([P,_,_, _,P,_, _,_,P], P).
three([_,_,P, _,P,_, P,_,_], P).

% The strategic table: a cell is worth the lines through it, and some luck, so that no two games are alike.
seed_worths :-
    retractall(worth(_, _)),
    forall(nth1(Cell, [3,2,3, 2,4,2, 3,2,3], Lines),
           ( Worth is 10 * Lines + random(20), assertz(worth(Cell, Worth)) )).

% After each round of the search, the cells of its best line gain a little.
adjust_worths(_Depth, _Value, Line) :-
    forall(( member(Cell, Line), retract(worth(Cell, Old)) ),
           ( New is Old + 1, assertz(worth(Cell, New)) )).

standing(p(Mover, Cells), Value) :- foldl(add_cell(Mover), Cells, 1-0, _-Value).

add_cell(Mover, Owner, Cell-Sum0, Next-Sum) :-
    Next is Cell + 1,
    (   Owner == e -> Sum = Sum0
    ;   worth(Cell, Worth), ( Owner == Mover -> Sum is Sum0 + Worth ; Sum is Sum0 - Worth )
    ).

main :-
    format("You are x, and I can be beaten. For a game that I never lose, ask for play(human, perfect).~n"),
    play(human, lively).

play(First, Second) :- play(p(x, [e,e,e, e,e,e, e,e,e]), First, Second).

play(Position, Player, Waiting) :-
    show(Position),
    Position = p(Mover, _),
    (   lost(Position, _) -> opponent(Mover, Winner), format("~w wins.~n", [Winner])
    ;   \+ free_cell(Position, _) -> format("A draw.~n")
    ;   choose(Player, Position, Cell) -> mark(Position, Cell, Next), play(Next, Waiting, Player)
    ;   format("~w gives up.~n", [Mover])
    ).

choose(Player, Position, Cell) :-
    must_be(oneof([human, lively, perfect]), Player),
    (   Player == human -> ask(Position, Cell)
    ;   computer_move(Player, Position, Cell), format("I take cell ~d.~n", [Cell])
    ).

ask(Position, Cell) :-
    format("Your cell (1-9, or q): "), flush_output,
    read_line_to_string(user_input, Line),
    Line \== end_of_file, normalize_space(atom(Typed), Line), Typed \== q,
    (   atom_number(Typed, Number), free_cell(Position, Free), Free == Number -> Cell = Number
    ;   format("That is not a free cell.~n"), ask(Position, Cell)
    ).

% A free cell shows its number.
show(p(_, Cells)) :-
    findall(Shown, ( nth1(Cell, Cells, Owner), ( Owner == e -> Shown = Cell ; Shown = Owner ) ), Board),
    format("~n ~w | ~w | ~w~n---+---+---~n ~w | ~w | ~w~n---+---+---~n ~w | ~w | ~w~n~n", Board).
