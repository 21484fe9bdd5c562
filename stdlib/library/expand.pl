:- module(expand, [expand_term/2, expand_goal/2]).

%!  expand_term(+Term, -Expanded) is det.
%   Expanded is what loading makes of Term: term_expansion/2 rewrites it, grammar rules become clauses, and
%   goal_expansion/2 rewrites the goals of the bodies. A hook that gives a list makes Expanded a list. The hooks of
%   the module that is being loaded, of user and of system each get what the one before has made.
expand_term(Term, Expanded) :-
    source_module(Module),
    findall(Owner, has_hook(Module, term_expansion(_, _), Owner), Owners), foldl(rewrite, Owners, Term, Rewritten),
    ( is_list(Rewritten) -> maplist(finish(Module), Rewritten, Expanded) ; finish(Module, Rewritten, Expanded) ).

source_module(Module) :- ( prolog_load_context(module, Module) -> true ; Module = user ).

rewrite(Owner, Term, Rewritten) :-
    (   is_list(Term) -> maplist(rewrite_one(Owner), Term, Parts), flatten(Parts, Rewritten)
    ;   rewrite_one(Owner, Term, Rewritten)
    ).

rewrite_one(Owner, Term, Rewritten) :-
    ( nonvar(Term), Owner:term_expansion(Term, Rewritten) -> true ; Rewritten = Term ).

hook(Module, Goal) :- has_hook(Module, Goal, Owner), call(Owner:Goal).

has_hook(Module, Goal, Owner) :-
    functor(Goal, Name, Arity),
    ( Module \== user, Module \== system, Owner = Module ; Owner = user ; Owner = system ),
    current_predicate(Owner:Name/Arity), \+ predicate_property(Owner:Goal, imported_from(user)).

finish(Module, Term, Clause) :-
    (   var(Term) -> Clause = Term
    ;   dcg_translate_rule(Term, Translated) -> finish(Module, Translated, Clause)
    ;   Term = (Head :- Body) -> goal(Module, [], Body, Expanded), Clause = (Head :- Expanded)
    ;   Term = (Left => Body), nonvar(Left), Left = (Head, Guard)
    ->  maplist(goal(Module, []), [Guard, Body], [Test, Expanded]), Clause = (Head, Test => Expanded)
    ;   Term = (Head => Body) -> goal(Module, [], Body, Expanded), Clause = (Head => Expanded)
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
    ;   Goal = Other:Inner, atom(Other) -> goal(Other, Done, Inner, Rewritten), Expanded = Other:Rewritten
    ;   compound(Goal), predicate_property(Module:Goal, meta_predicate(Declared))
    ->  Goal =.. [Name|Given], Declared =.. [_|Marks], maplist(argument(Module, Done), Marks, Given, Arguments),
        Expanded =.. [Name|Arguments]
    ;   Expanded = Goal
    ).

argument(Module, Done, Mark, Given, Expanded) :-
    ( ( Mark == 0 ; Mark == (^) ) -> goal(Module, Done, Given, Expanded) ; Expanded = Given ).
