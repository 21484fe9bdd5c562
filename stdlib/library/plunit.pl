% Unit tests. A unit is a module inside its file, and its tests are that module's clauses of test/1 and test/2.
:- module(plunit,
          [ begin_tests/1, begin_tests/2, end_tests/1, run_tests/0, run_tests/1, run_tests/2, set_test_options/1,
            load_test_files/1, current_test/5, current_test_unit/2, running_tests/0, test_report/1
          ]).
:- use_module(library(plunit/case)).
:- use_module(library(plunit/report)).
% unit(Name, Module, Place, Options), where a Place is File-Line with the number of the file.
:- dynamic unit/4, setting/1, fixme/3.

%!  begin_tests(+Unit) is det.
%!  begin_tests(+Unit, +Options) is det.
%!  end_tests(+Unit) is det.
%   These directives stand around a unit's clauses of test(Name) and test(Name, Options). Its other predicates are
%   its own, and it sees those of its file. The options of a unit are blocked(Reason), condition(Goal), setup(Goal),
%   cleanup(Goal), and timeout(Seconds), occurs_check(Mode) and sto(Kind) for each of its tests.
begin_tests(Unit) :- begin_tests(Unit, []).
begin_tests(Unit, Options) :-
    must_be(atom, Unit), must_be(list, Options),
    (   '$loading_place'(File-Line), unit_module(Unit, File, Module), '$enter_module'(Module)
    ->  discontiguous([Module:test/1, Module:test/2]), retractall(unit(_, Module, _, _)),
        ( setting(load(never)) -> true ; assertz(unit(Unit, Module, File-Line, Options)) )
    ;   throw(error(permission_error(begin, unit_test, Unit), context(_, 'it is open already, or no file is loading')))
    ).

end_tests(Unit) :-
    (   prolog_load_context(module, Module), unit(Open, Module, _, _)
    ->  '$leave_module',
        (   Open == Unit -> true
        ;   print_message(error, format("end_tests(~q) ends the unit ~q", [Unit, Open]))
        )
    ;   '$leave_module' -> true
    ;   print_message(error, format("end_tests(~q) has no begin_tests/1 before it", [Unit]))
    ).

% Two files may each have a unit of one name, and neither replaces the other.
unit_module(Unit, File, Module) :-
    atom_concat(plunit_, Unit, Usual),
    ( unit(_, Usual, Other-_, _), Other \== File -> atomic_list_concat([Usual, File], '_', Module) ; Module = Usual ).

%!  load_test_files(+Options) is det.
%   Loads the file Name.plt beside each loaded file Name.pl, into that file's module. Options go to load_files/2.
load_test_files(Options) :-
    forall(( source_file(Source), file_name_extension(Base, _, Source), file_name_extension(Base, plt, Tests),
             exists_file(Tests), \+ source_file(Tests) ),
           ( ( module_property(Module, file(Source)) -> true ; Module = user ), load_files(Module:Tests, Options) )).

%!  set_test_options(+Options) is det.
%   Sets silent(true), to print only what goes wrong; load(never), to leave out the units loaded from now on; or
%   timeout(Seconds) and occurs_check(Mode) for the tests that do not give their own.
set_test_options(Options) :-
    check_settings(Options),
    forall(( member(Option, Options), same_functor(Option, Old) ),
           ( retractall(setting(Old)), assertz(setting(Option)) )).

check_settings(Options) :- must_be(list, Options), maplist(check_setting, Options).

check_setting(Option) :-
    (   \+ ground(Option) -> instantiation_error(Option)
    ;   working_setting(Option) -> true
    ;   idle_setting(Option) -> print_message(warning, format("the test option ~q has no effect", [Option]))
    ;   domain_error(global_test_option, Option)
    ).

working_setting(silent(Bool)) :- is_of_type(boolean, Bool).
working_setting(load(When)) :- memberchk(When, [always, normal, never]).
working_setting(timeout(Seconds)) :- number(Seconds).
working_setting(occurs_check(Mode)) :- memberchk(Mode, [false, true, error]).
% These ask for what is so anyway.
working_setting(Option) :-
    memberchk(Option, [ run(manual), sto(false), cleanup(false), concurrent(false), jobs(1), format(log),
                        output(always), show_blocked(true) ]).

idle_setting(Option) :-
    functor(Option, Name, 1), memberchk(Name, [run, sto, cleanup, concurrent, jobs, format, output, show_blocked]).

%!  current_test_unit(?Unit, ?Options) is nondet.
%!  current_test(?Unit, ?Name, ?Line, ?Body, ?Options) is nondet.
%   There is such a unit, or such a test.
current_test_unit(Unit, Options) :- unit(Unit, _, _, Options).
current_test(Unit, Name, Line, Module:Body, Options) :-
    unit(Unit, Module, _, _), tests(Module, Tests), member(test(_-Line, Name, Options, Body), Tests).

% In the order of the text.
tests(Module, Tests) :-
    findall(test(Place, Name, Options, Body), test_clause(Module, Place, Name, Options, Body), Found),
    sort(1, @=<, Found, Tests).

test_clause(Module, Place, Name, Options, Body) :-
    ( Head = test(Name), Given = [] ; Head = test(Name, Given) ),
    \+ predicate_property(Module:Head, imported_from(_)),
    clause(Module:Head, Body, Reference), '$clause_place'(Reference, Place),
    ( is_list(Given) -> Options = Given ; Options = [Given] ).

%!  run_tests is semidet.
%!  run_tests(+Spec) is semidet.
%!  run_tests(+Spec, +Options) is semidet.
%   Runs all tests, or those of Spec: all, Unit, Unit:Name, Unit:Names or a list of these. Reports each failure at its
%   line, and fails if there was one. Options are as for set_test_options/1.
run_tests :- run_tests(all).
run_tests(Spec) :- run_tests(Spec, []).
run_tests(Spec, Options) :-
    check_settings(Options), findall(Setting, setting(Setting), Standing), append(Options, Standing, Settings),
    findall(Choice, chosen(Spec, Choice), Choices), retractall(fixme(_, _, _)),
    findall(Result, ( member(Choice, Choices), run_unit(Choice, Settings, Results), member(Result, Results) ), All),
    ( memberchk(failed, All) -> summarise(All), fail ; option(silent(true), Settings) -> true ; summarise(All) ).

chosen(Spec, Choice) :-
    (   var(Spec) -> instantiation_error(Spec)
    ;   is_list(Spec) -> member(One, Spec), chosen(One, Choice)
    ;   Spec == all, \+ unit(all, _, _, _) -> unit_tests(_, _, Choice)
    ;   ( Spec = Unit:Names -> true ; Unit = Spec ),
        ( \+ \+ unit(Unit, _, _, _) -> true ; existence_error(unit_test, Unit) ),
        forall(( listed(Name, Names), \+ current_test(Unit, Name, _, _, _) ),
               print_message(warning, format("there is no test ~q", [Unit:Name]))),
        unit_tests(Unit, Names, Choice)
    ).

listed(Name, Names) :- ( is_list(Names) -> member(Name, Names) ; Name = Names ).

unit_tests(Unit, Names, unit(Unit, Module, Place, Options)-Tests) :-
    unit(Unit, Module, Place, Options), tests(Module, All), include(is_named(Names), All, Tests), Tests \== [].

is_named(Names, test(_, Name, _, _)) :- \+ \+ listed(Name, Names).

% Results has passed, failed, blocked, skipped or fixme for each run of a test.
run_unit(unit(Unit, Module, Place, Options)-Tests, Settings, Results) :-
    append(Options, Settings, Defaults),
    (   member(Option, Options), \+ is_unit_option(Option) -> Outcome = failed(bad_option(Option))
    ;   prepared(Module, Options, run_each(Tests, Unit, Module, Defaults), Outcome)
    ),
    (   Outcome = ran(Results) -> true
    ;   format(string(Title), "unit ~q", [Unit]), report(Outcome, Title, Place, Settings, Result),
        findall(Result, member(_, Tests), Results)
    ).

is_unit_option(Option) :-
    compound(Option), functor(Option, Name, 1),
    memberchk(Name, [blocked, condition, setup, cleanup, timeout, occurs_check, sto, concurrent]).

run_each(Tests, Unit, Module, Defaults, ran(Results)) :-
    findall(Result, ( member(Test, Tests), run_test(Test, Unit, Module, Defaults, Result) ), Results).

run_test(test(Place, Name, Options, Body), Unit, Module, Defaults, Result) :-
    run_case(Unit:Name, Module:Body, Options, Defaults, Title, Found),
    (   member(Option, Options), subsumes_term(fixme(_), Option), state(Found, State)
    ->  Option = fixme(Reason), Outcome = fixme(Reason, State), assertz(fixme(Title, Reason, State))
    ;   Outcome = Found
    ),
    report(Outcome, Title, Place, Defaults, Result).

state(passed, passes).
state(left_choice, passes).
state(failed(_), fails).

summarise(Results) :-
    findall(Part,
            ( member(Result, [passed, failed, blocked, skipped, fixme]),
              aggregate_all(count, member(Result, Results), N), N > 0, format(string(Part), "~d ~w", [N, Result]) ),
            Parts),
    atomic_list_concat(Parts, ', ', Counts),
    ( Results == [] -> inform("no tests to run", []) ; inform("tests: ~w", [Counts]) ).

inform(Format, Arguments) :- print_message(informational, format(Format, Arguments)).

%!  running_tests is det.
%   Prints which test is running.
running_tests :- forall(running(Title), inform("running ~w", [Title])).

%!  test_report(+Kind) is det.
%   With the Kind fixme, prints how each test that is marked so fared in the last run.
test_report(Kind) :-
    must_be(oneof([fixme]), Kind), forall(fixme(Title, Reason, State), inform("~w ~w: ~w", [Title, State, Reason])).
