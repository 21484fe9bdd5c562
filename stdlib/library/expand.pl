:- module(expand, [expand_term/2, expand_goal/2]).

%!  expand_term(+Term, -Expanded) is det.
%   Expanded is what loading makes of Term: term_expansion/2 rewrites it, grammar rules become clauses, and
%   goal_expansion/2 rewrites the goals of the bodies. A hook that gives a list makes Expanded a list.
expand_term(Term, Expanded) :-
    source_module(Module),
    ( nonvar(Term), hook(Module, term_expansion(Term, Rewritten)) -> true ; Rewritten = Term ),
    ( is_list(Rewritten) -> maplist(finish(Module), Rewritten, Expanded) ; finish(Module, Rewritten, Expanded) ).

source_module(Module) :- ( prolog_load_context(module, Module) -> true ; Module = user ).

hook(Module, Goal) :-
    functor(Goal, Name, Arity),
    ( Owner = Module ; Module \== user, Owner = user ),
    current_predicate(Owner:Name/Arity), call(Owner:Goal).

finish(Module, Term, Clause) :-
    (   var(Term) -> Clause = Term
    ;   dcg_translate_rule(Term, Translated) -> finish(Module, Translated, Clause)
    ;   Term = (Head :- Body) -> goal(Module, [], Body, Expanded), Clause = (Head :- Expanded)
    ;   Term = (:- Body) -> goal(Module, [], Body, Expanded), Clause = (:- Expanded)
    ;   Clause = Term
    ).

%!  expand_goal(+Goal, -Expanded) is det.
%   Expanded is Goal after goal_expansion/2 has rewritten it and the goals inside it.
expand_goal(Goal, Expanded) :- source_module(Module), goal(Module, [], Goal, Expanded).

% Done has the goals that this one came from: a hook may wrap a goal in a body that calls it.
goal(Module, Done, Goal, Expanded) :-
    (   var(Goal) -> Expanded = Goal
    ;   \+ ( member(Earlier, Done), Earlier =@= Goal ), hook(Module, goal_expansion(Goal, Rewritten))
    ->  goal(Module, [Goal|Done], Rewritten, Expanded)
    ;   goal_arguments(Goal, Inner, Expanded, Rewritten) -> maplist(goal(Module, Done), Inner, Rewritten)
    ;   Expanded = Goal
    ).

goal_arguments((A, B), [A, B], (C, D), [C, D]).
goal_arguments((A ; B), [A, B], (C ; D), [C, D]).
goal_arguments((A -> B), [A, B], (C -> D), [C, D]).
goal_arguments((A *-> B), [A, B], (C *-> D), [C, D]).
goal_arguments(\+ A, [A], \+ C, [C]).
goal_arguments(not(A), [A], not(C), [C]).
goal_arguments(call(A), [A], call(C), [C]).
goal_arguments(once(A), [A], once(C), [C]).
goal_arguments(ignore(A), [A], ignore(C), [C]).
goal_arguments(forall(A, B), [A, B], forall(C, D), [C, D]).
goal_arguments(catch(A, Ball, B), [A, B], catch(C, Ball, D), [C, D]).
goal_arguments(findall(Template, A, List), [A], findall(Template, C, List), [C]).
