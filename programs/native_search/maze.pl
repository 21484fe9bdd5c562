% Four strategies in one maze. A state is Row-Column. # is a wall, and a step into the mud (~) costs 5.
%
%   ?- main.
%   ?- route(astar, Squares, Cost, Expanded).

maze([ "#####################",
       "#S    #       #     #",
       "# ### # ##### # ### #",
       "#   #   #   #   #   #",
       "### ##### # ##### ###",
       "#     ~~~~~~~~~~~   #",
       "# ####### # ####### #",
       "#         #        G#",
       "#####################"
     ]).

square(Row-Column, Mark) :-
    maze(Rows),
    nth0(Row, Rows, Text),
    sub_atom(Text, Column, 1, _, Mark).

walk(Row-Column, Direction, NextRow-NextColumn, Cost) :-
    direction(Direction, Down, Right),
    NextRow is Row + Down,
    NextColumn is Column + Right,
    square(NextRow-NextColumn, Mark),
    Mark \== '#',
    (   Mark == '~' -> Cost = 5 ; Cost = 1 ).

direction(north, -1, 0).
direction(east, 0, 1).
direction(south, 1, 0).
direction(west, 0, -1).

% The way without walls or mud, which is never longer than the real one.
blocks_to(GoalRow-GoalColumn, Row-Column, Blocks) :-
    Blocks is abs(GoalRow - Row) + abs(GoalColumn - Column).

route(Strategy, Squares, Cost, Expanded) :-
    square(Start, 'S'),
    square(Goal, 'G'),
    search(walk, Start, ==(Goal), _,
           [strategy(Strategy), heuristic(blocks_to(Goal)), states(Squares), cost(Cost), statistics(Statistics)]),
    !,
    memberchk(expanded(Expanded), Statistics).

show(Squares) :-
    maze(Rows),
    forall(nth0(Row, Rows, _),
           (   forall(square(Row-Column, Mark),
                      (   memberchk(Row-Column, Squares), \+ char_type(Mark, upper) -> write(o) ; write(Mark) )),
               nl
           )).

main :-
    forall(member(Strategy, [bfs, best_first, dijkstra, astar]),
           (   route(Strategy, Squares, Cost, Expanded),
               format("~w: cost ~d, ~d squares expanded~n", [Strategy, Cost, Expanded]),
               show(Squares),
               nl
           )).
