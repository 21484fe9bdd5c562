:- module(debugger,
          [ trace/0, notrace/0, debug/0, nodebug/0, debugging/0, spy/1, nospy/1, nospyall/0, leash/1, '$watch'/1
          ]).
:- meta_predicate spy(:), nospy(:).
:- dynamic spy_point/2, unleashed/1.

%!  trace is det.
%   Shows each call from here on, at its ports Call, Exit, Redo, Fail and Exception. At a terminal it waits at each
%   for a key; h lists the keys.
trace :- switch(true, true), set_pace(creep).

%!  notrace is det.
%   Ends tracing. Spy points still stop the program.
notrace :- ( spy_point(_, _) -> debug ; nodebug ).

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
    forall(named(Predicates, Name, Arity), add_spy_points(Module, Name, Arity)),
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

add_spy_points(Module, Name, Arity) :-
    must_be(atom, Name),
    (   setof(Arity, is_defined(Module, Name, Arity), Arities)
    ->  forall(member(Arity, Arities),
               ( retractall(spy_point(Name, Arity)), assertz(spy_point(Name, Arity)),
                 say("Spy point on ~q.", [Name/Arity]) ))
    ;   ( var(Arity) -> Wanted = Name ; Wanted = Name/Arity ),
        print_message(warning, format("there is no predicate ~q to spy on", [Wanted]))
    ).

is_defined(_, Name, Arity) :- current_predicate(_:Name/Arity).
is_defined(Module, Name, Arity) :-
    ( var(Arity) -> between(0, 12, Arity) ; true ),
    functor(Head, Name, Arity), predicate_property(Module:Head, defined).

%!  leash(+Ports) is det.
%   Says at which ports tracing waits for a key: a port, all, none, or a list of them. +Ports adds and -Ports removes,
%   so after leash(-all) a trace runs to its end.
leash(Ports) :-
    must_be(nonvar, Ports),
    (   Ports = +Added -> ports(Added, List), forall(member(Port, List), retractall(unleashed(Port)))
    ;   Ports = -Removed -> ports(Removed, List), leash(+List), forall(member(Port, List), assertz(unleashed(Port)))
    ;   is_list(Ports), Ports = [First|_], compound(First) -> maplist(leash, Ports)
    ;   ports(Ports, List), leash(-all), leash(+List)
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


%!  '$watch'(+Goal) is nondet.
%   The machine sends each of the program's calls here while the debugger is on.
%
%   A call is a frame(Depth, Goal, Caller), and its Caller is top, hidden, or in(Frame, Place of the running clause).
'$watch'(Goal) :-
    caller(Caller),
    (   Caller == hidden -> '$unwatched'(Goal)
    ;   is_command(Goal) -> set_caller(hidden), '$unwatched'(Goal), set_caller(Caller)
    ;   ( Caller = in(frame(Outer, _, _), _) -> Depth is Outer + 1 ; Depth = 1 ),
        pass_ports(frame(Depth, Goal, Caller))
    ).

caller(Caller) :- ( nb_current('$debugger_caller', Known), Known \== [] -> Caller = Known ; Caller = top ).

set_caller(Caller) :- b_setval('$debugger_caller', Caller).

% Typed at the prompt to steer the debugger or to load the program, and no part of what is being debugged.
is_command(Module:Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [ trace, notrace, tracing, debug, nodebug, debugging, spy, nospy, nospyall, leash, halt, '[|]',
                      consult, make, listing, help, apropos, profile
                    ]),
    \+ '$matching_clauses'(Module:Goal, _).

pass_ports(Frame) :-
    Frame = frame(_, _, Caller),
    place(Caller, Called),
    port(call, Frame, Called),
    (   call_cleanup(catch(prove(Frame, Kind), Ball, raised(Ball, Frame, Called)), Finished = true),
        caller(Inside), place(Inside, Proved), set_caller(Caller),
        port(exit, Frame, Proved),
        (   Finished == true -> !
        ;   Kind == opaque -> ( true ; port(redo, Frame, Called), fail )
        ;   true
        )
    ;   port(fail, Frame, Called), fail
    ).

place(Caller, Place) :- ( Caller = in(_, Known) -> Place = Known ; Place = "" ).

raised(Ball, Frame, Place) :- port(exception, Frame, Place), throw(Ball).

prove(Frame, Kind) :-
    Frame = frame(_, Goal, Caller),
    (   '$matching_clauses'(Goal, Arguments-Clauses)
    ->  Kind = interpreted, '$then_body'(choose(Clauses, Arguments, Frame, Body), Body)
    ;   Kind = opaque, place(Caller, Place), set_caller(in(Frame, Place)), '$unwatched'(Goal)
    ).

choose([Clause|Clauses], Arguments, Frame, Body) :-
    (   Clauses = [clause(_, _, Next)|_]
    ->  ( enter(Clause, Arguments, Frame, Body) ; port(redo, Frame, Next), choose(Clauses, Arguments, Frame, Body) )
    ;   enter(Clause, Arguments, Frame, Body)
    ).

enter(clause(Arguments, Module:Written, Place), Arguments, Frame, Module:Body) :-
    set_caller(in(Frame, Place)),
    context_module(Here),
    with_redo(Written, Here:port(redo, Frame, Place), Body).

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

port(Port, Frame, Place) :-
    Frame = frame(Depth, Goal, _),
    ( '$pace'(Pace) -> true ; tracing -> pace(creep, Pace) ; pace(leap, Pace) ),
    (   ( Depth =< Pace ; Pace =:= 0, is_spied(Goal) ) -> set_pace(creep), stop(Port, Frame, Place)
    ;   true
    ).

is_spied(_:Goal) :- functor(Goal, Name, Arity), spy_point(Name, Arity).

stop(Port, Frame, Place) :-
    label(Port, Label), show(Label, Frame, Place),
    (   '$has_keys', \+ unleashed(Port)
    ->  write(user_output, ' ? '),
        ( get_single_char(Code), Code >= 0 -> char_code(Key, Code) ; Key = a ),
        ( key(Keys, Command, _), sub_atom(Keys, _, 1, _, Key) -> true ; Command = help ),
        format(user_output, "~w~n", [Command]),
        obey(Command, Port, Frame, Place)
    ;   nl(user_output)
    ).

show(Label, frame(Depth, Module:Goal, _), Place) :-
    ( is_spied(Module:Goal) -> Mark = * ; Mark = ' ' ),
    ( Module == user -> Shown = Goal ; Shown = Module:Goal ),
    format(user_output, "~N ~w ~w: (~d) ", [Mark, Label, Depth]),
    write_term(user_output, Shown, [quoted(true), numbervars(true), max_depth(10), spacing(next_argument)]),
    ( Place == "" -> true ; format(user_output, "   % ~w", [Place]) ).

key('c \r\n', creep, "go on to the next port (also Space or Enter)").
key(s, skip, "run this goal without showing its inside").
key(l, leap, "run until a spy point").
key(g, goals, "list the goals that led here").
key(n, nodebug, "go on with the debugger off").
key(a, abort, "abandon the query").

obey(creep, _, _, _).
obey(skip, Port, frame(Depth, _, _), _) :- ( memberchk(Port, [call, redo]) -> set_pace(skip(Depth)) ; true ).
obey(leap, _, _, _) :- set_pace(leap).
obey(nodebug, _, _, _) :- nodebug.
obey(abort, _, _, _) :- set_pace(silent), abort.
obey(goals, Port, Frame, Place) :- show_goals(in(Frame, Place), 20), stop(Port, Frame, Place).
obey(help, Port, Frame, Place) :-
    forall(( key(Keys, Command, Text), sub_atom(Keys, 0, 1, _, Key) ),
           format(user_output, "     ~w  ~w~t~17|~w~n", [Key, Command, Text])),
    stop(Port, Frame, Place).

show_goals(Caller, Most) :-
    (   Caller = in(Frame, Place), Most > 0
    ->  show('  Goal', Frame, Place), nl(user_output),
        Frame = frame(_, _, Outer), Fewer is Most - 1, show_goals(Outer, Fewer)
    ;   true
    ).
