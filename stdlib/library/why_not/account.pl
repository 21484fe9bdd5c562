% What why_not/1 prints.
:- module(why_not_account, [print_account/3]).
:- use_module(library(why_not/causes)).
:- use_module(library(why_not/hints)).
:- use_module(library(why_not/proof)).
:- use_module(library(why_not/records)).
:- use_module(library(why_not/watch)).
:- use_module(library(why_not/wording)).

% With the query and its answer, that fills a screen of 24 lines.
most_lines(20).
screen_width(80).
most_causes(4).
most_names_characters(40).
most_values_characters(70).
% A goal with so many answers for each call is taken to have no end of them.
endless_answers(500).

%!  print_account(+Outcome, +Query, +Run) is det.
print_account(Outcome, Query, Run) :-
    shown_goal(Query, Text),
    % phrase/2 would refuse the cyclic terms that a run may have met.
    once(account(Outcome, Text, Run, Lines, [])), forall(member(Line, Lines), format("~N~w~n", [Line])).

account(true, Text, _) --> line("The goal succeeds: ~w", [Text]).
account(halted(_), Text, _) --> line("~w calls halt.", [Text]).
account(exception(Ball), Text, ran(Records, _, Steps, _)) -->
    { is_from_outside(Ball) -> throw(Ball) ; exception_to_string(Ball, Explanation) },
    line("~w raises an error:", [Text]), [Explanation],
    (   { memberchk(unvalued(Steps, Site, Predicate, Position), Records), where(Site, Where) }
    ->  line("~w: this clause of ~q had that variable last, in argument ~d, and gave it no value",
             [Where, Predicate, Position]),
        source(Site)
    ;   { ranked_causes(Records, none, All), member(Cause, All), is_odd(Cause) }
    ->  ["This came before it, and may be why:"], causes([Cause], 1, 0, _)
    ;   []
    ).
account(false, Text, ran(Records, Furthest, _, _)) -->
    { ranked_causes(Records, Furthest, Causes) },
    (   { Causes == [] } -> line("~w fails, and no goal of it stands out as the cause.", [Text])
    ;   { most_lines(Most), causes(Causes, 1, Most, Next, Lines, []), ( Next > 2 -> Plural = s ; Plural = '' ) },
        line("~w fails. The likeliest cause~w:", [Text, Plural]), Lines
    ).
account(stopped(Last), Text, ran(Records, _, Steps, Recursion)) -->
    { Steps =:= 1 -> Plural = '' ; Plural = s },
    line("~w does not seem to end. It was stopped after ~D step~w.", [Text, Steps, Plural]),
    (   { generator(Records, Goal) } -> answers_without_end(Goal), recursion_and_causes(Recursion, Records)
    ;   { Recursion \== none } -> recursion_and_causes(Recursion, Records)
    ;   { goal_with_id(Records, Last, Goal), field(site, Goal, Site), field(callee, Goal, _:Predicate) }
    ->  { where(Site, Where) }, line("~w: ~q took the time or the memory", [Where, Predicate]), source(Site),
        hints(running(Goal))
    ;   []
    ).

% These end the caller of why_not/1 too.
is_from_outside(Ball) :- atom(Ball), memberchk(Ball, ['$aborted', time_limit_exceeded, inference_limit_exceeded]).

% Other values and other lengths are what every program meets.
is_odd(Cause) :- cause_differences(Cause, [differs(Kind, _, _)]), \+ memberchk(Kind, [value, length, repeated, order]).

recursion_and_causes(none, _) --> [].
recursion_and_causes(Recursion, Records) -->
    { Recursion = recursion(_, _, Predicate, Others, Course) }, recursion(Recursion), lead(Recursion, Records),
    (   { Course = differ(_), member(overlap(_:Own, Site, Call), Records), memberchk(Own, [Predicate|Others]),
          is_at_base(Call) }
    ->  { shown(Call, Text), where(Site, Where) },
        line("~w: ~w had been answered, and then entered this clause too", [Where, Text]), source(Site),
        ["   hint: does the base case need a cut, or this clause a test?"]
    ;   { member(unbound(Module:Predicate, Site, Call), Records), heads(Module:Predicate, Heads),
          member(_-[List|_], Heads), subsumes_term([_|_], List) }
    ->  { shown(Call, Text), where(Site, Where) },
        line("~w: ~w was called with no value for its list", [Where, Text]), source(Site),
        ["   hint: so it tries ever longer lists; should an earlier goal bind that variable?"]
    ;   { ranked_causes(Records, none, All), include(is_about(Predicate), All, Causes), Causes \== [] }
    ->  { most_lines(Most), Left is Most // 2 }, ["What might have ended it:"], causes(Causes, 1, Left, _)
    ;   hints(Recursion)
    ).

% A count that has run down. Other clauses overlap on purpose, as those of member/2 do.
is_at_base(Call) :- arg(_, Call, Count), ( Count == 0 ; Count == 1 ), !.

is_about(Predicate, Cause) :- cause_owner(Cause, _:Predicate), Cause \= unentered(_, _, _, _, []).

% The outermost goal with answers in plenty.
generator(Records, Goal) :-
    endless_answers(Plenty),
    findall(Id, ( member(Record, Records), field(id, Record, Id), field(calls, Record, Calls),
                  field(answers, Record, Answers), Answers > Plenty * Calls ), Ids),
    min_list(Ids, First), goal_with_id(Records, First, Goal).

answers_without_end(Goal) -->
    { field(site, Goal, Site), field(callee, Goal, _:Predicate), field(answers, Goal, Answers), where(Site, Where) },
    line("~w: ~q gave ~D answers, and none led to success", [Where, Predicate, Answers]), source(Site).

recursion(recursion(Levels, Site, Predicate, Others, Course)) -->
    {   where(Site, Where), maplist(shown, Others, Names), atomic_list_concat(Names, ' and ', List),
        most_names_characters(Most),
        ( Others == [] -> Through = "" ; string_concat(" through ", List, Whole), clipped(Whole, Most, Through) )
    },
    line("~w: ~q calls itself~w, at least ~D levels deep", [Where, Predicate, Through, Levels]), source(Site),
    (   { Course = repeats(Call) } -> line("   The call ~w repeats itself.", [Call])
    ;   { Course = differ(Calls) }, ["   The calls differ from each other. The last were:"], each_indented(Calls)
    ).

lead(recursion(_, Site, _, _, Course), Records) -->
    (   { Course = repeats(_), memberchk(lead(Site, Earlier, Answer), Records) }
    ->  { where(Earlier, Where), shown(Answer, Text) },
        line("~w: ~w leads to such a call", [Where, Text]), ( { where(Site, Where) } -> [] ; source(Earlier) )
    ;   []
    ).

each_indented([]) --> [].
each_indented([Text|Texts]) --> line("     ~w", [Text]), each_indented(Texts).

causes(Causes, Number, Room, Next) -->
    (   {   Causes = [Cause|Rest], most_causes(Most), Number =< Most,
            once(( cause(Cause, Number, Lines, Hints), hints(Cause, Hints, []) )), foldl(take_room, Lines, Room, Left),
            ( Left >= 0 ; Number =< 2 )
        }
    ->  Lines, { Following is Number + 1 }, causes(Rest, Following, Left, Next)
    ;   { Next = Number }
    ).

take_room(Line, Room, Left) :- string_length(Line, Length), screen_width(Width), Left is Room - 1 - Length // Width.

cause(unentered(_:Predicate, Site, Call, Goal, Differences), Number) -->
    { shown(Call, Text), field(site, Goal, Called), at(Called, At) },
    (   { Differences == [] }
    ->  heading(Number, Site, "this clause of ~q was never tried", [Predicate]),
        line("   It fits ~w, called ~w, but a cut came first.", [Text, At])
    ;   heading(Number, Site, "this clause of ~q never matched", [Predicate]),
        line("   The nearest call was ~w, ~w.", [Text, At]), differences(Differences)
    ).
cause(unmatched(Goal, Call, none), Number) -->
    { field(site, Goal, Site), field(callee, Goal, _:Predicate), shown(Call, Text) },
    heading(Number, Site, "~q has no clauses, so ~w fails", [Predicate, Text]).
cause(unmatched(Goal, Call, Clause-Differences), Number) -->
    {   field(site, Goal, Site), field(callee, Goal, _:Predicate), shown(Call, Text),
        ( field(answers, Goal, 0) -> Verdict = "never succeeded here" ; Verdict = "failed here" )
    },
    heading(Number, Site, "~q ~w", [Predicate, Verdict]), line("   No clause matches ~w.", [Text]),
    (   { \+ place(Clause, _) } -> ["   The nearest clause is one that was asserted."]
    ;   { place(Clause, Place), place(Site, Place) } -> ["   The nearest clause is on the same line."]
    ;   { place(Clause, Place) }, line("   The nearest clause is at ~w:", [Place]), source(Clause)
    ),
    ( { Differences == [], term_attvars(Call, [_|_]) } -> [] ; differences(Differences) ), constraints([Call]).
cause(caught(Goal, Text), Number) -->
    { field(site, Goal, Site) }, heading(Number, Site, "catch/3 took an error here", []), line("   ~w", [Text]).
cause(test(Goal, Calls, Differences), Number) -->
    { field(site, Goal, Site), field(callee, Goal, _:Predicate), field(calls, Goal, Tries) },
    (   { memberchk(Predicate, [fail/0, false/0]) } -> heading(Number, Site, "the run came to `fail`", [])
    ;   {   noun(Predicate, Noun, Never),
            (   \+ field(answers, Goal, 0) -> Verdict = "failed in the attempt that came furthest"
            ;   Tries == 1 -> Verdict = Never
            ;   format(string(Verdict), "~w, in ~D tries", [Never, Tries])
            )
        },
        heading(Number, Site, "~w ~w", [Noun, Verdict]), values(Calls), sides(Calls, Differences),
        constraints(Calls)
    ).

noun(Name/Arity, Noun, Never) :-
    (   is_negation(_:Name/Arity) -> Noun = "this negation", Never = "never held"
    ;   current_op(700, xfx, Name) -> Noun = "this test", Never = "never held"
    ;   shown(Name/Arity, Noun), Never = "never succeeded"
    ).

heading(Number, Site, Format, Arguments) -->
    { where(Site, Where), format(string(Text), Format, Arguments) },
    line("~d. ~w: ~w", [Number, Where, Text]), source(Site).

where(Site, Where) :-
    (   place(Site, Place) -> Where = Place
    ;   interpreter:is_in_query(Site) -> Where = "in the query"
    ;   Where = "in an asserted clause"
    ).

at(Site, At) :- ( place(Site, Place) -> string_concat("at ", Place, At) ; where(Site, At) ).

% As many different ones as fit a line.
values(Calls) -->
    {   maplist(with_values, Calls, All), list_to_set(All, Texts),
        member(Count, [3, 2, 1]), length(Some, Count), append(Some, _, Texts), listed(Some, List),
        ( Count == 1 ; string_length(List, Length), most_values_characters(Most), Length < Most )
    },
    !, line("   It was ~w.", [List]).

with_values(Call, Text) :-
    shown(Call, Written),
    (   worked_out(Call, Plain), Plain \== Call
    ->  shown(Plain, Values), format(string(Text), "~w (~w)", [Written, Values])
    ;   Text = Written
    ).

worked_out(Call, Plain) :-
    evaluated(Call, _), Call =.. [Name, Left, Right],
    catch(( B is Right, ( Name == is -> A = Left ; A is Left ) ), error(_, _), fail), Plain =.. [Name, A, B].

% Those of the first call that are about its own variables alone.
constraints([Call|_]) -->
    (   {   copy_term(Call, Plain, All), term_variables(Plain, Variables),
            convlist(constraint_on(Variables), All, Goals), Goals \== [],
            append(Goals, [Plain], Posted), comma_list(Whole, Posted), shown_goal(Whole, Text)
        }
    ->  line("   With its constraints: ~w.", [Text])
    ;   []
    ).

constraint_on(Variables, Qualified, Goal) :-
    strip_module(Qualified, _, Goal), term_variables(Variables-Goal, All), All == Variables.

% Which parts differ, if that is not plain from the values.
sides(Calls, Differences) -->
    (   { Calls = [Call|_], Differences = [differs(Kind, Wanted, Given)], \+ arg(_, Call, Given), Kind \== repeated }
    ->  { shown(Given, Left), shown(Wanted, Right) }, line("   The first differs in ~w against ~w.", [Left, Right])
    ;   []
    ).

differences(Differences) -->
    (   { Differences = [First, Second|_] } -> difference(First), difference(Second)
    ;   { Differences = [Only] } -> difference(Only)
    ;   ["   The two cannot be unified, as a variable would need two values or a constraint forbids it."]
    ).

difference(differs(_, Wanted, Given)) -->
    { shown(Given, Had) },
    (   { Wanted = '$met'(Earlier), shown(Earlier, First) }
    ->  line("   The clause has the same variable twice, where the call had ~w and ~w.", [First, Had])
    ;   { unmet(Wanted, Plain), shown(Plain, Has) }, line("   The clause has ~w where the call had ~w.", [Has, Had])
    ).

unmet(Term, Plain) :- ( acyclic_term(Term) -> mapsubterms(met_value, Term, Plain) ; Plain = Term ).

met_value(Term, Value) :- nonvar(Term), Term = '$met'(Value).
