% Runs one test of library(plunit). An outcome is passed, left_choice, skipped, blocked(Reason) or failed(Why).
:- module(plunit_case, [run_case/6, prepared/4, running/1]).
:- use_module(library(plunit/report)).
:- meta_predicate prepared(+, +, 1, -).
:- dynamic running/1, broken_assertion/1.
:- multifile prolog:assertion_failed/2.

%!  running(?Title) is nondet.
%   This test is running.

% The test goes on, so that no catch/3 in it can hide the failure.
prolog:assertion_failed(Reason, Goal) :-
    \+ \+ running(_), ( broken_assertion(_) -> true ; assertz(broken_assertion(assertion(Reason, Goal))) ).

%!  run_case(+Name, +Body, +Options, +Defaults, -Title, -Outcome) is nondet.
%   Runs a test, once for each solution of its forall option.
run_case(Name, Module:Body, Options, Defaults, Title, Outcome) :-
    (   bad_options(Options, Why) -> title(Name, [], Title), Outcome = failed(Why)
    ;   % Before any variable has a value, the body still shows which side of a comparison was expected.
        Furthest = furthest(0, none), watched(Body, Furthest, 1, _, Watched),
        instance(Module, Options, Cases, Generated), title(Name, Cases, Title), append(Options, Defaults, Settings),
        (   Generated = raised(_, _) -> Outcome = failed(step(forall, Generated))
        ;   prepared(Module, Options, run_body(Title, Module:Watched, Furthest, Options, Settings), Outcome)
        )
    ).

instance(Module, Options, Cases, Generated) :-
    (   \+ memberchk(blocked(_), Options)
    ->  foldl(joined(forall), Options, true, Generator), term_variables(Generator, Cases),
        catch(( Module:Generator, Generated = true ), Ball, raised(Ball, Generated))
    ;   Cases = [], Generated = true
    ).

bad_options(Options, Why) :-
    (   member(Option, Options), \+ is_test_option(Option) -> Why = bad_option(Option)
    ;   select(First, Options, Others), expectation(First, A), member(Second, Others), expectation(Second, B),
        \+ ( A = true(_), B = true(_) )
    ->  Why = clash(First, Second)
    ).

is_test_option(Option) :-
    nonvar(Option),
    (   expectation(Option, _) -> true
    ;   memberchk(Option, [ nondet, blocked(_), fixme(_), condition(_), setup(_), cleanup(_), forall(_), timeout(_),
                            occurs_check(_), sto(_) ])
    ).

expectation(true, true(true)).
expectation(true(Check), true(Check)).
expectation(Check, true(Check)) :- comparison(Check, _, _, _).
expectation(fail, fail).
expectation(false, fail).
expectation(throws(Ball), throws(Ball)).
expectation(exception(Ball), throws(Ball)).
expectation(error(Formal), throws(error(Formal, _))).
expectation(error(Formal, Context), throws(error(Formal, Context))).
% The first argument of answers/2 is applied to both lists before they are compared.
expectation(all(Check), answers(=, Check)) :- compound(Check), functor(Check, _, 2).
expectation(set(Check), answers(sort, Check)) :- compound(Check), functor(Check, _, 2).

%!  prepared(+Module, +Options, :Work, -Outcome) is det.
%   Calls Work(Outcome) under the options that units and tests share: blocked, condition, setup and cleanup.
prepared(Module, Options, Work, Outcome) :-
    (   memberchk(blocked(Reason), Options) -> Outcome = blocked(Reason)
    ;   step(condition, Module, Options, Condition),
        (   Condition == true -> set_up(Module, Options, Work, Outcome)
        ;   Condition == false -> Outcome = skipped
        ;   Outcome = failed(step(condition, Condition))
        )
    ).

set_up(Module, Options, Work, Outcome) :-
    step(setup, Module, Options, Setup),
    (   Setup == true -> call_cleanup(once(call(Work, Outcome)), clean_up(Module, Options))
    ;   Outcome = failed(step(setup, Setup))
    ).

clean_up(Module, Options) :-
    step(cleanup, Module, Options, Cleanup),
    ( Cleanup == true -> true ; memberchk(cleanup(Goal), Options), report_cleanup(Goal, Cleanup) ).

% Runs the goals of all options with this Name.
step(Name, Module, Options, Ending) :-
    foldl(joined(Name), Options, true, Goal), attempt(Module:Goal, Ending).

joined(Name, Option, Before, Goal) :- ( Option =.. [Name, Own] -> Goal = (Before, Own) ; Goal = Before ).

% Ending is true, false or raised(Ball, Explanation).
attempt(Goal, Ending) :- ( catch(( Goal, Ending = true ), Ball, raised(Ball, Ending)) -> true ; Ending = false ).

raised(Ball, raised(Ball, Explanation)) :-
    ( Ball == '$aborted' -> throw(Ball) ; exception_to_string(Ball, Explanation) ).

run_body(Title, Module:Body, Furthest, Options, Settings, Outcome) :-
    '$update'(1, Furthest, 0), '$update'(2, Furthest, none), retractall(broken_assertion(_)),
    convlist(expectation, Options, Expectations),
    (   Expectations = [answers(Tidy, Check)]
    ->  arg(1, Check, Template), Goal = findall(Template, Module:Body, Answers),
        Expected = answers(Tidy, Check, Answers)
    ;   Goal = ( call_cleanup(Module:Body, Ended = true), ( Ended == true -> Choice = passed ; Choice = left_choice ) ),
        ( Expectations = [Expected], Expected \= true(_) -> true ; Expected = checks(Expectations) )
    ),
    setup_call_cleanup(asserta(running(Title), Reference), attempt(limited(Settings, Goal), Ending), erase(Reference)),
    (   retract(broken_assertion(Why)) -> Outcome = failed(Why)
    ;   fault(Expected, Ending, Module, Furthest, Why) -> Outcome = failed(Why)
    ;   Choice == left_choice, \+ memberchk(nondet, Options) -> Outcome = left_choice
    ;   Outcome = passed
    ).

limited(Settings, Goal) :-
    (   memberchk(timeout(Seconds), Settings), Seconds > 0 -> Timed = call_with_time_limit(Seconds, Goal)
    ;   Timed = Goal
    ),
    (   member(Setting, Settings), occurs_check_mode(Setting, Mode)
    ->  current_prolog_flag(occurs_check, Before),
        setup_call_cleanup(set_prolog_flag(occurs_check, Mode), once(Timed), set_prolog_flag(occurs_check, Before))
    ;   call(Timed)
    ).

occurs_check_mode(occurs_check(Mode), Mode).
occurs_check_mode(sto(finite_trees), true).
occurs_check_mode(sto(rational_trees), false).

% Why the Ending of a body is not what was expected.
fault(throws(Wanted), Ending, _, _, wrong_ending(Wanted, Ending)) :-
    !, \+ ( Ending = raised(Ball, _), subsumes_term(Wanted, Ball) ).
fault(_, raised(Ball, Explanation), _, _, raised(Ball, Explanation)) :- !.
fault(fail, true, _, _, succeeded).
fault(checks(_), false, _, furthest(_, Goal), no_answer(Goal)).
fault(checks(Checks), true, Module, _, Why) :- wrong_check(Checks, Module, Why).
fault(answers(Tidy, Check, Answers), true, Module, _, wrong_answers(Wanted, Got)) :-
    Check =.. [Test, _, Given],
    ( is_list(Given) -> call(Tidy, Given, Wanted) ; Wanted = Given ), call(Tidy, Answers, Got),
    \+ ( is_list(Wanted), attempt(maplist(Module:Test, Got, Wanted), Ending), Ending == true ).

wrong_check([true(Check)|Checks], Module, Why) :-
    (   subsumes_term((_, _), Check)
    ->  Check = (First, Second), wrong_check([true(First), true(Second)|Checks], Module, Why)
    ;   attempt(Module:Check, Ending),
        (   Ending == true -> wrong_check(Checks, Module, Why)
        ;   comparison(Check, Test, Got, Wanted) -> Why = wrong_answer(Test, Wanted, Got)
        ;   Ending == false -> Why = false_check(Check)
        ;   Why = Ending
        )
    ).

% The body, with its goals numbered so that the furthest one to fail can be shown. Those that may hold a cut stay.
watched(Body, Furthest, Number, Next, Watched) :-
    (   subsumes_term((_, _), Body)
    ->  Body = (A, B), Watched = (WatchedA, WatchedB),
        watched(A, Furthest, Number, Middle, WatchedA), watched(B, Furthest, Middle, Next, WatchedB)
    ;   Next is Number + 1,
        (   may_cut(Body) -> Watched = Body
        ;   description(Body, Description),
            Watched = ( Body *-> true ; plunit_case:note_failure(Furthest, Number, Description) )
        )
    ).

may_cut(Goal) :-
    nonvar(Goal),
    (   Goal == ! -> true
    ;   Goal =.. [Name, A, B], memberchk(Name, [',', ;, ->, *->, :]), ( may_cut(A) -> true ; may_cut(B) )
    ).

description(Goal, Description) :-
    (   comparison(Goal, Test, Got, Wanted), var(Got), nonvar(Wanted) -> Description = wrong_answer(Test, Wanted, Got)
    ;   comparison(Goal, Test, Wanted, Got), var(Got), nonvar(Wanted) -> Description = wrong_answer(Test, Wanted, Got)
    ;   Description = goal(Goal)
    ).

note_failure(Furthest, Number, Description) :-
    arg(1, Furthest, Reached), Number > Reached,
    '$update'(1, Furthest, Number), '$update'(2, Furthest, Description), fail.
