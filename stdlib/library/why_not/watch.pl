% Runs the goal of why_not/1, and notes what each of its goals and clauses does.
%
%   run(Steps, Next check, Progress, Table, Recursion, Deepest, Answered, Id of the last built-in, Tabled calls opened)
%       Progress counts the answers in the proof under way, and Answered has those of the program's predicates
%   call(Goal's record, Dead end, Its progress, Has answered, Clause's site)   a running call, and its furthest failure
%   goal(About, Calls, Answers, Dead ends, Samples, Distance of the nearest sample)
%   predicate(Sites of the clauses not yet entered, Comparisons that it may still make)
%   head(Callee, Site, Arguments, Distance, Nearest call, Id of that goal), whose Distance is entered once it has been
%   overlap(Callee, Site, Call)   the first call of a predicate that gave an answer and then entered a later rule
%   unbound(Callee, Site, Call)   its first call, if the first argument had no value
%   caught(Id, Text)              the first error that this goal, a catch/3, took
%   unvalued(Steps, Site, Name/Arity, Position)   the clause that last had a variable which arithmetic then needed
%   lead(Site, Earlier site, Answer)   what an earlier goal of its clause gave before a call that repeats itself
:- module(why_not_watch, [watch_goal/3, heads/2, dead_end/3]).
:- use_module(library(interpreter), []).
:- use_module(library(why_not/nearness)).
:- use_module(library(why_not/proof)).
:- use_module(library(why_not/records)).
:- use_module(library(why_not/recursion)).

% A step is a call or an answer, so this allows for a few million inferences.
most_steps(10_000_000).
% Each running call takes most of a kilobyte.
most_depth(1_100_000).
% For a built-in that is slow or has no end, and makes no steps.
most_seconds(25).
first_check(1024).
most_steps_between_checks(524_288).
% A predicate with more clauses is data, of which a run leaves most unentered.
most_followed(500).
% Past these, a predicate makes one comparison of a head and a call for each of its calls.
free_comparisons(20_000).
% A goal keeps its first dead ends, then one at each power of two, and in the last place the nearest.
first_samples(32).
sample_places(64).
% So many tabled calls that failed are run again, clause by clause.
most_opened(1000).
% A check may be late by one part in so many.
check_slack(16).

%!  watch_goal(+Goal, -Outcome, -Run) is det.
%   Outcome is as for call_with_budget/3, or stopped(Id of the last built-in).
%   Run is ran(Records, Furthest dead end, Steps, Recursion).
watch_goal(Goal, Outcome, ran(Records, Furthest, Steps, Recursion)) :-
    new_table(Table), first_check(Check), most_seconds(Seconds),
    Run = run(0, Check, 0, Table, none, 0, [], 0, 0),
    Root = call(goal(about(0, 0, query, 0, passing, 0, query, 1), 0, 0, 0, [], 0), none, -1, false, _),
    Watched = interpreter:interpret(Goal, watcher(why_not_watch:watch(Run, Root))),
    current_output(Output), open_null_stream(Null),
    setup_call_cleanup(set_output(Null), call_with_budget(Watched, [time(Seconds)], Ended),
                       ( set_output(Output), close(Null, [force(true)]) )),
    Run = run(Steps, LastCheck, _, _, Recursion, _, _, Last, _), arg(2, Root, Furthest), records(Table, Records),
    (   ( LastCheck == 0 ; Ended = exceeded(_, _) ; Ended = exception(error(resource_error(memory), _)) )
    ->  Outcome = stopped(Last)
    ;   Outcome = Ended
    ).

watch(Run, Outer, Frame, why_not_watch:watch(Run, Call)) :-
    Frame = frame(Site, _, _, Goal, Kind, _, _, _),
    step(Run, Frame),
    goal_record(Site, Goal, Kind, Run, Outer, Record), increment(2, Record, _),
    Call = call(Record, none, -1, false, _), arg(1, Run, Start),
    (   prove(Kind, Run, Call, Frame)
    *-> increment(1, Run, _), increment(3, Record, _), '$update'(4, Call, true),
        arg(3, Run, Progress), Further is Progress + 1, setarg(3, Run, Further),
        ( Kind == own, is_remembered(Progress) -> remember_answer(Run, Start, Call, Goal) ; true )
    ;   ( Kind == tabled -> open_table(Run, Call, Goal) ; true ),
        failed(Run, Call, Goal, Outer), fail
    ).

prove(Kind, Run, Call, Frame) :-
    Frame = frame(_, _, _, Goal, _, Opened, _, _), arg(1, Call, Record),
    (   Kind == own -> compare_heads(Run, Record, Goal), interpreter:prove(Frame, why_not_watch:enter(Run, Call))
    ;   Opened = Module:catch(Tried, Ball, Recovery)
    ->  '$unwatched'(Module:catch(Tried, Ball, ( why_not_watch:note_caught(Run, Record, Ball), Recovery )))
    ;   Record = goal(about(Id, _, _, _, _, _, _, _), _, _, _, _, _), '$update'(8, Run, Id),
        ( lacks_value(Goal, Variable) -> note_unvalued(Run, Variable) ; true ),
        interpreter:prove(Frame, any_clause)
    ).

remember_answer(Run, Start, call(Record, _, _, _, Site), _:Goal) :-
    arg(7, Run, Answered), setarg(7, Run, [answer(Start, Record, Site, Goal)|Answered]).

note_unvalued(run(Steps, _, Progress, Table, _, _, Answered, _, _), Variable) :-
    (   is_remembered(Progress), last_holder(Answered, Variable, Site, Predicate, Position)
    ->  put_record(Table, 0, unvalued, unvalued(Steps, Site, Predicate, Position))
    ;   true
    ).

note_caught(Run, Record, Ball) :-
    arg(4, Run, Table), field(id, Record, Id),
    (   subsumes_term(error(_, _), Ball), \+ found(Table, Id, caught(Id), _)
    ->  exception_to_string(Ball, Whole), split_string(Whole, "\n", "", [Text|_]),
        add_record(Table, Id, caught(Id), caught(Id, Text))
    ;   true
    ).

% The tables that a failed call used are complete, so one pass through its clauses shows where they fail.
open_table(Run, Call, Goal) :-
    arg(4, Run, Table), arg(1, Call, Record), field(callee, Record, Callee), most_opened(Most),
    (   \+ is_negation(Callee), arg(9, Run, Opened), Opened < Most,
        copy_term_nat(Goal, Key), numbervars(Key, 0, _), term_hash(Key, Hash), \+ found(Table, Hash, opened(Key), _)
    ->  add_record(Table, Hash, opened(Key), opened), increment(9, Run, _),
        ignore(\+ interpreter:prove_by_clauses(Goal, why_not_watch:enter(Run, Call)))
    ;   true
    ).

% A check that is due waits a while for a deep call, which shows the most.
step(Run, Frame) :-
    Run = run(Before, Check, _, _, _, Deepest, _, _, _), Steps is Before + 1, '$update'(1, Run, Steps),
    arg(3, Frame, Depth), ( Depth > Deepest -> '$update'(6, Run, Depth) ; true ),
    (   Steps < Check -> true
    ;   Depth * 2 < Deepest, check_slack(Slack), Steps < Check + Check // Slack -> true
    ;   check(Run, Frame)
    ).

% Once it has stopped, every step throws again, in case the program catches everything.
check(Run, Frame) :-
    Run = run(Steps, Check, _, Table, Known, _, _, _, _),
    (   Check == 0 -> throw('$why_not_stopped') ; true ),
    recursion(Frame, Found), telling_recursion(Known, Found, Recursion), '$update'(5, Run, Recursion),
    note_lead(Run, Found),
    most_steps(MostSteps), most_depth(MostDepth), arg(3, Frame, Depth),
    (   ( Steps >= MostSteps ; Depth >= MostDepth ; is_endless(Recursion, Table) )
    ->  '$update'(2, Run, 0), throw('$why_not_stopped')
    ;   most_steps_between_checks(Most), Next is Steps + min(Steps, Most), '$update'(2, Run, Next)
    ).

note_lead(run(_, _, Progress, Table, _, _, Answered, _, _), Recursion) :-
    (   Recursion = recursion(_, Site, _, _, repeats(_)), is_remembered(Progress),
        last_lead(Answered, Site, Earlier, Goal)
    ->  put_record(Table, 0, lead, lead(Site, Earlier, Goal))
    ;   true
    ).

goal_record(Site, Goal, Kind, Run, Outer, Record) :-
    (   integer(Site) -> Place = Site, Key = Site
    ;   arg(1, Outer, Parent), field(site, Parent, Place),
        Goal = _:Plain, functor(Plain, Name, Arity), Key = inside(Place, Name, Arity)
    ),
    arg(4, Run, Table),
    (   found(Table, Place, Key, Known) -> Record = Known
    ;   arg(1, Outer, Parent), arg(1, Run, Id), new_goal(Id, Place, Goal, Kind, Parent, Table, New),
        add_record(Table, Place, Key, New), found(Table, Place, Key, Record)
    ).

new_goal(Id, Site, Caller:Goal, Kind, Parent, Table, goal(About, 0, 0, 0, [], inf)) :-
    functor(Goal, Name, Arity),
    ( predicate_property(Caller:Goal, imported_from(Module)) -> true ; Module = Caller ),
    Callee = Module:Name/Arity, term_hash(Callee, Hash),
    (   Kind == own, \+ found(Table, Hash, Callee, _)
    ->  add_predicate(Table, Hash, Callee), note_unbound(Table, Hash, unbound(Callee, Site, Goal))
    ;   true
    ),
    field(id, Parent, ParentId), field(callee, Parent, Owner), field(sign, Parent, Outer),
    ( is_negation(Owner) -> Sign is -Outer ; Sign = Outer ),
    About = about(Id, Site, Callee, Hash, Kind, ParentId, Owner, Sign).

note_unbound(Table, Hash, Record) :-
    Record = unbound(Callee, _, Goal),
    ( compound(Goal), arg(1, Goal, First), var(First) -> add_record(Table, Hash, unbound(Callee), Record) ; true ).

add_predicate(Table, Hash, Callee) :-
    findall(Site, ( followed_head(Callee, Site, Arguments),
                    add_record(Table, Site, Site, head(Callee, Site, Arguments, inf, none, 0)) ),
            Sites),
    free_comparisons(Free), add_record(Table, Hash, Callee, predicate(Sites, Free)).

% Asserted clauses are left out, since they come and go, and so are rules with =>, whose heads match every call.
followed_head(Module:Name/Arity, Site, Arguments) :-
    functor(Goal, Name, Arity), most_followed(Most),
    predicate_property(Module:Goal, number_of_clauses(Count)), Count =< Most,
    \+ predicate_property(Module:Goal, ssu), heads(Module:Name/Arity, Heads), member(Site-Arguments, Heads),
    ( predicate_property(Module:Goal, dynamic) -> '$site_place'(Site, _, _, _) ; true ).

%!  heads(+Callee, -Heads) is det.
%   Heads has Site-Arguments for each clause.
heads(Module:Name/Arity, Heads) :-
    functor(Goal, Name, Arity), '$matching_clauses'(Module:Goal, _-Clauses), maplist(head, Clauses, Heads).

head(clause(Arguments, Body, Site), Site-Arguments) :- take_terminals(Body, Arguments).

% The terminals with which a grammar rule starts are as good as its head.
take_terminals(_:Body, Arguments) :-
    (   ( Body = (First, _) -> true ; First = Body ),
        First = interpreter:goal(_, _:(Input = Terminals), _), var(Input), nonvar(Terminals), Terminals = [_|_],
        append(_, [Before, _], Arguments), Before == Input
    ->  Input = Terminals
    ;   true
    ).

enter(Run, Call, [First|Rest], Arguments, Body) :-
    '$member'(Rest, First, clause(Head, Body, Site)), take_terminals(Body, Head), Head = Arguments,
    arg(4, Run, Table), Call = call(Record, _, _, HasAnswered, Site),
    ( HasAnswered == true, Body \= _:true -> note_overlap(Table, Record, Site, Arguments) ; true ),
    (   found(Table, Site, Site, Clause), arg(4, Clause, Distance), Distance \== entered
    ->  '$update'(4, Clause, entered), predicate_record(Table, Record, Predicate),
        arg(1, Predicate, Sites), delete(Sites, Site, Fewer), '$update'(1, Predicate, Fewer)
    ;   true
    ).

note_overlap(Table, goal(about(_, _, Callee, Hash, _, _, _, _), _, _, _, _, _), Site, Arguments) :-
    (   found(Table, Hash, overlap(Callee), _) -> true
    ;   Callee = _:Name/_, Call =.. [Name|Arguments],
        add_record(Table, Hash, overlap(Callee), overlap(Callee, Site, Call))
    ).

predicate_record(Table, goal(about(_, _, Callee, Hash, _, _, _, _), _, _, _, _, _), Predicate) :-
    found(Table, Hash, Callee, Predicate).

% Each clause that has not yet been entered keeps the call that came nearest.
compare_heads(Run, Record, _:Goal) :-
    arg(4, Run, Table),
    (   predicate_record(Table, Record, Predicate), Predicate = predicate([Site|Sites], _)
    ->  increment(2, Predicate, Allowed),
        (   Allowed > 0
        ->  Goal =.. [_|Arguments], compare_each([Site|Sites], Table, Record, Arguments, Allowed, Left),
            '$update'(2, Predicate, Left)
        ;   true
        )
    ;   true
    ).

compare_each([], _, _, _, Left, Left).
compare_each([Site|Sites], Table, Record, Arguments, Allowed, Left) :-
    found(Table, Site, Site, Clause), Clause = head(_, _, Head, Least, _, _),
    (   differences(Head, Arguments, Least, _, Distance),
        '$update'(4, Clause, Distance), '$update'(5, Clause, Arguments),
        field(id, Record, Id), '$update'(6, Clause, Id),
        fail
    ;   Fewer is Allowed - 1, compare_each(Sites, Table, Record, Arguments, Fewer, Left)
    ).

% A call without an answer passes on to its caller the dead end that came furthest, or is one itself.
failed(Run, call(Record, Inner, InnerProgress, _, _), _:Goal, Outer) :-
    (   Inner \== none, \+ fails_by_itself(Goal) -> DeadEnd = Inner, Progress = InnerProgress
    ;   arg(3, Run, Progress), note_dead_end(Record, Goal, DeadEnd)
    ),
    arg(3, Outer, Furthest),
    ( Progress >= Furthest -> '$update'(2, Outer, DeadEnd), '$update'(3, Outer, Progress) ; true ).

% The failure of a goal inside these is no cause of theirs.
fails_by_itself(\+ _).
fails_by_itself(not(_)).
fails_by_itself(findall(_, _, _)).
fails_by_itself(aggregate_all(count, _, _)).
fails_by_itself(include(_, _, _)).
fails_by_itself(exclude(_, _, _)).
fails_by_itself(partition(_, _, _, _)).

note_dead_end(Record, Goal, DeadEnd) :-
    increment(4, Record, Count), first_samples(First), sample_places(Places),
    ( Count == 1 -> functor(Samples, samples, Places), '$update'(5, Record, Samples) ; true ),
    (   Count =< First -> Place = Count, keep_sample(Record, Place, Goal)
    ;   Place is First + msb(Count // First), ( Count /\ (Count - 1) =:= 0 -> keep_sample(Record, Place, Goal) ; true )
    ),
    Record = goal(about(Id, _, _, _, _, _, _, _), _, Answers, _, _, Least),
    (   Answers == 0, sides(Goal, Left, Right), differences([Left], [Right], Least, _, Distance),
        '$update'(6, Record, Distance), keep_sample(Record, Places, Goal), fail
    ;   DeadEnd is Id * Places + Place
    ).

sides(Left = Right, Left, Right).
sides(Left == Right, Left, Right).

keep_sample(Record, Place, Goal) :- arg(5, Record, Samples), '$update'(Place, Samples, sample(Goal)).

%!  dead_end(+DeadEnd, +Record, -Goal) is semidet.
%   The dead end is one of this record's, and Goal is that call or one like it.
dead_end(DeadEnd, Record, Goal) :-
    integer(DeadEnd), sample_places(Places), field(id, Record, Id), Id =:= DeadEnd // Places,
    Place is DeadEnd mod Places, field(samples, Record, Samples), arg(Place, Samples, sample(Goal)).
