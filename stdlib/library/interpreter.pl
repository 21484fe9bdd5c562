% Runs a program goal by goal, for the debugger, why_not/1 and call_with_depth_limit/3.
%
% The machine runs the control constructs of a body, as it does for call/1, and sends each goal to goal/3. A goal that
% a built-in or a library calls comes by way of '$watch'/1. So maplist/2, a lambda or a search needs no case here.
%
% A running goal is a frame(Site, Caller, Depth, Goal, Kind, Opened, Gauge, Watcher):
%   Site     the integer that stands for its place in a clause, or inside if its caller is a built-in or a library
%   Caller   a frame; or top; or hidden, under which goals are simply called
%   Kind     own; facts, if they are many; tabled; list_library; opaque; or passing, for what only calls another goal
%   Opened   the goal with sites for the goals inside it, as in findall/3
%   Gauge    none, or gauge(Depth at the start, Limit, Deepest)
%   Watcher  for the goals that it calls: debugger, none, or a closure that takes each frame and binds its Watcher
:- module(interpreter, ['$watch'/1]).

%!  '$watch'(+Goal) is nondet.
%   The machine sends each of the program's calls here while the interpreter is on.
'$watch'(Goal) :- goal(inside, Goal, Goal).

goal(Site, Goal, Opened) :-
    '$running'(Caller), '$goal_kind'(Goal, Kind),
    (   Kind == unloaded -> predicate_property(Goal, defined), goal(Site, Goal, Opened)
    ;   Caller == hidden -> '$unwatched'(Goal)
    ;   inherited(Caller, Outer, Gauge, Watcher),
        ( Kind == passing -> Depth = Outer ; Depth is Outer + 1 ),
        ( Gauge == none -> true ; is_within(Gauge, Depth) ),
        Frame = frame(Site, Caller, Depth, Goal, Kind, Opened, Gauge, Inner),
        set_running(Frame), watch(Watcher, Frame, Inner), set_running(Caller)
    ).

inherited(top, 0, none, debugger).
inherited(hidden, 0, none, none).
inherited(frame(_, _, Depth, _, _, _, Gauge, Watcher), Depth, Gauge, Watcher).

set_running(Frame) :- b_setval('$debugger_caller', Frame).

% A goal that a built-in or a library calls has the site of that one.
called_at(Frame, Site) :-
    (   Frame = frame(Own, Caller, _, _, _, _, _, _) -> ( integer(Own) -> Site = Own ; called_at(Caller, Site) )
    ;   Site = 0
    ).

% A site's low bits, GOAL_BITS in the engine, number the goals of its clause. A watched query is clause 0.
clause_of(Site, Clause) :- Clause is Site >> 12.
is_in_query(Site) :- clause_of(Site, 0).

is_within(Gauge, Depth) :-
    Gauge = gauge(Start, Limit, Deepest), Needed is Depth - Start,
    ( Needed > Deepest -> '$update'(3, Gauge, Needed) ; true ),
    Needed =< Limit.

watch(Watcher, Frame, Inner) :-
    Frame = frame(_, _, _, Module:_, _, _, Gauge, _),
    (   ( Watcher == none ; Gauge \== none, ( Module == lists ; Module == apply ) )
    ->  Inner = Watcher, prove(Frame, any_clause)
    ;   Watcher \== debugger -> call(Watcher, Frame, Inner)
    ;   '$is_debugging' -> Inner = Watcher, '$pass_ports'(Frame)
    ;   Inner = Watcher, prove(Frame, any_clause)
    ).

% Choose(Clauses, Arguments, Body) unifies the arguments with each clause's in turn. A cut in the body cuts it.
% Only a depth limit looks into the predicates on lists, which have no end of answers for an unbound list. A table's
% evaluation is hidden: it copies the running goals, and a limit would leave the table short.
prove(frame(_, _, Depth, Goal, Kind, Opened, Gauge, _), Choose) :-
    (   Kind == own -> prove_by_clauses(Goal, Choose)
    ;   Kind == list_library, Gauge \== none -> prove_by_clauses(Goal, any_clause)
    ;   Kind == tabled -> set_running(hidden), '$unwatched'(Goal)
    ;   Gauge \== none, Goal = _:length(List, Length), var(Length), '$skip_list'(Known, List, Tail), var(Tail)
    ->  '$unwatched'(Goal), Deeper is Depth + Length - Known, ( is_within(Gauge, Deeper) -> true ; !, fail )
    ;   '$unwatched'(Opened)
    ).

prove_by_clauses(Goal, Choose) :-
    '$matching_clauses'(Goal, Arguments-Clauses), '$then_body'(call(Choose, Clauses, Arguments, Body), Body).

any_clause([First|Rest], Arguments, Body) :- '$member'(Rest, First, clause(Arguments, Body, _)).

% Calls Query with the interpreter on, and turns it off again for what comes between its answers.
% Change is watcher(Closure), or limit(Gauge) with the gauge's start unbound.
interpret(Query, Change) :-
    '$running'(Caller), inherited(Caller, Depth, OuterGauge, OuterWatcher),
    (   Change = watcher(Watcher) -> Gauge = OuterGauge, IsNumbered = true
    ;   Change = limit(Gauge), arg(1, Gauge, Depth), Watcher = OuterWatcher, IsNumbered = false
    ),
    '$interpreted_query'(Query, IsNumbered, Body),
    set_running(frame(inside, Caller, Depth, Query, passing, Body, Gauge, Watcher)),
    '$interpreting'(Was, true),
    call_cleanup(Body, ( '$interpreting'(_, Was), Finished = true )),
    set_running(Caller),
    (   Finished == true -> true
    ;   ( '$interpreting'(_, Was) ; '$interpreting'(_, true), fail )
    ).
