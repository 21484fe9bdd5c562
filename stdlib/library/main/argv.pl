% The options of a program's command line.
:- module(argv, [argv_options/3, argv_options/4, argv_usage/1]).
:- meta_predicate argv_options(:, -, -), argv_options(:, -, -, +), argv_usage(:).

%!  argv_options(:Words, -Positional, -Options) is det.
%!  argv_options(:Words, -Positional, -Options, +Settings) is det.
%   Options has depth(3) for the word --depth=3, fast(true) for --fast and fast(false) for --no-fast. Positional has
%   the other words, and all after `--`.
%
%   A program that declares opt_type(Flag, Name, Type) gets only those flags, with values of those types, and also the
%   forms `-d 3`, `-d3` and `--depth 3`. Then --help prints their opt_help(Name, Text) and halts, and a mistake halts
%   with status 1, or raises an error under the setting on_error(error). With options_after_arguments(false), the
%   first positional word ends the options.
argv_options(Words, Positional, Options) :- argv_options(Words, Positional, Options, []).
argv_options(Module:Words, Positional, Options, Settings) :-
    '$heeded_options'('argv_options/4', Settings, [options_after_arguments, on_error]),
    must_be(list, Words), option(options_after_arguments(Mixes), Settings, true),
    ( current_predicate(Module:opt_type/3) -> Style = declared(Module) ; Style = free ),
    option(on_error(Reaction), Settings, halt(1)),
    catch(words(Words, Style, Mixes, Plain, Found), error(opt_error(Mistake), Context),
          refuse(Reaction, Mistake, Context)),
    Positional = Plain, Options = Found.

refuse(Reaction, Mistake, Context) :-
    (   Reaction = halt(Status) -> complaint(Mistake, Message), print_message(error, Message), halt(Status)
    ;   throw(error(opt_error(Mistake), Context))
    ).

complaint(unknown_option(_:Flag), format("unknown option ~w; --help lists the options", [Flag])).
complaint(missing_value(Flag, Type), format("the option ~w needs a value of the type ~w", [Flag, Type])).
complaint(value_type(Flag, Type, Text), format("the option ~w takes the type ~w, not ~q", [Flag, Type, Text])).

mistake(Mistake) :- throw(error(opt_error(Mistake), _)).

words([], _, _, [], []).
words([Word|Words], Style, Mixes, Positional, Options) :-
    (   Word == (--) -> Positional = Words, Options = []
    ;   flag_word(Style, Word, Option, Words, Rest)
    ->  Options = [Option|More], words(Rest, Style, Mixes, Positional, More)
    ;   Mixes == true -> Positional = [Word|More], words(Words, Style, Mixes, More, Options)
    ;   Positional = [Word|Words], Options = []
    ).

flag_word(free, Word, Option, Words, Words) :-
    long_flag(Word, Flag, Given),
    (   Given = value(Text) -> Name = Flag, ( atom_number(Text, Value) -> true ; Value = Text )
    ;   atom_concat('--no-', _, Word) -> atom_concat(no_, Name, Flag), Value = false
    ;   Name = Flag, Value = true
    ),
    Option =.. [Name, Value].
flag_word(declared(Module), Word, Option, Words, Rest) :-
    (   long_flag(Word, Flag, Given) -> declared(Module, Flag, Given, Option, Words, Rest)
    ;   atom_chars(Word, [-, Flag|Chars]), char_type(Flag, graph), \+ atom_number(Word, _),
        atom_chars(Joined, Chars),
        (   Chars == [] -> declared(Module, Flag, none, Option, Words, Rest)
        ;   Module:opt_type(Flag, _, Type), switch(Type, _)
        ->  atom_concat(-, Joined, Others), declared(Module, Flag, none, Option, [Others|Words], Rest)
        ;   declared(Module, Flag, value(Joined), Option, Words, Rest)
        )
    ).

long_flag(Word, Flag, Given) :-
    atom_concat(--, Body, Word),
    (   sub_atom(Body, Before, _, After, =)
    ->  sub_atom(Body, 0, Before, _, Written), sub_atom(Body, _, After, 0, Text), Given = value(Text)
    ;   Written = Body, Given = none
    ),
    atomic_list_concat(Parts, -, Written), atomic_list_concat(Parts, '_', Flag).

declared(Module, Flag, Given, Option, Words, Rest) :-
    (   Module:opt_type(Flag, Name, Type)
    ->  (   Given = value(Text) -> typed(Flag, Type, Text, Value), Rest = Words
        ;   switch(Type, Value) -> Rest = Words
        ;   Words = [Text|Rest] -> typed(Flag, Type, Text, Value)
        ;   mistake(missing_value(Flag, Type))
        )
    ;   atom_concat(no_, Positive, Flag), Module:opt_type(Positive, Name, Type), switch(Type, On)
    ->  ( On == true -> Value = false ; Value = true ), Rest = Words
    ;   memberchk(Flag, [h, ?, help]) -> argv_usage(Module:debug), halt(0)
    ;   mistake(unknown_option(Module:Flag))
    ),
    Option =.. [Name, Value].

switch(boolean, true).
switch(boolean(Value), Value).

typed(Flag, Type, Text, Value) :- ( converted(Type, Text, Value) -> true ; mistake(value_type(Flag, Type, Text)) ).

converted(Type, Text, Value) :-
    (   Type = '|'(Either, Or) -> ( converted(Either, Text, Value) ; converted(Or, Text, Value) )
    ;   switch(Type, _)
    ->  member(Value-Spellings, [true-[true, yes, on, '1'], false-[false, no, off, '0']]), memberchk(Text, Spellings)
    ;   Type == string -> atom_string(Text, Value)
    ;   ( Type == term ; Type = term(_) ) -> catch(term_to_atom(Value, Text), error(syntax_error(_), _), fail)
    ;   memberchk(Type, [atom, file]) -> Value = Text
    ;   Type = file(Mode) -> ( Text == (-) ; access_file(Text, Mode) ), Value = Text
    ;   Type == directory -> exists_directory(Text), Value = Text
    ;   Type = oneof(Atoms) -> memberchk(Text, Atoms), Value = Text
    ;   Type == natural -> converted(positive_integer, Text, Value)
    ;   Type == float -> atom_number(Text, Number), Value is float(Number)
    ;   atom_number(Text, Value), is_of_type(Type, Value)
    ).

%!  argv_usage(:Level) is det.
%   Prints on standard error the options that the program declares by opt_type/3, with its opt_help/2 and opt_meta/2.
%   Every Level prints the same.
argv_usage(Module:_) :-
    forall(stated(Module, opt_help(help(header), Header)), format(user_error, "~w~n", [Header])),
    ( stated(Module, opt_help(help(usage), Usage)) -> true ; Usage = " [options]" ),
    format(user_error, "Usage:~w~n", [Usage]), findall(Name, stated(Module, opt_type(_, Name, _)), Names),
    list_to_set(Names, Distinct), forall(member(Name, Distinct), describe(Module, Name)),
    forall(stated(Module, opt_help(help(footer), Footer)), format(user_error, "~w~n", [Footer])).

stated(Module, Fact) :- current_predicate(_, Module:Fact), call(Module:Fact).

describe(Module, Name) :-
    findall(Word, ( Module:opt_type(Flag, Name, _), spelt(Flag, Word) ), Words), atomic_list_concat(Words, ', ', Flags),
    once(Module:opt_type(_, Name, Type)),
    ( switch(Type, _) -> Value = '' ; stated(Module, opt_meta(Name, Value)) -> true ; Value = Type ),
    ( stated(Module, opt_help(Name, Help)) -> true ; Help = '' ),
    format(user_error, "  ~w ~w~t~32| ~w~n", [Flags, Value, Help]).

spelt(Flag, Word) :- ( atom_length(Flag, 1) -> atom_concat(-, Flag, Word) ; atom_concat(--, Flag, Word) ).
