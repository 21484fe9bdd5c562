% What library(plunit) says of each outcome.
:- module(plunit_report, [report/5, report_cleanup/2, title/3, comparison/4]).

%!  comparison(@Goal, -Test, -Left, -Right) is semidet.
%   Goal tests whether two things are the same.
comparison(Goal, Test, Left, Right) :-
    compound(Goal), compound_name_arguments(Goal, Test, [Left, Right]), memberchk(Test, [==, =, =:=, =@=]).

%!  title(+Name, +Cases, -Title) is det.
%   Title names a test, with the values that its forall option has given.
title(Name, Cases, Title) :-
    (   Cases == [] -> line("test ~W"-[Name], Title)
    ;   line("test ~W for ~W"-[Name, Cases], Title)
    ).

%!  report(+Outcome, +Title, +Place, +Settings, -Result) is det.
%   Prints what there is to say. Result is how the Outcome is counted.
report(passed, _, _, _, passed).
report(skipped, _, _, _, skipped).
report(left_choice, Title, Place, _, passed) :-
    print_at(Place, warning, Title, "left a choice point"-[],
             ["hint: if that is meant, give it the option `nondet`"-[]]).
report(blocked(Reason), Title, _, Settings, blocked) :- remark(Settings, "~w is blocked: ~w", [Title, Reason]).
report(fixme(Reason, State), Title, _, Settings, fixme) :-
    ( State == passes -> remark(Settings, "~w passes, and is still marked fixme: ~w", [Title, Reason]) ; true ).
report(failed(Why), Title, Place, _, failed) :-
    once(failure(Why, Verdict, Notes)), print_at(Place, error, Title, Verdict, Notes).

%!  report_cleanup(+Goal, +Ending) is det.
%   Warns of a cleanup that failed or raised an error.
report_cleanup(Goal, Ending) :-
    ending(Ending, Got), line("the cleanup ~W"-[Goal], Subject), line(Got, Text),
    print_message(warning, format("~w ended in ~w", [Subject, Text])).

remark(Settings, Format, Arguments) :-
    ( option(silent(true), Settings) -> true ; print_message(informational, format(Format, Arguments)) ).

print_at(File-Line, Level, Title, Verdict, Notes) :-
    line(Verdict, Text), atomics_to_string([Title, Text], ' ', Message), maplist(line, Notes, Lines),
    '$report_at'(File, Line, Level, Message, Lines).

% A line is Format-Terms, with ~W for each term, or text(Text).
line(text(Text), Text).
line(Format-Terms, Text) :-
    copy_term_nat(Terms, Copy), term_variables(Copy, Variables), foldl(named, Variables, Names, 0, _),
    deepest_shown(Depth),
    Options = [quoted(true), portray(true), spacing(next_argument), variable_names(Names), max_depth(Depth)],
    foldl(with_options(Options), Copy, Arguments, []), format(string(Text), Format, Arguments).

% A long value is cut short, so that it does not flood the screen.
deepest_shown(500).

named(Variable, Name = Variable, Number, Next) :- format(atom(Name), "_~p", ['$VAR'(Number)]), Next is Number + 1.

with_options(Options, Term, [Term, Options|Arguments], Arguments).

failure(no_answer(none), "failed"-[], []).
failure(no_answer(goal(Goal)), "failed"-[], ["this goal has no answer: ~W"-[Goal]]).
failure(no_answer(Why), Verdict, Notes) :- failure(Why, Verdict, Notes).
failure(wrong_answer(Test, Wanted, Got), text(Verdict), Notes) :-
    format(string(Verdict), "gave a wrong answer (compared by ~w)", [Test]), values(Wanted, Got, Notes).
failure(wrong_answers(Wanted, Got), "gave wrong answers"-[], Notes) :- values(Wanted, Got, Notes).
failure(false_check(Check), "gave a wrong answer"-[], ["this does not hold: ~W"-[Check]]).
failure(succeeded, "succeeded"-[], Notes) :- contrast("failure"-[], "success"-[], Notes).
failure(wrong_ending(Wanted, Ending), Verdict, Notes) :-
    ( Ending = raised(_, _) -> Verdict = "raised the wrong error"-[] ; Verdict = "raised no error"-[] ),
    ending(Ending, Got), contrast("~W"-[Wanted], Got, Notes).
failure(raised(Ball, Explanation), text(Verdict), Notes) :-
    message_to_string(Ball, Message), string_concat("raised an error: ", Message, Verdict),
    split_string(Explanation, "\n", "", Lines), convlist(note, Lines, Notes).
failure(assertion(Reason, Qualified), "failed an assertion"-[], ["assertion: ~W"-[Goal]|Notes]) :-
    strip_module(Qualified, _, Goal),
    (   Reason \== fail -> Notes = ["raised:    ~W"-[Reason]]
    ;   comparison(Goal, _, Got, Wanted) -> values(Wanted, Got, Notes)
    ;   Notes = []
    ).
failure(step(Step, Ending), text(Verdict), Notes) :-
    ( Ending == false -> Text = "failed", Notes = [] ; failure(Ending, text(Text), Notes) ),
    format(string(Verdict), "did not run: its ~w ~w", [Step, Text]).
failure(bad_option(Option), "did not run: ~W is not an option"-[Option], []).
failure(clash(First, Second), "did not run: it cannot expect both ~W and ~W"-[First, Second], []).

values(Wanted, Got, Notes) :-
    contrast("~W"-[Wanted], "~W"-[Got], Both),
    (   is_list(Wanted), is_list(Got), once(( is_long(Wanted) ; is_long(Got) )), difference(Wanted, Got, 1, Note)
    ->  append(Both, [Note], Notes)
    ;   Notes = Both
    ).

% Too long to compare at a glance.
is_long(List) :- length(List, Length), Length > 8.

difference([], [Got|_], At, "element ~W, ~W, is the first too many"-[At, Got]).
difference([Wanted|_], [], At, "element ~W, ~W, is the first that is missing"-[At, Wanted]).
difference([Wanted|Others], [Got|Rest], At, Note) :-
    (   ( \+ Wanted \= Got ; number(Wanted), number(Got), Wanted =:= Got )
    ->  Next is At + 1, difference(Others, Rest, Next, Note)
    ;   Note = "element ~W is ~W, and should be ~W"-[At, Got, Wanted]
    ).

contrast(Format1-Wanted, Format2-Got, [Expected-Wanted, Actual-Got]) :-
    string_concat("expected: ", Format1, Expected), string_concat("got:      ", Format2, Actual).

ending(true, "success"-[]).
ending(false, "failure"-[]).
ending(raised(Ball, _), "~W"-[Ball]).

% An explanation's callers and hints are indented by two spaces, and its quoted source line has a number or a bar.
note(Line, text(Note)) :- string_concat("  ", Note, Line), sub_atom(Note, 0, 1, _, First), char_type(First, csymf).
