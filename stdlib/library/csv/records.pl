% The text of library(csv): records of fields, with their quotes and line ends.
:- module(csv_records,
          [ record_syntax/4, read_record/3, write_record/3, skip_comments/2, named_separator/2, splits_alike/3,
            throw_at/4
          ]).

%!  record_syntax(+Separator, +IgnoresQuotes, +Strips, -Syntax) is det.
%   Syntax says how read_record/3 reads.
record_syntax(Code, IgnoresQuotes, Strips, syntax(Separator, Ends, Padding, IgnoresQuotes)) :-
    string_codes(Separator, [Code]), string_concat(Separator, "\r\n", Ends),
    ( Strips == true -> delete(` \t`, Code, Blanks), string_codes(Padding, Blanks) ; Padding = "" ).

%!  read_record(+Stream, +Syntax, -Record) is det.
%   Record is a list of strings, which is empty for a blank line, or end_of_file.
read_record(In, Syntax, Record) :-
    peek_code(In, First),
    (   First =:= -1 -> Record = end_of_file
    ;   ( First =:= 0'\n ; First =:= 0'\r ) -> get_code(In, End), end_line(End, In), Record = []
    ;   fields(In, Syntax, Record)
    ).

end_line(End, In) :- ( End =:= 0'\r, peek_code(In, 0'\n) -> get_code(In, _) ; true ).

fields(In, Syntax, [Field|Fields]) :-
    Syntax = syntax(_, Ends, Padding, IgnoresQuotes),
    (   IgnoresQuotes == false, peek_code(In, 0'") -> quoted(In, Ends, Padding, End, Field)
    ;   read_string(In, Ends, Padding, End, Field)
    ),
    ( ( End =:= 0'\n ; End =:= 0'\r ; End =:= -1 ) -> end_line(End, In), Fields = [] ; fields(In, Syntax, Fields) ).

quoted(In, Ends, Padding, End, Field) :-
    line_count(In, Line), get_code(In, _), quoted_parts(In, Line, Parts),
    ( Parts = [Field] -> true ; atomics_to_string(Parts, "\"", Field) ),
    read_string(In, Ends, Padding, End, After),
    (   After == "" -> true
    ;   throw_at(In, Line, syntax_error(text_after_quoted_field),
                 "a quote inside quotes is written twice; is the separator right?")
    ).

% The stretches between doubled quotes.
quoted_parts(In, Line, [Part|Parts]) :-
    read_string(In, "\"", "", End, Part),
    (   End =:= -1 -> throw_at(In, Line, syntax_error(end_of_file_in_quoted_field), "the quote is never closed")
    ;   peek_code(In, 0'") -> get_code(In, _), quoted_parts(In, Line, Parts)
    ;   Parts = []
    ).

%!  throw_at(+Stream, +Line, +Formal, +Problem) is det.
%   Raises an error that names the file and the line.
throw_at(In, Line, Formal, Problem) :-
    (   stream_property(In, file_name(File)) -> format(atom(Text), "~w:~d: ~w", [File, Line, Problem])
    ;   format(atom(Text), "line ~d: ~w", [Line, Problem])
    ),
    throw(error(Formal, context(_, Text))).

%!  write_record(+Stream, +Separator, +Fields) is det.
%   Writes a line, with quotes where they are needed.
write_record(Out, Separator, Fields) :-
    string_concat(Separator, "\"\r\n", Special),
    % A lone field must not pass for a blank line.
    (   Fields = [Only], atom_length(Only, 0) -> Texts = ["\"\""]
    ;   hides_its_separator(Fields) -> string_concat(";\t", Special, Suspect), maplist(written(Suspect), Fields, Texts)
    ;   maplist(written(Special), Fields, Texts)
    ),
    atomics_to_string(Texts, Separator, Line), format(Out, "~w\r\n", [Line]).

% With no comma, or one between digits, a reader would take a bare semicolon or tab for the separator.
hides_its_separator([_]).
hides_its_separator([First, Second|_]) :-
    sub_atom(First, _, 1, 0, Before), char_type(Before, digit),
    sub_atom(Second, 0, 1, _, After), char_type(After, digit).

written(Special, Field, Text) :-
    (   split_string(Field, Special, "", [_]) -> Text = Field
    ;   split_string(Field, "\"", "", Parts), atomics_to_string(Parts, "\"\"", Inside),
        atomics_to_string(["\"", Inside, "\""], Text)
    ).

%!  skip_comments(+Stream, +Prefix) is det.
%   Skips the lines at the top that start with Prefix, and blank ones among them.
skip_comments(In, Prefix) :-
    (   member(Start, [Prefix, "\n", "\r"]), string_length(Start, Length), Length > 0,
        peek_string(In, Length, Ahead), text_to_string(Start, Ahead)
    ->  skip_rest_of_line(In), skip_comments(In, Prefix)
    ;   true
    ).

skip_rest_of_line(In) :- read_string(In, "\r\n", "", End, _), end_line(End, In).

%!  named_separator(+Stream, -Code) is semidet.
%   Takes a first line such as `sep=;`, by which Excel names the separator.
named_separator(In, Code) :-
    peek_string(In, 6, Ahead), string_codes(Ahead, [0's, 0'e, 0'p, 0'=, Code, End]), memberchk(End, `\r\n`),
    skip_rest_of_line(In).

%!  splits_alike(+Text, +Separator, -First) is semidet.
%   The First record of Text has more than one field, and as many as the second, if there is one.
splits_alike(Text, Separator, First) :-
    record_syntax(Separator, false, false, Syntax),
    catch(setup_call_cleanup(open_string(Text, In), maplist(filled_record(In, Syntax), [First, Second]), close(In)),
          error(syntax_error(_), _), fail),
    First = [_, _|_], ( Second == end_of_file -> true ; same_length(First, Second) ).

filled_record(In, Syntax, Record) :- repeat, read_record(In, Syntax, Record), Record \== [], !.
