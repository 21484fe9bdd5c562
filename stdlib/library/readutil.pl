:- module(readutil,
          [ read_line_to_string/2, read_line_to_codes/2, read_line_to_codes/3, read_stream_to_codes/2,
            read_stream_to_codes/3, read_file_to_string/3, read_file_to_codes/3, read_file_to_terms/3,
            copy_stream_data/2
          ]).

%!  read_line_to_string(+Stream, -Line) is det.
%!  read_line_to_codes(+Stream, -Line) is det.
%   Line is the next line of Stream without its line ending, or end_of_file.
read_line_to_string(Stream, Line) :-
    read_string(Stream, "\n", "\r", End, Text),
    ( End =:= -1, Text == "" -> Line = end_of_file ; Line = Text ).

read_line_to_codes(Stream, Line) :-
    read_line_to_string(Stream, Text),
    ( Text == end_of_file -> Line = end_of_file ; string_codes(Text, Codes), Line = Codes ).

%!  read_line_to_codes(+Stream, -Codes, ?Tail) is det.
%   Codes is the next line of Stream with its line ending, then Tail. At the end of the stream Tail is [].
read_line_to_codes(Stream, Codes, Tail) :-
    get_code(Stream, Code),
    (   Code =:= -1 -> Codes = [], Tail = []
    ;   Code =:= 0'\n -> Codes = [Code|Tail]
    ;   Codes = [Code|Rest], read_line_to_codes(Stream, Rest, Tail)
    ).

%!  read_stream_to_codes(+Stream, -Codes) is det.
%!  read_stream_to_codes(+Stream, -Codes, ?Tail) is det.
%   Codes is all that is left of Stream, and then Tail.
read_stream_to_codes(Stream, Codes) :- read_string(Stream, _, Text), string_codes(Text, Read), Codes = Read.
read_stream_to_codes(Stream, Codes, Tail) :- read_stream_to_codes(Stream, Read), append(Read, Tail, Codes).

%!  copy_stream_data(+From, +To) is det.
%   Writes on To all that is left of From.
copy_stream_data(From, To) :-
    repeat, read_string(From, 4096, Text), write(To, Text), Text == "", !.

%!  read_file_to_string(+File, -Text, +Options) is det.
%!  read_file_to_codes(+File, -Codes, +Options) is det.
%!  read_file_to_terms(+File, -Terms, +Options) is det.
%   Reads the whole of File. A list ends in the option tail(Tail). The other options are those of
%   absolute_file_name/3 and open/4, and for terms those of read_term/3.
read_file_to_string(File, Text, Options) :-
    reading(File, Options, Stream, Others, read_string(Stream, _, Text)),
    '$heeded_options'('read_file_to_string/3', Others, []).
read_file_to_codes(File, Codes, Options) :-
    option(tail(Tail), Options, []), reading(File, Options, Stream, Others, read_stream_to_codes(Stream, Codes, Tail)),
    '$heeded_options'('read_file_to_codes/3', Others, []).
read_file_to_terms(File, Terms, Options) :-
    option(tail(Tail), Options, []), reading(File, Options, Stream, Others, terms(Stream, Others, Terms, Tail)).

reading(File, Options, Stream, Others, Goal) :-
    must_be(list, Options),
    partition(is_named([extensions, file_type, relative_to, file_errors, access, expand]), Options, Finding, Rest),
    partition(is_named([encoding, type, bom, newline, eof_action]), Rest, Opening, Unused),
    exclude(is_named([tail]), Unused, Others),
    (   Finding == [], \+ ( compound(File), functor(File, _, 1) ) -> Path = File
    ;   absolute_file_name(File, Path, [access(read)|Finding])
    ),
    setup_call_cleanup(open(Path, read, Stream, Opening), Goal, close(Stream)).

is_named(Names, Option) :- ( Option = (Name = _) -> true ; functor(Option, Name, _) ), memberchk(Name, Names).

terms(Stream, Options, Terms, Tail) :-
    copy_term(Options, Fresh), read_term(Stream, Term, Fresh),
    ( Term == end_of_file -> Terms = Tail ; Terms = [Term|Rest], terms(Stream, Options, Rest, Tail) ).
