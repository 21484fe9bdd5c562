% The patterns of a shell.
:- module(wildcard, [wildcard_match/2, wildcard_match/3, expand_file_name/2]).

%!  wildcard_match(+Pattern, +Text) is semidet.
%!  wildcard_match(+Pattern, +Text, +Options) is semidet.
%   Text fits Pattern, where ? is any character, * any characters, [a-cx] one of a set, {ab,c} one of some patterns,
%   and \ makes the next character plain. The one option is case_sensitive(false).
wildcard_match(Pattern, Text) :- parsed(Pattern, Parts), string_codes(Text, Codes), fits(Parts, Codes).
wildcard_match(Pattern, Text, Options) :-
    '$heeded_options'('wildcard_match/3', Options, [case_sensitive]),
    (   option(case_sensitive(false), Options)
    ->  string_lower(Pattern, LowerPattern), string_lower(Text, Lower), wildcard_match(LowerPattern, Lower)
    ;   wildcard_match(Pattern, Text)
    ).

parsed(Pattern, Parts) :- string_codes(Pattern, Codes), phrase(parts([], Parts), Codes).

% Up to one of the Stops.
parts(Stops, Parts) -->
    (   [Code], { \+ memberchk(Code, Stops) } -> part(Code, Part), { Parts = [Part|Rest] }, parts(Stops, Rest)
    ;   { Parts = [] }
    ).

part(Code, Part) -->
    (   { Code == 0'* } -> { Part = star }
    ;   { Code == 0'? } -> { Part = any }
    ;   { Code == 0'[ } -> ( ranges(Ranges) -> { Part = set(Ranges) } ; { syntax_error('unmatched [') } )
    ;   { Code == 0'{ } -> ( choices(Choices) -> { Part = either(Choices) } ; { syntax_error('unmatched {') } )
    ;   { Code == 0'\\ }, [Plain] -> { Part = Plain }
    ;   { Part = Code }
    ).

ranges(Ranges) -->
    (   "]" -> { Ranges = [] }
    ;   ( "\\" -> [Low] ; [Low] ), ( "-", [High], { High \== 0'] } -> [] ; { High = Low } ),
        { Ranges = [Low-High|Rest] }, ranges(Rest)
    ).

choices([Parts|Choices]) --> parts(`,}`, Parts), ( "," -> choices(Choices) ; "}", { Choices = [] } ).

% Each part takes the ordered set of positions that those before it can reach, so no pattern needs backtracking.
fits(Parts, Codes) :-
    compound_name_arguments(Text, text, Codes), length(Codes, Length),
    foldl(advanced(Text), Parts, [0], Ends), memberchk(Length, Ends).

advanced(Text, Part, Starts, Ends) :-
    (   Starts == [] -> Ends = []
    ;   Part == star -> Starts = [First|_], compound_name_arity(Text, _, Length), numlist(First, Length, Ends)
    ;   Part = either(Choices)
    ->  findall(Own, ( member(Parts, Choices), foldl(advanced(Text), Parts, Starts, Own) ), Sets), ord_union(Sets, Ends)
    ;   findall(End, ( member(Start, Starts), End is Start + 1, arg(End, Text, Code), allows(Part, Code) ), Ends)
    ).

allows(Part, Code) :-
    (   Part = set(Ranges) -> once(( member(Low-High, Ranges), between(Low, High, Code) ))
    ;   Part == any -> true
    ;   Part == Code
    ).

%!  expand_file_name(+Pattern, -Paths) is det.
%   Paths has the files and folders that fit Pattern, as for wildcard_match/2, in order. Only a dot fits the dot that
%   starts a name. A first ~ is the home folder, and $Name an environment variable. A Pattern without wildcards gives
%   itself, even if there is no such file.
expand_file_name(Given, Paths) :-
    string_codes(Given, Codes), phrase(expanded(Pieces), Codes), atomic_list_concat(Pieces, Pattern),
    (   has_wildcard(Pattern)
    ->  atomic_list_concat(Steps, /, Pattern), findall(Path, reached(Steps, '', Path), Found), sort(Found, Paths)
    ;   Paths = [Pattern]
    ).

expanded([Home|Pieces]) --> "~", \+ ( [Next], { Next \== 0'/ } ), !, { home(Home) }, variables(Pieces).
expanded(Pieces) --> variables(Pieces).

home(Home) :- ( current_prolog_flag(windows, true) -> variable('USERPROFILE', Home) ; variable('HOME', Home) ).

variables([Value|Pieces]) -->
    "$", word([Code|Codes]), !, { atom_codes(Name, [Code|Codes]), variable(Name, Value) }, variables(Pieces).
variables([Char|Pieces]) --> [Code], !, { char_code(Char, Code) }, variables(Pieces).
variables([]) --> [].

word(Codes) --> ( [Code], { code_type(Code, csym) } -> { Codes = [Code|Rest] }, word(Rest) ; { Codes = [] } ).

variable(Name, Value) :- ( getenv(Name, Found) -> Value = Found ; existence_error(variable, Name) ).

has_wildcard(Text) :- split_string(Text, "*?[{", "", [_, _|_]).

reached([Step|Steps], Folder, Path) :-
    ( has_wildcard(Step) -> entry(Folder, Step, Name) ; Name = Step ), atom_concat(Folder, Name, Here),
    ( Steps == [] -> access_file(Here, exist), Path = Here ; atom_concat(Here, /, Inner), reached(Steps, Inner, Path) ).

entry(Folder, Pattern, Name) :-
    parsed(Pattern, Parts), atom_concat(Folder, '.', Listed), exists_directory(Listed), access_file(Listed, read),
    directory_files(Listed, Names), member(Name, Names), \+ memberchk(Name, ['.', '..']),
    atom_codes(Name, Codes), ( Codes = [0'.|_] -> Parts = [0'.|_] ; true ), fits(Parts, Codes).
