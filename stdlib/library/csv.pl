% Comma-separated values, as RFC 4180 describes them and as spreadsheets save them.
:- module(csv,
          [ csv_read_file/2, csv_read_file/3, csv_read_file_row/3, csv_read_stream/3, csv_options/2, csv_read_row/3,
            csv_write_file/2, csv_write_file/3, csv_write_stream/3, csv//1, csv//2
          ]).
:- use_module(library(csv/records)).

%!  csv_read_file(+File, -Rows) is det.
%!  csv_read_file(+File, -Rows, +Options) is det.
%!  csv_read_stream(+Stream, -Rows, +Options) is det.
%   Rows has row(Field, ...) for each record. A field is a number if it spells one, and otherwise an atom. The options
%   are separator(Code), functor(Name), arity(Count), match_arity(false), convert(false), strip(true), case(up),
%   case(down), ignore_quotes(true), skip_header(Prefix) for comment lines at the top, decimal(Code) for the decimal
%   mark, and those of open/4, such as encoding(Name).
%
%   Without separator(Code), a file takes the separator that its line `sep=;` names; a tab if it is a .tsv file; or a
%   semicolon or a tab if that splits its first two records alike, and commas do not or only stand inside numbers. A
%   semicolon found so makes numbers of 86,5 and 1 200,25. Blank lines are left out of a table of several columns,
%   unless there is match_arity(false). Without encoding(Name), a file that is not Unicode is read in the encoding that
%   fits it best, which a warning names.
csv_read_file(File, Rows) :- csv_read_file(File, Rows, []).
csv_read_file(File, Rows, Options) :- reading(File, Options, In, Format, rows(In, Format, Read)), Rows = Read.

csv_read_stream(In, Rows, Options) :-
    csv_options(Format, Options), skip_header(In, Options), rows(In, Format, Read), Rows = Read.

%!  csv_read_file_row(+File, -Row, +Options) is nondet.
%   Row is each of the file's rows in turn. The option line(Number) gives its number, from 1.
csv_read_file_row(File, Row, Options) :-
    select_option(line(Number), Options, Others, _),
    reading(File, Others, In, Format, each_row(In, Format, 1, Number, Row)).

each_row(In, Format, Here, Number, Row) :-
    csv_read_row(In, Read, Format), Read \== end_of_file,
    ( Number-Row = Here-Read ; Next is Here + 1, each_row(In, Format, Next, Number, Row) ).

reading(File, Given, In, Format, Goal) :-
    setup_call_cleanup(
        open_with(File, read, In, Given),
        ( ( option(encoding(_), Given) -> true ; '$guess_encoding'(In) ),
          skip_header(In, Given), with_separator(File, In, Given, Options), table_format(Options, Format), Goal ),
        close(In)).

open_with(File, Mode, Stream, Options) :-
    Names = [encoding, bom, type, alias, eof_action, buffer], warn_of_others(Mode, Names, Options),
    include(is_named(Names), Options, Opening), open(File, Mode, Stream, Opening).

is_named(Names, Option) :- ( Option = (Name = _) -> true ; functor(Option, Name, _) ), memberchk(Name, Names).

warn_of_others(Mode, Further, Options) :-
    own_options(Mode, Task, Own), append(Own, Further, Names), '$heeded_options'(Task, Options, Names).

own_options(write, 'writing CSV', [separator, decimal]).
own_options(read, 'reading CSV',
            [separator, decimal, functor, arity, match_arity, convert, strip, case, ignore_quotes, skip_header]).

skip_header(In, Options) :-
    ( option(skip_header(Prefix), Options) -> skip_comments(In, Prefix) ; true ).

with_separator(File, In, Given, Options) :-
    (   named_separator(In, Code) -> found_separator(Code, Given, Options)
    ;   option(separator(_), Given) -> Options = Given
    ;   has_tabs(File) -> Options = [separator(0'\t)|Given]
    ;   sample_length(Length), peek_string(In, Length, Sample),
        member(Code, `;\t`), splits_alike(Sample, Code, First),
        option(arity(Arity), Given, _), \+ \+ length(First, Arity),
        ( splits_alike(Sample, 0',, _) -> maplist(has_no_comma_but_decimal, First) ; true )
    ->  found_separator(Code, Given, Options)
    ;   Options = Given
    ).

has_no_comma_but_decimal(Field) :- ( sub_string(Field, _, _, _, ",") -> spelt_number(Field, 0',, _) ; true ).

% Enough characters for two records of a wide table.
sample_length(65536).

% Spreadsheets write semicolons where the comma is the decimal mark.
found_separator(Code, Given, Options) :-
    ( Code == 0'; -> Found = [separator(Code), decimal(0',)] ; Found = [separator(Code)] ),
    append(Given, Found, Options).

has_tabs(File) :- file_name_extension(_, Extension, File), downcase_atom(Extension, tsv).

%!  csv_options(-Format, +Options) is det.
%!  csv_read_row(+Stream, -Row, +Format) is det.
%   Row is the next row of Stream, or end_of_file. Format holds the Options of csv_read_file/3, and learns the arity
%   from the first row.
csv_options(Format, Options) :- warn_of_others(read, [], Options), table_format(Options, Format).

table_format(Options, csv(Syntax, Name, Arity, Matches, Conversion)) :-
    separator(Options, Separator), flag_option(ignore_quotes, Options, false, Ignores),
    flag_option(strip, Options, false, Strips), record_syntax(Separator, Ignores, Strips, Syntax),
    option(functor(Name), Options, row), must_be(atom, Name),
    option(arity(Arity), Options, _), ( var(Arity) -> true ; must_be(nonneg, Arity) ),
    flag_option(match_arity, Options, true, Matches), flag_option(convert, Options, true, Converts),
    option(case(Case), Options, preserve), must_be(oneof([preserve, up, down]), Case),
    option(decimal(Decimal), Options, 0'.), must_be(code, Decimal), Conversion = conversion(Converts, Decimal, Case).

separator(Options, Code) :- option(separator(Code), Options, 0',), must_be(integer, Code), must_be(code, Code).

flag_option(Name, Options, Default, Value) :-
    Option =.. [Name, Value], option(Option, Options, Default), must_be(boolean, Value).

csv_read_row(In, Row, Format) :-
    Format = csv(Syntax, Name, Arity, Matches, Conversion), line_count(In, Line), read_record(In, Syntax, Record),
    (   Record == end_of_file -> Row = end_of_file
    ;   Matches == true, Arity \== 1, is_blank(Record, Arity) -> csv_read_row(In, Row, Format)
    ;   ( Record == [] -> Fields = [''] ; values(Record, Conversion, Fields) ),
        ( Conversion = conversion(true, 0',, _) -> maplist(refuse_grouped(In, Line), Record) ; true ),
        length(Fields, Count),
        ( ( Matches == false ; Arity = Count ) -> true ; wrong_arity(In, Line, Syntax, Arity, Record) ),
        Row =.. [Name|Fields]
    ).

is_blank([], _).
is_blank([Only], Arity) :- nonvar(Arity), split_string(Only, "", " \t", [""]).

rows(In, Format, Rows) :-
    csv_read_row(In, Row, Format), ( Row == end_of_file -> Rows = [] ; Rows = [Row|Rest], rows(In, Format, Rest) ).

wrong_arity(In, Line, Syntax, Arity, Record) :-
    length(Record, Written), Count is max(1, Written), arg(1, Syntax, Separator),
    (   Separator \== ","
    ->  format(string(Hint), "the separator is taken to be ~q; give separator(Code) or match_arity(false)", [Separator])
    ;   member(Field, Record), sub_string(Field, _, _, _, ";")
    ->  Hint = "is the separator a semicolon? Give separator(0';)"
    ;   Arity =:= 1 -> Hint = "is there a title above the table? Give skip_header(Prefix) or match_arity(false)"
    ;   Hint = "match_arity(false) allows that"
    ),
    format(string(Problem), "the row has ~d fields, and should have ~d; ~w", [Count, Arity, Hint]),
    throw_at(In, Line, domain_error(row_arity(Arity), Count), Problem).

values([], _, []).
values([Text|Texts], Conversion, [Value|Values]) :-
    Conversion = conversion(Converts, Decimal, Case),
    (   Converts == true, spelt_number(Text, Decimal, Number) -> Value = Number
    ;   Case == preserve -> atom_string(Value, Text)
    ;   Case == up -> upcase_atom(Text, Value)
    ;   downcase_atom(Text, Value)
    ),
    values(Texts, Conversion, Values).

% Where the comma is the decimal mark, a spreadsheet may write 1200 as 1.200.
refuse_grouped(In, Line, Text) :-
    (   split_string(Text, ".", "", [Whole, Group]), string_length(Group, 3), atom_number(Text, Number), float(Number),
        atom_number(Whole, Thousands), Thousands =\= 0, abs(Thousands) < 1000, \+ sub_atom_icasechk(Group, _, e)
    ->  format(string(Problem), "~w may also be ~w~w; give decimal(0'.), or save the file without thousands separators",
               [Text, Whole, Group]),
        throw_at(In, Line, syntax_error(ambiguous_number), Problem)
    ;   true
    ).

spelt_number(Text, Decimal, Number) :-
    (   atom_number(Text, Number) -> true
    ;   Decimal \== 0'., char_code(Mark, Decimal), split_string(Text, Mark, "", [Whole|Fraction]),
        % Without a fraction, points and plain spaces may as well be in an address or a telephone number.
        ( Fraction == [] -> Gaps = "\u00A0\u202F" ; Gaps = "\u00A0\u202F. " ),
        ungrouped(Whole, Gaps, Digits), atomics_to_string([Digits|Fraction], '.', Pointed), atom_number(Pointed, Number)
    ).

ungrouped(Whole, Gaps, Digits) :-
    split_string(Whole, Gaps, "", [Lead|Groups]),
    (   Groups == [] -> Digits = Whole
    ;   atom_number(Lead, Thousands), Thousands =\= 0, abs(Thousands) < 1000,
        forall(member(Group, Groups), ( string_length(Group, 3), split_string(Group, "", "0123456789", [""]) )),
        atomics_to_string([Lead|Groups], Digits)
    ).

%!  csv_write_file(+File, +Rows) is det.
%!  csv_write_file(+File, +Rows, +Options) is det.
%!  csv_write_stream(+Stream, +Rows, +Options) is det.
%   Writes the arguments of each of the Rows as a record. The options are separator(Code), which is a tab for a .tsv
%   file, decimal(Code), and those of open/4.
csv_write_file(File, Rows) :- csv_write_file(File, Rows, []).
csv_write_file(File, Rows, Given) :-
    ( has_tabs(File) -> append(Given, [separator(0'\t)], Options) ; Options = Given ),
    % A bad row must not cost what the file held.
    style(Rows, Options, Style),
    setup_call_cleanup(open_with(File, write, Out, Given), write_rows(Rows, Style, Out), close(Out)).

csv_write_stream(Out, Rows, Options) :-
    warn_of_others(write, [], Options), style(Rows, Options, Style), write_rows(Rows, Style, Out).

style(Rows, Options, Separator-Decimal) :-
    must_be(list, Rows), forall(member(Row, Rows), check_row(Row)),
    separator(Options, Code), char_code(Separator, Code), option(decimal(Mark), Options, 0'.), char_code(Decimal, Mark).

check_row(Row) :- must_be(compound, Row), forall(( arg(_, Row, Field), \+ atomic(Field) ), must_be(atomic, Field)).

write_rows(Rows, Separator-Decimal, Out) :-
    forall(member(Row, Rows),
           ( compound_name_arguments(Row, _, Values), maplist(field_text(Decimal), Values, Fields),
             write_record(Out, Separator, Fields) )).

field_text(Decimal, Value, Text) :-
    (   float(Value), Decimal \== '.' -> split_string(Value, ".", "", Parts), atomics_to_string(Parts, Decimal, Text)
    ;   Text = Value
    ).

%!  csv(?Rows)// is det.
%!  csv(?Rows, +Options)// is det.
%   All the codes that are left spell these Rows. It writes them if Rows is ground, and otherwise reads.
csv(Rows) --> csv(Rows, []).
csv(Rows, Options, Codes, Rest) :-
    (   ground(Rows), \+ is_list(Codes)
    ->  with_output_to(codes(Codes, Rest), csv_write_stream(current_output, Rows, Options))
    ;   setup_call_cleanup(open_codes(Codes, In), csv_read_stream(In, Rows, Options), close(In)), Rest = []
    ).

open_codes(Codes, In) :- must_be(list, Codes), string_codes(Text, Codes), open_string(Text, In).
