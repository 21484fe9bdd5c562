:- module(depth_limit, [call_with_depth_limit/3]).
:- meta_predicate call_with_depth_limit(0, +, -).

%!  call_with_depth_limit(:Goal, +Limit, -Result) is nondet.
%   Calls Goal, and fails every call that is nested deeper than Limit. Result is the depth that an answer needed, or
%   depth_limit_exceeded if there is no answer and the limit was met. It interprets the clauses, so it is slow.
call_with_depth_limit(Goal, Limit, Result) :-
    must_be(integer, Limit), Gauge = gauge(Limit, 0),
    (   solve(Goal, 1, Gauge), arg(2, Gauge, Deepest), Result is max(1, Deepest),
        ( true ; '$update'(2, Gauge, 0), fail )
    ;   arg(2, Gauge, Deepest), Deepest > Limit, Result = depth_limit_exceeded
    ).

solve(Qualified, Depth, Gauge) :-
    strip_module(Qualified, Module, Goal), must_be(callable, Goal),
    watched(Module, Depth, Gauge, Goal, Body), call(Body).

% A body keeps its control constructs, so that its cuts work as they did.
watched(Module, Depth, Gauge, Goal, Body) :-
    (   var(Goal) -> Body = solve(Module:Goal, Depth, Gauge)
    ;   ( Goal == ! ; Goal == true ) -> Body = Goal
    ;   Goal = Other:Inner, atom(Other) -> watched(Other, Depth, Gauge, Inner, Body)
    ;   functor(Goal, Name, Arity), memberchk(Name/Arity, [(',')/2, (;)/2, (->)/2, (*->)/2, (\+)/1, not/1, once/1, ignore/1, forall/2])
    ->  mapargs(watched(Module, Depth, Gauge), Goal, Body)
    ;   Goal = findall(Template, Inner, List) -> Body = findall(Template, solve(Module:Inner, Depth, Gauge), List)
    ;   Body = step(Module, Goal, Depth, Gauge)
    ).

step(Module, Goal, Depth, Gauge) :-
    Gauge = gauge(Limit, Deepest),
    ( Depth > Deepest -> '$update'(2, Gauge, Depth) ; true ),
    Depth =< Limit,
    (   Goal =.. [call, Qualified|Extra]
    ->  strip_module(Module:Qualified, Owner, Closure), Closure =.. Parts, append(Parts, Extra, All), Whole =.. All,
        solve(Owner:Whole, Depth, Gauge)
    ;   is_interpreted(Module:Goal)
    ->  ( predicate_property(Module:Goal, imported_from(Owner)) -> true ; Owner = Module ),
        findall(Goal-Body, clause(Owner:Goal, Body), Clauses), Deeper is Depth + 1,
        alternatives(Clauses, Goal, watched(Owner, Deeper, Gauge), Alternatives), call(Alternatives)
    ;   call(Module:Goal)
    ).

is_interpreted(Goal) :-
    predicate_property(Goal, interpreted), \+ predicate_property(Goal, built_in),
    \+ predicate_property(Goal, meta_predicate(_)).

alternatives([], _, _, fail).
alternatives([Head-Body|Clauses], Goal, Watch, (Goal = Head, Watched ; Others)) :-
    call(Watch, Body, Watched), alternatives(Clauses, Goal, Watch, Others).
