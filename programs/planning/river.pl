% A farmer takes a wolf, a goat and a cabbage over a river, at most one at a time.
% A state is state(BoatSide, LeftBank, RightBank). Banks are kept sorted, so equal states look equal.
%
%   ?- main.
%   ?- initial_state(S), solve_dfs(S, [S], Moves).

:- ensure_loaded(strategies).

initial_state(state(left, [cabbage, goat, wolf], [])).
final_state(state(right, [], [cabbage, goat, wolf])).

move(state(left, Left, _), Cargo) :- member(Cargo, Left).
move(state(right, _, Right), Cargo) :- member(Cargo, Right).
move(_, alone).

update(state(left, Left, Right), Cargo, state(right, NewLeft, NewRight)) :-
    ferry(Cargo, Left, Right, NewLeft, NewRight).
update(state(right, Left, Right), Cargo, state(left, NewLeft, NewRight)) :-
    ferry(Cargo, Right, Left, NewRight, NewLeft).

ferry(alone, From, To, From, To).
ferry(Cargo, From, To, NewFrom, NewTo) :-
    select(Cargo, From, NewFrom),
    sort([Cargo|To], NewTo).

% Only the bank without the farmer is in danger.
legal(state(left, _, Right)) :- \+ illegal(Right).
legal(state(right, Left, _)) :- \+ illegal(Left).

illegal(Bank) :-
    eats(Eater, Food),
    memberchk(Eater, Bank),
    memberchk(Food, Bank).

eats(wolf, goat).
eats(goat, cabbage).

value(state(_, _, Right), Across) :- length(Right, Across).

main :- show_plans.
