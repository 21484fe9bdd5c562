% Connect Four against best_move/4.
% A position is board(Mover, Own, Other): the discs of each side are the bits of an integer, seven to a column from
% the bottom up. The seventh stays empty, so that a line cannot run from one column into the next.
%
%   ?- main.        % you move first; the computer thinks for a second
%   ?- play(computer([depth(4)]), computer([algorithm(mcts), max_nodes(20000)])).

game([moves(open_column), apply(drop), terminal(lost), eval(prospects)]).

start(board(x, 0, 0)).

opponent(x, o).
opponent(o, x).

% The middle columns are usually best, and alpha-beta prunes most when it sees good moves first.
open_column(board(_, Own, Other), Column) :-
    member(Column, [4, 3, 5, 2, 6, 1, 7]),
    (Own \/ Other) >> (7 * Column - 2) /\ 1 =:= 0.

% Adding the column's lowest bit carries over its discs to the first free square.
drop(board(Mover, Own, Other), Column, board(Next, Other, NewOwn)) :-
    opponent(Mover, Next),
    Taken is Own \/ Other,
    NewOwn is Own \/ ((Taken + (1 << (7 * Column - 7))) /\ \ Taken).

% Four in a row, upwards (bits 1 apart), sideways (7) or aslant (6 and 8). An early loss is the worse one.
lost(board(_, Own, Other), Value) :-
    member(Gap, [1, 7, 6, 8]),
    Pairs is Other /\ (Other >> Gap),
    Pairs /\ (Pairs >> (2 * Gap)) =\= 0,
    !,
    Value is popcount(Own) - 1000.

prospects(board(_, Own, Other), Value) :-
    (   popcount(Own \/ Other) =:= 42 -> Value = 0
    ;   strength(Own, Other, Ours), strength(Other, Own, Theirs), Value is Ours - Theirs
    ).

% Free squares that would complete a four, and discs in the middle column.
strength(Own, Other, Strength) :-
    foldl(completing(Own), [1, 7, 6, 8], 0, Completing),
    Squares is 0b111111 * (((1 << 49) - 1) // 127),
    Strength is 10 * popcount(Completing /\ Squares /\ \ (Own \/ Other)) + 3 * popcount(Own >> 21 /\ 0b111111).

% The missing disc is the first, second, third or last of its line.
completing(Discs, Gap, Found0, Found) :-
    Two is Discs /\ (Discs >> Gap),
    Three is Two /\ (Two >> Gap),
    Found is Found0 \/ (Three >> Gap) \/ (((Two >> (2 * Gap)) /\ Discs) << Gap)
                    \/ ((Two /\ (Discs >> (3 * Gap))) << (2 * Gap)) \/ (Three << (3 * Gap)).

main :- play(human, computer([time_limit(1), tie_break(random)])).

play(First, Second) :- start(Position), play(Position, First, Second).

play(Position, Player, Waiting) :-
    show(Position),
    Position = board(Mover, _, _),
    (   lost(Position, _) -> opponent(Mover, Winner), format("~w wins.~n", [Winner])
    ;   \+ open_column(Position, _) -> format("A draw.~n")
    ;   choose(Player, Position, Column) -> drop(Position, Column, Next), play(Next, Waiting, Player)
    ;   format("~w gives up.~n", [Mover])
    ).

choose(computer(Options), Position, Column) :-
    game(Game),
    best_move(Game, Position, Column, Options),
    format("I play column ~d.~n", [Column]).
choose(human, Position, Column) :-
    format("Your column (1-7, or q): "), flush_output,
    read_line_to_string(user_input, Line),
    Line \== end_of_file, normalize_space(atom(Typed), Line), Typed \== q,
    (   atom_number(Typed, Number), open_column(Position, Number) -> Column = Number
    ;   format("That is not an open column.~n"), choose(human, Position, Column)
    ).

show(Position) :-
    forall(member(Row, [5, 4, 3, 2, 1, 0]),
           ( forall(between(0, 6, Column), ( disc(Position, 7 * Column + Row, Disc), format(" ~w", [Disc]) )), nl )),
    format(" 1 2 3 4 5 6 7~n~n").

disc(board(Mover, Own, Other), Bit, Disc) :-
    (   Own >> Bit /\ 1 =:= 1 -> Disc = Mover
    ;   Other >> Bit /\ 1 =:= 1 -> opponent(Mover, Disc)
    ;   Disc = '.'
    ).
