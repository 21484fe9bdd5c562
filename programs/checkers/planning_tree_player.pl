% Plans as the lecture suggests: it writes a tree of boards into the database, picks a leaf,
% and follows the links back to the move that leads there.

:- module(planning_tree_player, [planning_tree_player/3]).

% ruut(X, Y, Status, PlanStep, PreviousState, State, Cost): one square of one planned board.
% Cost is the material won on the way from the root, which is state 0.
:- dynamic(ruut/7).
:- dynamic(first_step/2).       % first_step(State, Step): how the turn that gave State begins
:- dynamic(last_state/1).

depth(2).

worth(1, 1).
worth(2, 1).
worth(10, 3).
worth(20, 3).

planning_tree_player(Color, X, Y) :-
    plant_root,
    checkers_rules:piece_to_move(X, Y, Piece),
    grow(0, Color, Piece, Color),
    expected_leaf(0, Leaf, _),
    root_child(Leaf, Child),
    first_step(Child, Step),
    checkers_rules:play_step(Step).

plant_root :-
    retractall(ruut(_, _, _, _, _, _, _)),
    retractall(first_step(_, _)),
    retractall(last_state(_)),
    assertz(last_state(0)),
    forall(ruut(X, Y, Status), assertz(ruut(X, Y, Status, 0, none, 0, 0))).

% Every square of a state repeats its links, so asking a1 is enough.
state(State, PlanStep, Previous, Cost) :-
    ruut(1, 1, _, PlanStep, Previous, State, Cost).

state_board(State, Board) :-
    findall(ruut(X, Y, Status), ruut(X, Y, Status, _, _, State, _), Facts),
    msort(Facts, Sorted),
    checkers_rules:board_facts(Board, Sorted).

% Adds a child for each turn of Mover, and so on down to the planning depth.
grow(State, Mover, Piece, Me) :-
    once(state(State, PlanStep, _, Cost)),
    depth(Depth),
    (   PlanStep < Depth
    ->  state_board(State, Board),
        checkers_rules:opponent(Mover, Other),
        balance(Board, Me, Before),
        forall(checkers_rules:turn(Board, Mover, Piece, [Step|_], Next),
               ( balance(Next, Me, After),
                 NewCost is Cost + After - Before,
                 NextStep is PlanStep + 1,
                 add_state(Next, NextStep, State, NewCost, Child),
                 assertz(first_step(Child, Step)),
                 grow(Child, Other, any, Me)
               ))
    ;   true
    ).

add_state(Board, PlanStep, Previous, Cost, State) :-
    retract(last_state(Last)),
    State is Last + 1,
    assertz(last_state(State)),
    checkers_rules:board_facts(Board, Facts),
    forall(member(ruut(X, Y, Status), Facts), assertz(ruut(X, Y, Status, PlanStep, Previous, State, Cost))).

balance(Board, Me, Balance) :-
    findall(Value,
            ( checkers_rules:piece(Board, Color, _, Status),
              worth(Status, Worth),
              (   Color == Me -> Value = Worth ; Value is -Worth )
            ),
            Values),
    sum_list(Values, Balance).

% The leaf with the highest cost would count on the opponent's help. So the player takes
% the highest on its own levels (the even ones) and expects the lowest on the others.
expected_leaf(State, Leaf, Cost) :-
    findall(C-L, (state(Child, _, State, _), expected_leaf(Child, L, C)), Outcomes),
    once(state(State, PlanStep, _, OwnCost)),
    (   Outcomes == [] -> Cost-Leaf = OwnCost-State
    ;   PlanStep mod 2 =:= 0 -> max_member(Cost-Leaf, Outcomes)
    ;   min_member(Cost-Leaf, Outcomes)
    ).

root_child(State, Child) :-
    once(state(State, _, Previous, _)),
    (   Previous == 0 -> Child = State ; root_child(Previous, Child) ).
