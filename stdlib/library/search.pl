% Checks the arguments and hands out the answers of '$search'/4, which holds the frontier and the visited states.
:- module(search,
          [ search/5, dfs/5, bfs/5, iddfs/5, hill_climbing/5, best_first/5, beam_search/5, dijkstra/5, astar/5,
            idastar/5, reachable/4
          ]).
:- use_module(library(search/common)).
:- meta_predicate
    search(4, +, 1, -, :), dfs(4, +, 1, -, :), bfs(4, +, 1, -, :), iddfs(4, +, 1, -, :), hill_climbing(4, +, 1, -, :),
    best_first(4, +, 1, -, :), beam_search(4, +, 1, -, :), dijkstra(4, +, 1, -, :), astar(4, +, 1, -, :),
    idastar(4, +, 1, -, :), reachable(4, +, -, :).

%!  search(:Step, +Start, :Goal, -Moves, :Options) is nondet.
%   Moves leads from Start to a state for which Goal(State) holds, where Step(State, Move, Next, Cost) gives the steps.
%   Step may also be edges(P), successors(P) or moves(Move, Update, Legal). The option strategy(Name) names one of the
%   predicates from dfs to idastar. The other options are theirs too:
%     Order     heuristic(H), value(V), weight(W), beam_width(K), backtrack(false)
%     Repeats   visited(none|parent|path|global), key(K)
%     Scope     max_depth(D), max_cost(C), also_from(States)
%     Limits    max_nodes(N), time_limit(Seconds), on_limit(error|best)
%     Answers   solutions(per_goal|optimal|all), cost(C), states(Path), status(S), statistics(List)
%     Watching  on_expand(G), on_end(G), dot(File), html(File)
search(Step, Start, Goal, Moves, Qualified) :-
    checked_options(Qualified, search_option, option_type, _, Options),
    (   memberchk(strategy(Strategy), Options) -> find(Strategy, Step, Start, Goal, moves(Moves), Qualified)
    ;   missing(search_option, strategy, 'search/5 needs an option such as strategy(bfs)')
    ).

%!  dfs(:Step, +Start, :Goal, -Moves, :Options) is nondet.
%   search/5, depth first: every path that repeats no state, in the order of the steps.
dfs(Step, Start, Goal, Moves, Options) :- find(dfs, Step, Start, Goal, moves(Moves), Options).

%!  bfs(:Step, +Start, :Goal, -Moves, :Options) is nondet.
%   search/5, breadth first: the fewest moves to each goal.
bfs(Step, Start, Goal, Moves, Options) :- find(bfs, Step, Start, Goal, moves(Moves), Options).

%!  iddfs(:Step, +Start, :Goal, -Moves, :Options) is nondet.
%   search/5 by iterative deepening: the shortest paths first, keeping only the current one in memory.
iddfs(Step, Start, Goal, Moves, Options) :- find(iddfs, Step, Start, Goal, moves(Moves), Options).

%!  hill_climbing(:Step, +Start, :Goal, -Moves, :Options) is nondet.
%   search/5, depth first, trying first the step that heuristic(H) or value(V) rates best.
hill_climbing(Step, Start, Goal, Moves, Options) :- find(hill_climbing, Step, Start, Goal, moves(Moves), Options).

%!  best_first(:Step, +Start, :Goal, -Moves, :Options) is nondet.
%   search/5, always expanding the state that heuristic(H) or value(V) rates best.
best_first(Step, Start, Goal, Moves, Options) :- find(best_first, Step, Start, Goal, moves(Moves), Options).

%!  beam_search(:Step, +Start, :Goal, -Moves, :Options) is nondet.
%   search/5, breadth first, keeping the beam_width(K) best states of each level.
beam_search(Step, Start, Goal, Moves, Options) :- find(beam_search, Step, Start, Goal, moves(Moves), Options).

%!  dijkstra(:Step, +Start, :Goal, -Moves, :Options) is nondet.
%   search/5 by least cost: the cheapest path to each goal.
dijkstra(Step, Start, Goal, Moves, Options) :- find(dijkstra, Step, Start, Goal, moves(Moves), Options).

%!  astar(:Step, +Start, :Goal, -Moves, :Options) is nondet.
%   search/5 by least cost plus estimate. The first path is a cheapest one if heuristic(H) never overestimates.
astar(Step, Start, Goal, Moves, Options) :- find(astar, Step, Start, Goal, moves(Moves), Options).

%!  idastar(:Step, +Start, :Goal, -Moves, :Options) is nondet.
%   As astar/5, by iterative deepening, keeping only the current path in memory.
idastar(Step, Start, Goal, Moves, Options) :- find(idastar, Step, Start, Goal, moves(Moves), Options).

%!  reachable(:Step, +Start, -State, :Options) is nondet.
%   State is Start or lies some steps from it. Gives each state once, breadth first.
reachable(Step, Start, State, Qualified) :-
    strip_module(Qualified, Module, Options), must_be(list, Options),
    find(bfs, Step, Start, [], state(State), Module:[solutions(per_goal)|Options]).

find(Strategy, Step, Start, Goal, Wanted, Qualified) :-
    checked_options(Qualified, search_option, option_type, Module, Options),
    (   memberchk(strategy(Other), Options), Other \== Strategy -> domain_error(strategy(Strategy), Other)
    ;   true
    ),
    step_hook(Step, StepHook), goal_hook(Goal, GoalHook),
    option_hooks(Options, Module, hooks(Heuristic, Value, Key, OnExpand)),
    ( Heuristic \== [], Value \== [] -> domain_error(heuristic_or_value, Options) ; true ),
    ( memberchk(also_from(Others), Options) -> true ; Others = [] ),
    include(output, Options, Outputs), clock(Outputs, Clock),
    '$search'(hooks(StepHook, GoalHook, Heuristic, Value, Key, OnExpand), [Start|Others],
              [strategy(Strategy), Wanted|Options], Result),
    Result = result(Status, Path, _, Drawings),
    save_drawings(Drawings, Options),
    (   Status == solved -> answer([Wanted|Outputs], Result, Clock)
    ;   memberchk(on_end(OnEnd), Outputs) -> last_result([Wanted|Outputs], Result, Clock, Module:OnEnd)
    ;   Path == none -> no_path(Status)
    ;   answer([Wanted|Outputs], Result, Clock)
    ).

% Under on_limit(best) a limit gives an answer, and the search has ended only when another is asked for.
last_result(Outputs, Result, Clock, _) :- Result = result(_, path(_, _, _, _), _, _), answer(Outputs, Result, Clock).
last_result(_, Result, Clock, OnEnd) :-
    Result = result(Status, Path, _, _), give(statistics(Statistics), Result, Clock),
    ignore(call(OnEnd, Status, Statistics)),
    Path == none, no_path(Status).

no_path(max_nodes) :- resource_error(max_nodes).
no_path(time_limit) :- throw(time_limit_exceeded).

output(cost(_)).
output(states(_)).
output(status(_)).
output(statistics(_)).
output(on_end(_)).

clock([], _).
clock([Output|Outputs], Clock) :-
    ( ( Output = statistics(_) ; Output = on_end(_) ) -> statistics(cputime, Clock) ; clock(Outputs, Clock) ).

answer([], _, _).
answer([Output|Outputs], Result, Clock) :- give(Output, Result, Clock), answer(Outputs, Result, Clock).

give(moves(Moves), result(_, path(Moves, _, _, _), _, _), _).
give(states(States), result(_, path(_, States, _, _), _, _), _).
give(state(State), result(_, path(_, _, State, _), _, _), _).
give(cost(Cost), result(_, path(_, _, _, Cost), _, _), _).
give(status(Status), result(Status, _, _, _), _).
give(on_end(_), _, _).
give(statistics(List), result(_, _, counts(Expanded, Generated, Duplicates, Frontier), _), Clock) :-
    elapsed(Clock, Seconds),
    List = [ expanded(Expanded), generated(Generated), duplicates(Duplicates), max_frontier(Frontier),
             cpu_time(Seconds)
           ].

option_type(strategy(X), X, oneof([dfs, bfs, iddfs, hill_climbing, best_first, beam_search, dijkstra, astar, idastar])).
option_type(heuristic(X), X, callable).
option_type(value(X), X, callable).
option_type(weight(X), X, size).
option_type(beam_width(X), X, positive_integer).
option_type(backtrack(X), X, boolean).
option_type(visited(X), X, oneof([none, parent, path, global])).
option_type(key(X), X, callable).
option_type(max_depth(X), X, limit).
option_type(max_cost(X), X, amount).
option_type(also_from(X), X, list).
option_type(max_nodes(X), X, limit).
option_type(time_limit(X), X, amount).
option_type(on_limit(X), X, oneof([error, best])).
option_type(solutions(X), X, oneof([per_goal, optimal, all])).
option_type(on_expand(X), X, callable).
option_type(on_end(X), X, callable).
option_type(dot(X), X, text).
option_type(html(X), X, text).
option_type(cost(X), X, any).
option_type(states(X), X, any).
option_type(status(X), X, any).
option_type(statistics(X), X, any).

% Of two options with one name the first counts, so it is put in last.
option_hooks([], _, hooks([], [], [], [])).
option_hooks([Option|Options], Module, Hooks) :-
    option_hooks(Options, Module, Later), ( with_hook(Option, Module, Later, New) -> Hooks = New ; Hooks = Later ).

with_hook(heuristic(H), Module, hooks(_, V, K, G), hooks(Module:H, V, K, G)).
with_hook(value(V), Module, hooks(H, _, K, G), hooks(H, Module:V, K, G)).
with_hook(key(K), Module, hooks(H, V, _, G), hooks(H, V, Module:K, G)).
with_hook(on_expand(G), Module, hooks(H, V, K, _), hooks(H, V, K, Module:G)).

step_hook(Step, Hook) :-
    strip_module(Step, Module, Plain),
    (   nonvar(Plain), adapter(Plain, Module, Adapted) -> Hook = search:Adapted
    ;   '$search_can_call'(Step, 4) -> Hook = Step
    ;   must_be(callable, Plain), use_module(library(search/hints), []), Hook = search_hints:unknown_step(Step)
    ).

goal_hook(Goal, Hook) :-
    (   ( Goal == [] ; '$search_can_call'(Goal, 1) ) -> Hook = Goal
    ;   use_module(library(search/hints), []), Hook = search_hints:unknown_goal(Goal)
    ).

adapter(edges(P), Module, edge_step(Module:P)).
adapter(successors(P), Module, successor_step(Module:P)).
adapter(moves(Move, Update, Legal), Module, move_step(Module:Move, Module:Update, Module:Legal)).

edge_step(Edge, State, Next, Next, 1) :- call(Edge, State, Next).

successor_step(Successors, State, Next, Next, 1) :- listed(Successors, State, Next).

move_step(Moves, Update, Legal, State, Move, Next, 1) :-
    call(Moves, State, Move), call(Update, State, Move, Next), ( call(Legal, Next) -> true ).
