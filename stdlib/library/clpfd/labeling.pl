:- module(clpfd_labeling, [indomain/1, label/1, labeling/2]).
:- use_module([library(clpfd), library(clpfd/sets)]).

%!  indomain(?Var) is nondet.
%!  label(+Vars) is nondet.
%   Tries the values of each variable in turn, from the left and from the least. Their domains must be finite.
indomain(Var) :- labeling([], [Var]).
label(Vars) :- labeling([], Vars).

%!  labeling(+Options, +Vars) is nondet.
%   As label/1. The next variable is the `leftmost`, or has the smallest domain (`ff`; with `ffc`, then the most
%   constraints), the least lower bound (`min`) or the greatest upper bound (`max`). Values go `up` or `down`. A choice
%   is between a value and the rest (`step`), among all values (`enum`), or between halves (`bisect`). With `min(Expr)`
%   or `max(Expr)`, the solutions come best first.
labeling(Options, Vars) :-
    proper_list(Options), proper_list(Vars), finite(Vars),
    Given = given(_, _, _),
    options(Options, Options, Given, Costs),
    Given = given(Selection, Order, Branching),
    default(Selection, leftmost), default(Order, up), default(Branching, step),
    selection(Selection, Number),
    best_first(Costs, Vars, plan(Number, Branching, Order)).

proper_list(List) :- ( is_list(List) -> true ; must_be(list, List) ).

finite([]).
finite([Var|Vars]) :-
    '$fd_bounds'(Var, Min, Max), ( integer(Min), integer(Max) -> finite(Vars) ; instantiation_error(Var) ).

default(Value, Default) :- ( var(Value) -> Value = Default ; true ).

options([], _, _, []).
options([Option|Options], All, Given, Costs) :-
    (   var(Option) -> instantiation_error(Option)
    ;   Option = min(Expression) -> Cost #= Expression, Costs = [Cost|More]
    ;   Option = max(Expression) -> Cost #= -Expression, Costs = [Cost|More]
    ;   group(Option, Place) -> arg(Place, Given, Earlier), give(Earlier, Option, All), Costs = More
    ;   domain_error(labeling_option, Option)
    ),
    options(Options, All, Given, More).

give(Earlier, Option, All) :-
    (   var(Earlier) -> Earlier = Option
    ;   Earlier == Option -> domain_error(nonrepeating_labeling_options, All)
    ;   domain_error(consistent_labeling_options, All)
    ).

group(Option, 1) :- selection(Option, _).
group(up, 2).
group(down, 2).
group(step, 3).
group(enum, 3).
group(bisect, 3).

% The numbers are those of '$fd_select'/4.
selection(leftmost, 0).
selection(ff, 1).
selection(ffc, 2).
selection(min, 3).
selection(max, 4).

best_first([], Vars, Plan) :- search(Vars, Plan, none).
best_first([Cost|Costs], Vars, Plan) :-
    least_cost(Cost, Vars, Plan, Least),
    ( Cost = Least, best_first(Costs, Vars, Plan) ; Cost #> Least, best_first([Cost|Costs], Vars, Plan) ).

% Branch and bound: after a solution, every branch that is left must do better.
least_cost(Cost, Vars, Plan, Least) :-
    Bound = bound(Cost, none),
    (   search(Vars, Plan, Bound), must_be(integer, Cost), '$update'(2, Bound, Cost), fail
    ;   arg(2, Bound, Least), integer(Least)
    ).

improve(none).
improve(bound(Cost, Best)) :- ( Best == none -> true ; Cost #< Best ).

search(Vars, Plan, Bound) :-
    Plan = plan(Selection, Branching, Order),
    '$fd_select'(Selection, Vars, Var, Unbound),
    ( var(Var) -> branch(Branching, Order, Var, Bound), search(Unbound, Plan, Bound) ; true ).

branch(step, Order, Var, Bound) :-
    first_value(Order, Var, Value), ( '$fd_fix'(Var, Value) ; improve(Bound), '$fd_remove'(Var, Value) ).
branch(enum, Order, Var, Bound) :- '$fd_set'(Var, Set), value(Order, Set, Value), improve(Bound), '$fd_fix'(Var, Value).
branch(bisect, Order, Var, Bound) :-
    '$fd_bounds'(Var, Min, Max), Middle is min((Min + Max) // 2, Max - 1),
    (   Order == up -> ( Var #=< Middle ; improve(Bound), Var #> Middle )
    ;   ( Var #> Middle ; improve(Bound), Var #=< Middle )
    ).

first_value(up, Var, Value) :- '$fd_bounds'(Var, Value, _).
first_value(down, Var, Value) :- '$fd_bounds'(Var, _, Value).

value(up, Set, Value) :- fdset_member(Value, Set).
value(down, Set, Value) :-
    reverse(Set, Falling), member(Low-High, Falling), between(Low, High, Mirrored), Value is Low + High - Mirrored.
