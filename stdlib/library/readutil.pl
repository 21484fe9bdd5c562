:- module(readutil,
          [ read_line_to_string/2, read_line_to_codes/2, read_line_to_codes/3, read_stream_to_codes/2,
            read_file_to_string/3, read_file_to_codes/3, read_file_to_terms/3, copy_stream_data/2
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
%   Codes is all that is left of Stream.
read_stream_to_codes(Stream, Codes) :- read_string(Stream, _, Text), string_codes(Text, Read), Codes = Read.

%!  copy_stream_data(+From, +To) is det.
%   Writes on To all that is left of From.
copy_stream_data(From, To) :-
    repeat, read_string(From, 4096, Text), write(To, Text), Text == "", !.

%!  read_file_to_string(+File, -Text, +Options) is det.
%!  read_file_to_codes(+File, -Codes, +Options) is det.
%!  read_file_to_terms(+File, -Terms, +Options) is det.
%   Reads the whole of File. The options encoding, type and bom go to open/4.
read_file_to_string(File, Text, Options) :- reading(File, Options, Stream, read_string(Stream, _, Text)).
read_file_to_codes(File, Codes, Options) :- reading(File, Options, Stream, read_stream_to_codes(Stream, Codes)).
read_file_to_terms(File, Terms, Options) :- reading(File, Options, Stream, terms(Stream, Terms)).

reading(File, Options, Stream, Goal) :-
    include(open_option, Options, OpenOptions),
    setup_call_cleanup(open(File, read, Stream, OpenOptions), Goal, close(Stream)).

open_option(encoding(_)).
open_option(type(_)).
open_option(bom(_)).

terms(Stream, Terms) :-
    read(Stream, Term),
    ( Term == end_of_file -> Terms = [] ; Terms = [Term|Rest], terms(Stream, Rest) ).
