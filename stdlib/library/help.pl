:- module(help, [help/0, help/1, apropos/1]).

%!  help is det.
%   Prints the first things to know at the prompt.
help :-
    forall(first_step(Query, Meaning), format("  ~w~t~24|~w~n", [Query, Meaning])),
    format("After an answer, press ; for the next one or Enter to stop. Ctrl-C ends a query that takes too long.~n").

first_step('[family].', 'load family.pl').
first_step('make.', 'load again the files that you have changed').
first_step('[user].', 'type clauses, and then Ctrl-D').
first_step('listing(parent).', 'show a predicate''s clauses').
first_step('trace.', 'follow queries step by step, until notrace').
first_step('help(append).', 'explain a predicate, or list a library such as lists').
first_step('apropos(sort).', 'find predicates by a word').
first_step('halt.', leave).

%!  help(+What) is det.
%   Explains the predicates called Name or Name/Arity, or lists those of a library. It knows the program's own
%   predicates too, and their comments if they start with a line such as `%! last(?List, ?Last) is nondet.`
help(What) :-
    wanted(What, Name, Arity),
    '$help'(Entries),
    include(describes(Name/Arity), Entries, Described),
    format(string(Library), "library(~w)", [Name]),
    findall(Entry, ( var(Arity), member(Entry, Entries), arg(1, Entry, Library) ), Members),
    (   Described == [], Members == []
    ->  format("There is no predicate ~q.~n", [What]), list_matches(Name, Entries, _)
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

explain(help(Topic, [_-First|Signatures], Text)) :-
    format("~w   % ~w~n", [First, Topic]),
    forall(member(_-Signature, Signatures), format("~w~n", [Signature])),
    split_string(Text, "\n", "", Lines),
    forall(( Text \== "", member(Line, Lines) ), ( Line == "" -> nl ; format("    ~w~n", [Line]) )),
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
    ( Sentence == "" -> format("  ~w~n", [Label]) ; format("  ~w ~t~28|~w~n", [Label, Sentence]) ).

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
