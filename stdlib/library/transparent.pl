:- module(transparent, ['$transparent'/3]).

%!  '$transparent'(+Goal, +Owner, +Caller) is nondet.
%   Runs a transparent predicate of the module Owner. Its goals are Owner's, but they work on the module Caller.
'$transparent'(Goal, Owner, Caller) :-
    functor(Goal, Name, Arity), functor(Head, Name, Arity),
    (   clause(Owner:Head, Written), strip_module(Owner:Written, Home, Goals), needs_caller(Home, Name/Arity, Goals)
    ->  findall(Head-Body, ( clause(Owner:Head, Body), \+ Head \= Goal ), Clauses),
        alternatives(Clauses, Goal, Owner, Caller, Alternatives), call(Alternatives)
    ;   Owner:Goal
    ).

needs_caller(Owner, Own, Body) :-
    (   is_control(Body) -> arg(_, Body, Part), needs_caller(Owner, Own, Part)
    ;   functor(Body, Name, Arity), Name/Arity \== Own,
        (   memberchk(Name/Arity, [context_module/1, strip_module/3])
        ;   predicate_property(Owner:Body, meta_predicate(_))
        ;   predicate_property(Owner:Body, transparent)
        )
    ).

is_control(Goal) :-
    functor(Goal, Name, Arity), memberchk(Name/Arity, [(',')/2, (;)/2, ('|')/2, (->)/2, (*->)/2, (\+)/1]).

% As one disjunction, so that a cut in a clause drops those after it.
alternatives([], _, _, _, fail).
alternatives([Head-Written|Clauses], Goal, Owner, Caller, Alternatives) :-
    strip_module(Owner:Written, Home, Goals), body(Home, Caller, Goals, Body),
    (   Clauses == [] -> Alternatives = ( Goal = Head, Body )
    ;   Alternatives = ( Goal = Head, Body ; Others ), alternatives(Clauses, Goal, Owner, Caller, Others)
    ).

body(Owner, Caller, Goal, Body) :-
    (   ( Goal == ! ; Goal = _:_ ) -> Body = Goal
    ;   is_control(Goal) -> mapargs(body(Owner, Caller), Goal, Body)
    ;   predicate_property(Owner:Goal, built_in) -> Body = Caller:Goal
    ;   predicate_property(Owner:Goal, meta_predicate(Marks))
    ->  Goal =.. [Name|Given], Marks =.. [_|Modes], maplist(argument(Caller), Modes, Given, Arguments),
        Qualified =.. [Name|Arguments], Body = Owner:Qualified
    ;   predicate_property(Owner:Goal, transparent)
    ->  ( predicate_property(Owner:Goal, imported_from(Definer)) -> true ; Definer = Owner ),
        Body = '$transparent'(Goal, Definer, Caller)
    ;   Body = Owner:Goal
    ).

argument(Caller, Mode, Given, Argument) :-
    ( ( integer(Mode) ; memberchk(Mode, [:, ^, //]) ) -> Argument = Caller:Given ; Argument = Given ).
