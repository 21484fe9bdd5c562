% Terms, places and lists as why_not/1 prints them: short enough for a line.
:- module(why_not_wording, [shown/2, shown_goal/2, clipped/3, place/2, source//1, line//2, listed/2]).

most_term_characters(70).
% A query may take two lines, so that its answer shows.
most_goal_characters(135).
most_source_characters(100).
most_term_depth(12).

%!  shown(+Term, -Text) is det.
%!  shown_goal(+Goal, -Text) is det.
shown(Term, Text) :- most_term_characters(Most), shown(Term, 999, Most, Text).
shown_goal(Goal, Text) :- most_goal_characters(Most), shown(Goal, 1200, Most, Text).

shown(Term, Priority, Most, Text) :-
    copy_term_nat(Term, Copy), ( acyclic_term(Copy) -> numbervars(Copy, 0, _, [singletons(true)]) ; true ),
    most_term_depth(Depth),
    Options = [quoted(true), numbervars(true), max_depth(Depth), spacing(next_argument), priority(Priority)],
    format(string(Whole), "~W", [Copy, Options]), clipped(Whole, Most, Text).

%!  clipped(+Whole, +Most, -Text) is det.
clipped(Whole, Most, Text) :-
    (   sub_string(Whole, 0, Most, After, Start), After > 3 -> string_concat(Start, "...", Text)
    ;   Text = Whole
    ).

%!  place(+Site, -Text) is semidet.
place(Site, Text) :- '$site_place'(Site, File, Line, _), format(string(Text), "~w:~d", [File, Line]).

%!  source(+Site)// is det.
%   The line of the program's text, if the site has one.
source(Site) -->
    (   { '$site_place'(Site, _, Line, Whole), most_source_characters(Most), clipped(Whole, Most, Text) }
    ->  line("~t~d~5| | ~w", [Line, Text])
    ;   []
    ).

%!  line(+Format, +Arguments)// is det.
line(Format, Arguments) --> { format(string(Line), Format, Arguments) }, [Line].

%!  listed(+Texts, -Text) is det.
listed(Texts, Text) :-
    (   append(Front, [Last], Texts), Front \== []
    ->  atomic_list_concat(Front, ', ', Joined), atomic_list_concat([Joined, ', and ', Last], Text)
    ;   atomic_list_concat(Texts, Text)
    ).
