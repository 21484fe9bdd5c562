:- module(debugger,
          [ trace/0, trace/1, trace/2, notrace/0, debug/0, nodebug/0, debugging/0, spy/1, nospy/1, nospyall/0, leash/1,
            '$pass_ports'/1
          ]).
:- use_module(library(interpreter), []).
:- meta_predicate trace(:), trace(:, +), spy(:), nospy(:).
:- dynamic spy_point/2, trace_point/3, unleashed/1.

%!  trace is det.
%   Shows each call from here on, at its ports Call, Exit, Redo, Fail and Exception. At a terminal it waits at each
%   for a key; h lists the keys.
trace :- switch(true, true), set_pace(creep).

%!  trace(+Predicate) is det.
%!  trace(+Predicate, +Ports) is det.
%   Shows the ports of this predicate alone, and waits for no key. Predicate is as for spy/1, and Ports as for leash/1,
%   so trace(Predicate, -all) ends it.
trace(Predicates) :- trace(Predicates, +all).
trace(Module:Predicates, Ports) :-
    forall(( named(Predicates, Name, Wanted), defined(Module, Name, Wanted, trace, Arity) ),
           set_trace_points(Name, Arity, Ports)),
    ( tracing -> true ; notrace ).

set_trace_points(Name, Arity, Change) :-
    findall(Port, trace_point(Name, Arity, Port), Before), changed(Change, Before, After),
    retractall(trace_point(Name, Arity, _)), forall(member(Port, After), assertz(trace_point(Name, Arity, Port))),
    ( After == [] -> say("Not tracing ~q.", [Name/Arity]) ; say("Tracing ~q.", [Name/Arity]) ).

%!  notrace is det.
%   Ends tracing. Spy points still stop the program, and the predicates of trace/1 are still shown.
notrace :- ( ( spy_point(_, _) ; trace_point(_, _, _) ) -> debug ; nodebug ).

%!  debug is det.
%!  nodebug is det.
%   Turns the debugger on, to run until a spy point, or off, which restores full speed.
debug :- switch(true, false), set_pace(leap).
nodebug :- switch(false, false), set_pace(silent).

switch(On, Tracing) :- '$debugger'(On, Tracing), set_prolog_flag(debug, On).

%!  debugging is det.
%   Prints whether the debugger is on, and the spy points.
debugging :-
    ( current_prolog_flag(debug, true) -> State = on ; State = off ),
    say("The debugger is ~w.", [State]),
    forall(spy_point(Name, Arity), say("Spy point on ~q.", [Name/Arity])).

%!  spy(+Predicate) is det.
%!  nospy(+Predicate) is det.
%!  nospyall is det.
%   Sets or removes spy points, where tracing starts. Predicate is Name, Name/Arity or a list of them.
spy(Module:Predicates) :-
    forall(( named(Predicates, Name, Wanted), defined(Module, Name, Wanted, 'spy on', Arity) ),
           ( retractall(spy_point(Name, Arity)), assertz(spy_point(Name, Arity)),
             say("Spy point on ~q.", [Name/Arity]) )),
    ( tracing -> true ; spy_point(_, _) -> debug ; true ).
nospy(_:Predicates) :-
    forall(( named(Predicates, Name, Arity), retract(spy_point(Name, Arity)) ),
           say("No spy point on ~q.", [Name/Arity])).
nospyall :- nospy(_).

named(Predicates, Name, Arity) :-
    (   var(Predicates) -> true
    ;   is_list(Predicates) -> member(Predicate, Predicates), named(Predicate, Name, Arity)
    ;   Predicates = _:Predicate -> named(Predicate, Name, Arity)
    ;   Predicates = Name/Arity -> true
    ;   Predicates = Name//Written -> Arity is Written + 2
    ;   atom(Predicates) -> Name = Predicates
    ;   type_error(predicate_indicator, Predicates)
    ).

defined(Module, Name, Wanted, Purpose, Arity) :-
    must_be(atom, Name),
    (   setof(Wanted, is_defined(Module, Name, Wanted), Arities) -> member(Arity, Arities)
    ;   ( var(Wanted) -> Missing = Name ; Missing = Name/Wanted ),
        print_message(warning, format("there is no predicate ~q to ~w", [Missing, Purpose])), fail
    ).

is_defined(_, Name, Arity) :- current_predicate(_:Name/Arity).
is_defined(Module, Name, Arity) :-
    ( var(Arity) -> between(0, 12, Arity) ; true ),
    functor(Head, Name, Arity), predicate_property(Module:Head, defined).

%!  leash(+Ports) is det.
%   Says at which ports tracing waits for a key: a port, all, none, or a list of them. +Ports adds and -Ports removes,
%   so after leash(-all) a trace runs to its end.
leash(Change) :-
    findall(Port, ( label(Port, _), \+ unleashed(Port) ), Before), changed(Change, Before, After),
    retractall(unleashed(_)), forall(( label(Port, _), \+ memberchk(Port, After) ), assertz(unleashed(Port))).

changed(Change, Before, After) :-
    must_be(nonvar, Change),
    (   Change = +Added -> ports(Added, Ports), union(Before, Ports, After)
    ;   Change = -Removed -> ports(Removed, Ports), subtract(Before, Ports, After)
    ;   is_list(Change), Change = [First|_], compound(First) -> foldl(changed, Change, Before, After)
    ;   ports(Change, After)
    ).

ports(Named, Ports) :-
    must_be(nonvar, Named),
    (   is_list(Named) -> maplist(ports, Named, Lists), append(Lists, Ports)
    ;   memberchk(Named, [all, full]) -> findall(Port, label(Port, _), Ports)
    ;   memberchk(Named, [none, unify]) -> Ports = []
    ;   memberchk(Named-Some, [tight-[call, redo, fail, exception], half-[call, redo], loose-[call]]) -> Ports = Some
    ;   label(Named, _) -> Ports = [Named]
    ;   domain_error(port, Named)
    ).

label(call, 'Call').
label(exit, 'Exit').
label(redo, 'Redo').
label(fail, 'Fail').
label(exception, 'Exception').

say(Format, Arguments) :- print_message(informational, format(Format, Arguments)).


%!  '$pass_ports'(+Frame) is nondet.
%   Runs a goal for library(interpreter), which describes the frame.
'$pass_ports'(Frame) :-
    Frame = frame(_, _, _, Goal, Kind, Opened, _, _),
    (   Kind == passing -> '$unwatched'(Opened)
    ;   is_command(Goal), Kind \== own -> interpreter:set_running(hidden), '$unwatched'(Goal)
    ;   retrying(Frame)
    ).

% Typed at the prompt to steer the debugger or to load the program, and no part of what is being debugged.
is_command(_:Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [ trace, notrace, tracing, debug, nodebug, debugging, spy, nospy, nospyall, leash, halt, '[|]',
                      consult, make, listing, help, apropos, profile, why_not
                    ]).

% Each port of a goal is shown outside the program's own catch/3 calls within that goal, so none of them takes this.
retrying(Frame) :- catch(pass_ports(Frame), '$retry', retrying(Frame)).

pass_ports(Frame) :-
    Frame = frame(_, _, _, Goal, Kind, _, _, _),
    interpreter:called_at(Frame, Called),
    port(call, Frame, Called),
    Choose = debugger:choose(Frame, Proved),
    ( Kind == facts -> Proof = prove_by_clauses(Goal, Choose) ; Proof = prove(Frame, Choose) ),
    (   call_cleanup(catch(interpreter:Proof, Ball, raised(Ball, Frame, Called)), Finished = true),
        ( var(Proved) -> port(exit, Frame, Called) ; port(exit, Frame, Proved) ),
        (   Finished == true -> !
        ;   var(Proved) -> ( true ; port(redo, Frame, Called), fail )
        ;   true
        )
    ;   port(fail, Frame, Called), fail
    ).

raised(Ball, Frame, Site) :- ( Ball == '$retry' -> true ; port(exception, Frame, Site) ), '$rethrow'(Ball).

choose(Frame, Site, [Clause|Clauses], Arguments, Body) :-
    (   Clauses = [clause(_, _, Next)|_]
    ->  (   enter(Clause, Arguments, Frame, Site, Body)
        ;   port(redo, Frame, Next), choose(Frame, Site, Clauses, Arguments, Body)
        )
    ;   enter(Clause, Arguments, Frame, Site, Body)
    ).

enter(clause(Arguments, Module:Written, Site), Arguments, Frame, Site, Module:Body) :-
    with_redo(Written, debugger:port(redo, Frame, Site), Body).

% Coming back for the other side of a disjunction is a Redo of the clause's goal.
with_redo(Written, Redo, Body) :-
    (   Written = (A, B) -> Body = (A1, B1), with_redo(A, Redo, A1), with_redo(B, Redo, B1)
    ;   Written = (If -> Then) -> Body = (If -> Then1), with_redo(Then, Redo, Then1)
    ;   Written = (A ; B)
    ->  with_redo(A, Redo, A1), with_redo(B, Redo, B1),
        ( ( A = (_ -> _) ; A = (_ *-> _) ) -> Body = (A1 ; B1) ; Body = (A1 ; Redo, B1) )
    ;   Body = Written
    ).


% The pace is the greatest depth whose ports are shown, with two values below any depth.
pace(creep, 1000000000).
pace(skip(Depth), Depth).
pace(leap, 0).
pace(silent, -1).

set_pace(Name) :- pace(Name, Pace), !, '$set_pace'(Pace).

port(Port, Frame, Site) :-
    Frame = frame(_, _, Depth, Goal, _, _, _, _),
    ( '$pace'(Pace) -> true ; tracing -> pace(creep, Pace) ; pace(leap, Pace) ),
    (   ( Depth =< Pace ; Pace =:= 0, is_spied(Goal) ) -> set_pace(creep), stop(Port, Frame, Site)
    ;   Pace =:= 0, is_traced(Goal, Port) -> label(Port, Label), show(Label, Frame, Site), nl(user_output)
    ;   true
    ).

is_spied(_:Goal) :- functor(Goal, Name, Arity), spy_point(Name, Arity).
is_traced(_:Goal, Port) :- functor(Goal, Name, Arity), trace_point(Name, Arity, Port).

stop(Port, Frame, Site) :-
    label(Port, Label), show(Label, Frame, Site),
    (   '$has_keys', \+ unleashed(Port)
    ->  write(user_output, ' ? '),
        ( get_single_char(Code), Code >= 0 -> char_code(Key, Code) ; Key = a ),
        ( key(Keys, Command, _), sub_atom(Keys, _, 1, _, Key) -> true ; Command = help ),
        format(user_output, "~w~n", [Command]),
        obey(Command, Port, Frame, Site)
    ;   nl(user_output)
    ).

show(Label, frame(_, _, Depth, Module:Goal, _, _, _, _), Site) :-
    ( is_spied(Module:Goal) -> Mark = * ; Mark = ' ' ),
    ( Module == user -> Shown = Goal ; Shown = Module:Goal ),
    format(user_output, "~N ~w ~w: (~d) ", [Mark, Label, Depth]),
    write_term(user_output, Shown, [quoted(true), numbervars(true), max_depth(10), spacing(next_argument)]),
    ( '$site_place'(Site, File, Line, _) -> format(user_output, "   % ~w:~d", [File, Line]) ; true ).

key('c \r\n', creep, "go on to the next port (also Space or Enter)").
key(s, skip, "run this goal without showing its inside").
key(l, leap, "run until a spy point").
key(r, retry, "go back to this goal's Call; what was asserted or written stays").
key(g, goals, "list the goals that led here").
key(n, nodebug, "go on with the debugger off").
key(a, abort, "abandon the query").

obey(creep, _, _, _).
obey(skip, Port, Frame, _) :- ( memberchk(Port, [call, redo]) -> arg(3, Frame, Depth), set_pace(skip(Depth)) ; true ).
obey(retry, _, _, _) :- '$rethrow'('$retry').
obey(leap, _, _, _) :- set_pace(leap).
obey(nodebug, _, _, _) :- nodebug.
obey(abort, _, _, _) :- set_pace(silent), abort.
obey(goals, Port, Frame, Site) :- show_goals(Frame, Site, 20), stop(Port, Frame, Site).
obey(help, Port, Frame, Site) :-
    forall(( key(Keys, Command, Text), sub_atom(Keys, 0, 1, _, Key) ),
           format(user_output, "     ~w  ~w~t~17|~w~n", [Key, Command, Text])),
    stop(Port, Frame, Site).

% Each goal is shown with the site at which it calls the one before.
show_goals(Frame, Site, Most) :-
    (   Frame = frame(_, Caller, _, _, Kind, _, _, _), Most > 0
    ->  ( Kind == passing -> Fewer = Most ; show('  Goal', Frame, Site), nl(user_output), Fewer is Most - 1 ),
        interpreter:called_at(Frame, Called), show_goals(Caller, Called, Fewer)
    ;   true
    ).
