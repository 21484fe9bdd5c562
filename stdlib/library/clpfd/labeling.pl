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
%   or `max(Expr)`, the solutions come best first. `random_variable(Seed)` and `random_value(Seed)` choose at random.
%   `upto_in` leaves a variable unbound once no constraint is left on it, and `upto_in(Count)` counts the solutions
%   that such an answer stands for.
labeling(Options, Vars) :-
    proper_list(Options), proper_list(Vars), finite(Vars),
    Plan = plan(Selection, Branching, Order, Extent), options(Options, Options, Plan, Costs),
    default(Selection, leftmost), default(Order, up), default(Branching, step), default(Extent, upto_ground),
    ( Branching == bisect, Order = random_value(_) -> domain_error(bisect_up_or_down, Order) ; true ),
    seed(Selection), seed(Order),
    best_first(Costs, Vars, Plan),
    ( Extent = upto_in(Count) -> term_variables(Vars, Open), foldl(times_size, Open, 1, Count) ; true ).

seed(Option) :- ( compound(Option) -> arg(1, Option, Seed), must_be(integer, Seed), set_random(seed(Seed)) ; true ).

times_size(Var, Count, Product) :- fd_size(Var, Size), Product is Count * Size.

proper_list(List) :- ( is_list(List) -> true ; must_be(list, List) ).

finite([]).
finite([Var|Vars]) :-
    '$fd_bounds'(Var, Min, Max),
    (   integer(Min), integer(Max) -> finite(Vars)
    ;   throw(error(instantiation_error, context(_, 'to label a variable, first bound it on both sides, as with in/2')))
    ).

default(Value, Default) :- ( var(Value) -> Value = Default ; true ).

options([], _, _, []).
options([Option|Options], All, Plan, Costs) :-
    (   var(Option) -> instantiation_error(Option)
    ;   Option = min(Expression) -> Cost #= Expression, Costs = [Cost|More]
    ;   Option = max(Expression) -> Cost #= -Expression, Costs = [Cost|More]
    ;   group(Option, Group) -> planned(Group, Plan, Earlier), give(Earlier, Option, All), Costs = More
    ;   domain_error(labeling_option, Option)
    ),
    options(Options, All, Plan, More).

give(Earlier, Option, All) :-
    (   var(Earlier) -> Earlier = Option
    ;   Earlier == Option -> domain_error(nonrepeating_labeling_options, All)
    ;   domain_error(consistent_labeling_options, All)
    ).

group(leftmost, selection).
group(ff, selection).
group(ffc, selection).
group(min, selection).
group(max, selection).
group(random_variable(_), selection).
group(up, order).
group(down, order).
group(random_value(_), order).
group(step, branching).
group(enum, branching).
group(bisect, branching).
group(upto_ground, extent).
group(upto_in, extent).
group(upto_in(_), extent).

planned(selection, plan(Selection, _, _, _), Selection).
planned(branching, plan(_, Branching, _, _), Branching).
planned(order, plan(_, _, Order, _), Order).
planned(extent, plan(_, _, _, Extent), Extent).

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
    Plan = plan(Selection, Branching, Order, Extent),
    next_variable(Selection, Vars, Var, Unbound),
    (   nonvar(Var) -> true
    ;   Extent \== upto_ground, is_unconstrained(Var) -> exclude(==(Var), Unbound, Others), search(Others, Plan, Bound)
    ;   branch(Branching, Order, Var, Bound), search(Unbound, Plan, Bound)
    ).

% Var is [] if all are bound.
next_variable(Selection, Vars, Var, Unbound) :-
    (   atom(Selection) -> '$fd_select'(Selection, Vars, Var, Unbound)
    ;   term_variables(Vars, Unbound), ( Unbound == [] -> Var = [] ; random_member(Var, Unbound) )
    ).

is_unconstrained(Var) :- \+ \+ clpfd:attribute_goals(Var, [_], []).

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
first_value(random_value(_), Var, Value) :- '$fd_set'(Var, Set), random_value(Set, Value).

value(up, Set, Value) :- fdset_member(Value, Set).
value(down, Set, Value) :-
    reverse(Set, Falling), member(Low-High, Falling), between(Low, High, Mirrored), Value is Low + High - Mirrored.
value(random_value(Seed), Set, Value) :-
    Set \== [], random_value(Set, First),
    ( Value = First ; fdset_del_element(Set, First, Others), value(random_value(Seed), Others, Value) ).

random_value(Set, Value) :- fdset_size(Set, Size), Place is random(Size), value_at(Set, Place, Value).

value_at([Low-High|Set], Place, Value) :-
    ( Low + Place =< High -> Value is Low + Place ; Later is Place - (High - Low + 1), value_at(Set, Later, Value) ).
