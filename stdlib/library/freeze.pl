% A variable's attribute is its frozen goal, or '$and'(Earlier, Later).
:- module(freeze, [freeze/2, frozen/2]).
:- meta_predicate freeze(?, 0).

%!  freeze(?Var, :Goal) is nondet.
%   Runs Goal as soon as Var is bound.
%
%   ?- freeze(X, Y is X + 1), X = 1.
%   X = 1,
%   Y = 2.
freeze(Var, Goal) :- ( var(Var) -> suspend(Var, Goal) ; call(Goal) ).

suspend(Var, Goal) :-
    ( get_attr(Var, freeze, Earlier) -> put_attr(Var, freeze, '$and'(Earlier, Goal)) ; put_attr(Var, freeze, Goal) ).

attr_unify_hook(Goals, Value) :- ( var(Value) -> suspend(Value, Goals) ; wake(Goals) ).

wake(Goals) :- ( Goals = '$and'(Earlier, Later) -> wake(Earlier), wake(Later) ; call(Goals) ).

attribute_goals(Var) --> { get_attr(Var, freeze, Goals) }, goals(Goals, Var).

goals('$and'(Earlier, Later), Var) --> !, goals(Earlier, Var), goals(Later, Var).
goals(Goal, Var) --> [freeze(Var, Goal)].

%!  frozen(@Term, -Goal) is det.
%   Goal is the conjunction of the goals that wait on variables of Term, or true.
frozen(Term, Goal) :-
    term_attvars(Term, Attributed), term_variables(Attributed, Vars), copy_term(Vars, Copies, Goals),
    (   Goals == [] -> Goal = true
    ;   Copies = Vars, comma_list(Goal, Goals)
    ).
