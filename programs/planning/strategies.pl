% Three ways to find a plan. Run them through river.pl, city.pl or tree.pl, which define the problem:
%
%   initial_state(State)         final_state(State)
%   move(State, Move)            the moves that can be tried
%   update(State, Move, Next)    where a move leads
%   legal(State)                 the states that are allowed
%   value(State, Value)          how promising a state is; higher is better

% A move to an allowed state that is not in History.
new_state(State, History, Move, Next) :-
    move(State, Move),
    update(State, Move, Next),
    legal(Next),
    \+ memberchk(Next, History).

% solve_dfs(+State, +History, -Moves): depth first. Prolog's own backtracking does the search.
solve_dfs(State, _, []) :-
    final_state(State).
solve_dfs(State, History, [Move|Moves]) :-
    new_state(State, History, Move, Next),
    solve_dfs(Next, [Next|History], Moves).

% solve_hill_climb(+State, +History, -Moves): depth first too, but the most promising step is tried first.
solve_hill_climb(State, _, []) :-
    final_state(State).
solve_hill_climb(State, History, [Move|Moves]) :-
    findall(step(M, S, Value), (new_state(State, History, M, S), value(S, Value)), Steps),
    best_on_top(Steps, Ordered),
    member(step(Move, Next, _), Ordered),
    solve_hill_climb(Next, [Next|History], Moves).

% solve_bestfirst(+Front, +History, -Moves): goes on from the most promising state seen anywhere.
% Front holds state(State, MovesInReverse, Value), best first.
solve_bestfirst([state(State, Path, _)|_], _, Moves) :-
    final_state(State),
    reverse(Path, Moves).
solve_bestfirst([state(State, Path, _)|Front], History, Moves) :-
    findall(state(Next, [Move|Path], Value),
            ( new_state(State, History, Move, Next),
              \+ memberchk(state(Next, _, _), Front),
              value(Next, Value)
            ),
            Children),
    append(Front, Children, Unordered),
    best_on_top(Unordered, NewFront),
    solve_bestfirst(NewFront, [State|History], Moves).

% By falling third argument. Equal values keep their order.
best_on_top(Terms, Ordered) :-
    sort(3, @>=, Terms, Ordered).

% plan(?Strategy, -Moves): starts a strategy from the initial state.
plan(dfs, Moves) :-
    initial_state(Start),
    solve_dfs(Start, [Start], Moves).
plan(hill_climb, Moves) :-
    initial_state(Start),
    solve_hill_climb(Start, [Start], Moves).
plan(bestfirst, Moves) :-
    initial_state(Start),
    solve_bestfirst([state(Start, [], 0)], [Start], Moves).

show_plans :-
    forall(member(Strategy, [dfs, hill_climb, bestfirst]),
           ( once(plan(Strategy, Moves)), format("~w: ~w~n", [Strategy, Moves]) )).
