:- module(help, [help/0, help/1, apropos/1]).

%!  help is det.
%   Prints the first things to know at the prompt.
help :-
    forall(first_step(Query, Meaning), format("  ~w~t~24|~w~n", [Query, Meaning])),
    format("After an answer, press ; for the next one or Enter to stop.~n"),
    format("Ctrl-C ends a query that takes too long.~n").

first_step('[family].', 'load family.pl').
first_step('make.', 'load again the files that you have changed').
first_step('[user].', 'type clauses, and then Ctrl-D').
first_step('listing(parent).', 'show a predicate''s clauses').
first_step('trace.', 'follow queries step by step, until notrace').
first_step('help(append).', 'explain a predicate, or list a library').
first_step('apropos(sort).', 'find predicates by a word').
first_step('halt.', leave).

%!  help(+What) is det.
%   Explains the predicates called Name or Name/Arity, or lists those of a library. It knows the program's own
%   predicates too, and their comments if they start with a line such as `%! last(?List, ?Last) is nondet.`
help(What) :-
    wanted(What, Name, Arity),
    '$help'(Entries),
    include(describes(Name/Arity), Entries, Describing),
    partition(starts_with(Name), Describing, Chiefly, Besides), append(Chiefly, Besides, Described),
    format(string(Library), "library(~w)", [Name]),
    findall(Entry, ( var(Arity), member(Entry, Entries), arg(1, Entry, Library) ), Members),
    (   Described == [], Members == []
    ->  help_nearly(What, Name, Entries)
    ;   maplist(explain, Described),
        ( Members == [] -> true ; format("~w has:~n", [Library]), maplist(summarise, Members) )
    ).

wanted(What, Name, Arity) :-
    must_be(nonvar, What),
    (   What = library(Name) -> true
    ;   What = _:Plain -> wanted(Plain, Name, Arity)
    ;   What = Name/Arity -> true
    ;   What = Name//Written -> Arity is Written + 2
    ;   string(What) -> atom_string(Name, What)
    ;   atomic(What) -> Name = What
    ;   functor(What, Name, Arity)
    ),
    must_be(nonvar, Name).

describes(Predicate, help(_, Signatures, _)) :- \+ \+ memberchk(Predicate-_, Signatures).

starts_with(Name, help(_, [Name/_-_|_], _)).

help_nearly(What, Name, Entries) :-
    (   member(Entry, Entries), describes((is)/2, Entry), Entry = help(_, _, Text),
        format(string(Function), "`~w`", [Name]), sub_string(Text, _, _, _, Function)
    ->  explain(Entry)
    ;   format("There is no predicate ~q.~n", [What]),
        include(is_nearly_named(Name), Entries, Near),
        ( Near == [] -> list_matches(Name, Entries, _) ; maplist(summarise, Near) )
    ).

% The same but for a letter that is missing, extra, wrong or out of place.
is_nearly_named(Wanted, help(_, Signatures, _)) :-
    atom_chars(Wanted, Ours), Ours = [_,_,_,_|_],
    member(Name/_-_, Signatures), atom_chars(Name, Theirs),
    ( Common = Ours ; select(_, Ours, Common) ), ( Common = Theirs ; select(_, Theirs, Common) ), !.

explain(help(Topic, [_-First|Signatures], Text)) :-
    format("~w   % ~w~n", [First, Topic]),
    forall(member(_-Signature, Signatures), format("~w~n", [Signature])),
    atomic_list_concat(Paragraphs, '\n\n', Text),
    forall(member(Paragraph, Paragraphs), ( indent(Paragraph), ( Paragraph == '' -> true ; nl ) )),
    ( Text == "" -> nl ; true ).

% Examples, lists and tables keep their lines.
indent(Paragraph) :-
    split_string(Paragraph, "\n", "", Lines),
    (   member(Line, Lines), member(Start, ["?- ", "- ", "  ", "|"]), string_concat(Start, _, Line)
    ->  forall(member(Kept, Lines), format("    ~w~n", [Kept]))
    ;   Paragraph == '' -> true
    ;   write('   '), fill(Paragraph, 3)
    ).

% Goes on from the cursor, and breaks lines to fit 80 columns.
fill(Text, Margin) :-
    split_string(Text, " \n", "", Words),
    forall(member(Word, Words),
           (   current_output(Out), line_position(Out, Column), string_length(Word, Length),
               ( Column > Margin, Column + Length >= 79 -> nl, tab(Margin) ; true ),
               format(" ~w", [Word])
           )),
    nl.

%!  apropos(+Word) is det.
%   Lists the predicates with Word in their name, and then those with it in their help.
apropos(Word) :-
    must_be(atomic, Word),
    '$help'(Entries),
    list_matches(Word, Entries, Matches),
    ( Matches == [] -> format("Nothing mentions ~w.~n", [Word]) ; true ).

list_matches(Word, Entries, Matches) :-
    format(string(Text), "~w", [Word]), string_lower(Text, Lower),
    partition(is_named(Lower), Entries, Named, Others),
    include(mentions(Lower), Others, Mentioning),
    append(Named, Mentioning, Matches),
    maplist(summarise, Matches).

is_named(Word, help(_, Signatures, _)) :- member(Name/_-_, Signatures), contains(Name, Word), !.

mentions(Word, help(_, _, Text)) :- paragraph(Text, Description), contains(Description, Word).

contains(Text, Word) :- string_lower(Text, Lower), sub_string(Lower, _, _, _, Word), !.

summarise(help(_, Signatures, Text)) :-
    findall(Name, member(Name/_-_, Signatures), Listed), list_to_set(Listed, Names),
    maplist(with_arities(Signatures), Names, Labels), atomic_list_concat(Labels, ' ', Label),
    paragraph(Text, Description), up_to(". ", Description, Sentence),
    ( Sentence == "" -> format("  ~w~n", [Label]) ; format("  ~w~t~27|", [Label]), fill(Sentence, 27) ).

with_arities(Signatures, Name, Label) :-
    findall(Arity, member(Name/Arity-_, Signatures), Arities), atomic_list_concat(Arities, ',', Listed),
    format(atom(Label), "~q/~w", [Name, Listed]).

% The description without its examples, on one line.
paragraph(Text, Description) :-
    up_to("\n\n", Text, First), split_string(First, "\n", " ", Lines), atomic_list_concat(Lines, ' ', Description).

% Keeps the first character of the Mark.
up_to(Mark, Text, Start) :-
    (   sub_string(Text, Before, _, _, Mark) -> Length is Before + 1, sub_string(Text, 0, Length, _, Start)
    ;   atom_string(Text, Start)
    ).
