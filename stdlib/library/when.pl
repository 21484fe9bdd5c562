% A variable's attribute lists, newest first, the waiting(Done, Condition, Goal) that its binding could wake.
:- module(when, [when/2]).
:- meta_predicate when(+, 0).

%!  when(+Condition, :Goal) is nondet.
%   Runs Goal as soon as Condition holds: nonvar(X), ground(X), ?=(X, Y), or these joined by commas and semicolons.
when(Condition, Goal) :- check(Condition), try(Condition, Goal).

check(Condition) :-
    (   var(Condition) -> instantiation_error(Condition)
    ;   ( Condition = (A, B) ; Condition = (A ; B) ) -> check(A), check(B)
    ;   memberchk(Condition, [nonvar(_), ground(_), ?=(_, _)]) -> true
    ;   domain_error(when_condition, Condition)
    ).

try(Condition, Goal) :-
    (   unmet(Condition, Rest, Vars, []) -> watch(Vars, waiting(_, Rest, Goal))
    ;   call(Goal)
    ).

% Fails if the condition holds. Otherwise gives what is left of it, and the variables whose binding could change that.
unmet(nonvar(X), nonvar(X)) --> { var(X) }, [X].
unmet(ground(X), ground(X)) --> { term_variables(X, [Var|_]) }, [Var].
unmet(?=(X, Y), ?=(X, Y), Vars, Tail) :-
    unifiable(X, Y, Bindings), Bindings \== [], term_variables(Bindings, Own), append(Own, Tail, Vars).
unmet((A, B), Rest) --> ( unmet(A, RestA) -> { Rest = (RestA, B) } ; unmet(B, Rest) ).
unmet((A ; B), (RestA ; RestB)) --> unmet(A, RestA), unmet(B, RestB).

watch([], _).
watch([Var|Vars], Waiting) :-
    ( get_attr(Var, when, Earlier) -> true ; Earlier = [] ),
    put_attr(Var, when, [Waiting|Earlier]), watch(Vars, Waiting).

attr_unify_hook(Waitings, _) :- retry(Waitings).

retry([]).
retry([waiting(Done, Condition, Goal)|Earlier]) :-
    retry(Earlier), ( var(Done) -> Done = true, try(Condition, Goal) ; true ).

attribute_goals(Var) --> { get_attr(Var, when, Waitings) }, goals(Waitings).

goals([]) --> [].
goals([waiting(Done, Condition, Goal)|Earlier]) -->
    goals(Earlier), ( { var(Done) } -> { Done = true }, [when(Condition, Goal)] ; [] ).
