% Finds the recursion among the goals that are running, for a goal that why_not/1 has to stop.
:- module(why_not_recursion, [recursion/2, telling_recursion/3, is_endless/2, is_deep/1]).
:- use_module(library(why_not/records)).
:- use_module(library(why_not/wording)).

% It looks at so many of the innermost goals.
most_frames(20_000).
% The longest cycle of calls that it recognises.
longest_cycle(100).
% A recursion that has repeated a call so many levels deep is not going to end.
hopeless_levels(2000).
% Few searches that end go deeper.
deep_levels(200).
% A helper that goes through a growing list may be so many times as deep as the recursion that makes the list.
helper_ratio(4).

%!  recursion(+Frame, -Recursion) is det.
%   Recursion is none, or recursion(Levels, Site, Name/Arity, Those that it goes through, Calls), where Calls is
%   repeats(Text) or differ(Texts).
recursion(Frame, Recursion) :-
    most_frames(Most), running_calls(Frame, Most, Calls),
    pairs_keys(Calls, Keys), msort(Keys, Sorted), clumped(Sorted, Counts), pairs_values(Counts, Numbers),
    (   max_list(Numbers, Greatest), Greatest > 2
    ->  reverse(Keys, Outermost), helper_ratio(Ratio),
        once(( member(Key, Outermost), memberchk(Key-Levels, Counts), Levels * Ratio > Greatest )),
        Key = Site-Predicate, goals_at(Calls, Key, Goals), through(Keys, Key, Others), course(Goals, Course),
        Recursion = recursion(Levels, Site, Predicate, Others, Course)
    ;   Recursion = none
    ).

running_calls(Frame, Most, Calls) :-
    (   Most > 0, Frame = frame(_, Caller, _, _:Goal, Kind, _, _, _)
    ->  (   Kind == own
        ->  functor(Goal, Name, Arity), interpreter:called_at(Frame, Site), Calls = [Site-Name/Arity-Goal|Rest]
        ;   Calls = Rest
        ),
        Fewer is Most - 1, running_calls(Caller, Fewer, Rest)
    ;   Calls = []
    ).

goals_at([], _, []).
goals_at([Own-Goal|Calls], Key, Goals) :-
    ( Own == Key -> Goals = [Goal|Rest] ; Goals = Rest ), goals_at(Calls, Key, Rest).

through(Keys, Key, Others) :-
    (   append(_, [Key|Outer], Keys), append(Between, [Key|_], Outer)
    ->  Key = _-Predicate, pairs_values(Between, All), reverse(All, Inwards), list_to_set(Inwards, Set),
        delete(Set, Predicate, Others)
    ;   Others = []
    ).

% The outer calls have been bound further since they were made, so a call repeats one that is an instance of it.
course([Newest|Earlier], Course) :-
    longest_cycle(Longest), copy_term_nat(Newest, Pattern),
    (   limit(Longest, nth1(Cycle, Earlier, Previous)), subsumes_term(Pattern, Previous),
        Twice is 2 * Cycle, nth1(Twice, Earlier, First), subsumes_term(Pattern, First)
    ->  shown(Newest, Text), Course = repeats(Text)
    ;   Earlier = [Previous|_] -> maplist(shown, [Previous, Newest], Texts), Course = differ(Texts)
    ;   Course = differ([])
    ).

%!  telling_recursion(+Earlier, +Later, -Recursion) is det.
%   A deep recursion tells more than the shallow one that happens to be running at the end.
telling_recursion(Earlier, Later, Recursion) :-
    ( ( Later == none ; is_deep(Earlier), \+ is_deep(Later) ) -> Recursion = Earlier ; Recursion = Later ).

%!  is_deep(+Recursion) is semidet.
is_deep(recursion(Levels, _, _, _, _)) :- deep_levels(Deep), Levels >= Deep.

%!  is_endless(+Recursion, +Table) is semidet.
is_endless(recursion(Levels, _, _, _, repeats(_)), Table) :-
    hopeless_levels(Hopeless), Levels >= Hopeless, records(Table, Records),
    \+ ( member(Record, Records), field(kind, Record, opaque), field(callee, Record, _:Name/_), has_state(Name) ).

% After one of these, the same call may take another course.
has_state(Name) :-
    member(Start, [ assert, retract, record, erase, flag, nb_, b_, setarg, gensym, ht_, read, get, random, maybe,
                    statistics
                  ]),
    sub_atom(Name, 0, _, _, Start), !.
