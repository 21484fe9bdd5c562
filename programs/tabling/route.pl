% The trip of planning/city.pl with the fewest rides. The table keeps the best route to each stop, so the program needs
% neither an open list nor a list of the stops that it has visited.
%
%   ?- show_route.
%   ?- route(estonia, Stop, Route).

:- ensure_loaded('../planning/city').

% route(+From, ?To, -Route): Route is Rides-Moves with the last move first. The least pair has the fewest rides.
:- table route(_, _, min).

route(From, From, 0-[]).
route(From, To, Rides-[Move|Moves]) :-
    route(From, Stop, Route),
    Route = Before-Moves,
    move(Stop, Move),
    update(Stop, Move, To),
    Rides is Before + 1.

show_route :-
    initial_state(From),
    final_state(To),
    route(From, To, Route),
    Route = Rides-Backwards,
    reverse(Backwards, Moves),
    format("~d rides: ~w~n", [Rides, Moves]).
