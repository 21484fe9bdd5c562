% The goals that stand for a constrained variable, in copy_term/3 and at the top level.
:- module(clpfd_answers, []).
:- use_module([library(clpfd), library(clpfd/expressions), library(clpfd/sets)]).

pending(Var) -->
    { '$fd_constraints'(Var, Constraints), fd_dom(Var, Domain), phrase(goals(Constraints, Constraints), Goals) },
    ( { Domain == inf..sup, is_mentioned(Constraints) } -> [] ; [clpfd:(Var in Domain)] ),
    Goals.

is_mentioned(Constraints) :- memberchk(constraint(shown, _, _), Constraints).

% Marking a constraint deals with it once although several variables hold it; copy_term/3 undoes that.
goals([], _) --> [].
goals([constraint(Retired, Kind, Args)|Constraints], All) -->
    (   { nonvar(Retired) } -> []
    ;   { \+ is_implied(Kind, Args, All), goal(Kind, Args, Goal) } -> { Retired = shown }, qualified(Goal)
    ;   { Retired = hidden }
    ),
    goals(Constraints, All).

is_implied(Kind, Args, Constraints) :-
    implies(Stronger, Kind), member(constraint(_, Stronger, Own), Constraints), Own == Args.

implies(all_distinct, all_different).
implies(connected, all_distinct).

qualified(Goal) --> ( { Goal = _:_ } -> [Goal] ; [clpfd:Goal] ).

% There is no goal for a constraint that the domains already express.
goal(linear, Args, Goal) :- linear(Args, Goal).
goal(short_linear, Args, Goal) :- linear(Args, Goal).
goal(short_test, Args, Goal) :- linear(Args, Goal).
goal(linear_unequal, Args, Goal) :- linear(Args, Goal).
goal(differ, [X, Y, Offset], Goal) :-
    var(X), var(Y), \+ is_beyond(X, Y, Offset),
    (   Offset =:= 0 -> Goal = (X #\= Y)
    ;   Offset > 0 -> Goal = (X #\= Y + Offset)
    ;   Back is -Offset, Goal = (Y #\= X + Back)
    ).
goal(apart, [X, Y, Low, High], Goal) :-
    var(X), var(Y), ( Low =:= High -> Goal = (abs(X - Y) #\= Low) ; Least is High + 1, Goal = (abs(X - Y) #>= Least) ).
goal(all_different, Vars, all_different(Vars)).
goal(all_distinct, Vars, all_distinct(Vars)).
goal(connected, Vars, circuit(Vars)).
goal(is_value, [X, Value, Truth, IfEqual], Goal #<==> Truth) :-
    ( IfEqual =:= 1 -> Goal = (X #= Value) ; Goal = (X #\= Value) ).
goal(is_member, [X, Truth|Ends], X in Domain #<==> Truth) :- set_ends(Set, Ends), fdset_to_range(Set, Domain).
goal(gate, [A, B, Truth, Table], Goal) :-
    truth_table(Name, Table),
    ( Name == (#\), B == 1 -> Formula = (#\ A) ; Formula =.. [Name, A, B] ),
    ( Name == (#==>), Truth == 1 -> Goal = Formula ; Goal = (Formula #<==> Truth) ).
goal(element, [Index, Value|Items], element(Index, Items, Value)).
goal(table, [Table, Live, Width|Args], tuples_in([Tuple], Rows)) :-
    length(Tuple, Width), append(Tuple, Starts, Args), length(Alive, Live), append(Alive, _, Starts),
    msort(Alive, Sorted), maplist(row(Table, Width), Sorted, Rows).
goal(cumulative, [Limit|Parts], cumulative(Tasks, [limit(Limit)])) :- tasks(Parts, Tasks).
goal(*, [X, Y, Z], X * Y #= Z).
goal(//, [X, Y, Z], X // Y #= Z).
goal(div, [X, Y, Z], X div Y #= Z).
goal(mod, [X, Y, Z], X mod Y #= Z).
goal(rem, [X, Y, Z], X rem Y #= Z).
goal(^, [X, Y, Z], X ^ Y #= Z).
goal(abs, [X, Z], Z #= abs(X)).
goal(min, [X, Y, Z], Z #= min(X, Y)).
goal(max, [X, Y, Z], Z #= max(X, Y)).
goal(goal, [_:evaluate(Term, Result)|_], Result #= Term).
goal(goal, [_:find_order(Order, A, B)|_], zcompare(Order, A, B)) :- var(Order).
goal(goal, [_:trigger_once(propagator(Constraint, State))|_], user:Constraint) :- var(State), State = shown.

is_beyond(X, Y, Offset) :-
    fd_inf(X, MinX), fd_sup(X, MaxX), fd_inf(Y, MinY), fd_sup(Y, MaxY),
    ( integer(MaxX), integer(MinY), MaxX < MinY + Offset ; integer(MinX), integer(MaxY), MinX > MaxY + Offset ).

tasks([], []).
tasks([Start, End, Use|Parts], [task(Start, _, End, Use, _)|Tasks]) :- tasks(Parts, Tasks).

row(Table, Width, Start, Row) :-
    findall(Entry, ( between(1, Width, At), Place is Start + At, arg(Place, Table, Entry) ), Row).

linear([Number, Truth, Given|Args], Goal) :-
    nth0(Number, [#=, #\=, #=<], Relation), sides(Args, Given, Constant, Left, Right),
    (   var(Truth) -> comparison(Relation, Left, Right, Constant, Comparison), Goal = (Comparison #<==> Truth)
    ;   append(Left, Right, [_, _|_]),
        (   Truth =:= 1 -> comparison(Relation, Left, Right, Constant, Goal)
        ;   Relation == (#=<) -> Opposite is -Constant - 1, comparison(#=<, Right, Left, Opposite, Goal)
        ;   Relation == (#=) -> comparison(#\=, Left, Right, Constant, Goal)
        ;   comparison(#=, Left, Right, Constant, Goal)
        )
    ).

% The terms with positive factors go to the left, the others to the right, and the bound ones into the constant.
sides([], Constant, Constant, [], []).
sides([Factor, Var|Args], Given, Constant, Left, Right) :-
    (   integer(Var) -> Rest is Given - Factor * Var, sides(Args, Rest, Constant, Left, Right)
    ;   Size is abs(Factor), ( Size =:= 1 -> Term = Var ; Term = Size * Var ),
        ( Factor > 0 -> Left = [Term|Lefts], Right = Rights ; Left = Lefts, Right = [Term|Rights] ),
        sides(Args, Given, Constant, Lefts, Rights)
    ).

% Left Relation Right + Constant, in the form that SWI-Prolog gives it.
comparison(#=, [X], [Y], Constant, Goal) :-
    var(X), var(Y), Constant =\= 0, !,
    ( Constant > 0 -> Goal = (Y + Constant #= X) ; Back is -Constant, Goal = (X + Back #= Y) ).
comparison(#=, [X], [Y, Z], 0, Y + Z #= X) :- var(X), var(Y), var(Z), !.
comparison(#=<, [X], [Y], Constant, Goal) :-
    var(X), var(Y), !, ( Constant =:= 0 -> Goal = (Y #>= X) ; Goal = (X #=< Y + Constant) ).
comparison(#=<, [X], [], Constant, Constant #>= X) :- var(X), !.
comparison(Relation, [], Right, Constant, Goal) :-
    !, ( Relation == (#=<) -> Name = (#>=) ; Name = Relation ),
    side(Right, 0, Sum), Back is -Constant, Goal =.. [Name, Sum, Back].
comparison(Relation, Left, Right, Constant, Goal) :-
    (   Constant < 0, Right \== [] -> Back is -Constant, side(Left, Back, A), side(Right, 0, B)
    ;   side(Left, 0, A), side(Right, Constant, B)
    ),
    Goal =.. [Relation, A, B].

side([], Constant, Constant).
side([First|Terms], Constant, Side) :-
    foldl(plus_term, Terms, First, Sum), ( Constant =:= 0 -> Side = Sum ; Side = Sum + Constant ).
