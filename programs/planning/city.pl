% A trip through Tallinn on a made-up network. A state is a stop, and a move is Vehicle(From, To).
%
%   ?- main.
%   ?- solve_dfs(estonia, [estonia], Moves).

:- encoding(utf8).
:- ensure_loaded(strategies).

initial_state(estonia).
final_state(akadeemia_tee).

% link(Vehicle, Stop, Stop) is served both ways.
link(buss, estonia, kaubamaja).
link(tramm, kaubamaja, vabaduse_väljak).
link(buss, estonia, vabaduse_väljak).
link(tramm, vabaduse_väljak, tondi).
link(troll, vabaduse_väljak, koskla).
link(buss, tondi, sõpruse).
link(troll, koskla, sõpruse).
link(troll, sõpruse, keemia).
link(troll, keemia, akadeemia_tee).

% place(Stop, East, North), in hundreds of metres.
place(estonia, 52, 42).
place(kaubamaja, 56, 42).
place(vabaduse_väljak, 47, 40).
place(tondi, 42, 15).
place(koskla, 33, 30).
place(sõpruse, 18, 12).
place(keemia, 6, 2).
place(akadeemia_tee, 0, 5).

move(From, Move) :-
    ( link(Vehicle, From, To) ; link(Vehicle, To, From) ),
    Move =.. [Vehicle, From, To].

update(_, Move, To) :- arg(2, Move, To).

legal(_).

% The nearer to the goal as the crow flies, the better.
value(Stop, Value) :-
    final_state(Goal),
    place(Stop, East, North),
    place(Goal, GoalEast, GoalNorth),
    Value is -sqrt((East - GoalEast) ** 2 + (North - GoalNorth) ** 2).

main :- show_plans.
