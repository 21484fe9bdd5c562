:- begin_tests(csv).

saved(Extension, Encoding, Text, Path) :-
    tmp_file_stream(Path, Out, [extension(Extension), encoding(Encoding)]), write(Out, Text), close(Out).

read_text(Text, Options, Rows) :- saved(csv, utf8, Text, Path), csv_read_file(Path, Rows, Options).

test(as_spreadsheets_save, [forall(member(Text, [
        "to,km\n\"a, b\",86.5\n", "\uFEFFto,km\r\n\"a, b\",86.5\r\n", "to,km\r\"a, b\",86.5",
        "\nto,km\n\n\"a, b\",86.5\n \n", "to;km\na, b;86,5\n", "\"to\";\"km\"\n\"a, b\";\"86,5\"\n",
        "to\tkm\na, b\t86.5\n", "sep=|\r\nto|km\r\na, b|86.5\r\n"
    ])), Rows == [row(to, km), row('a, b', 86.5)]]) :-
    read_text(Text, [], Rows).

test(utf16, Rows == [row(a, 1)]) :-
    saved(txt, octet, "\xFF\\xFE\a\x0\\t\x0\1\x0\", Path), csv_read_file(Path, Rows).

test(legacy_encoding, Rows == [row('Tõrva')]) :-
    saved(csv, iso_latin_1, "Tõrva", Path), csv_read_file(Path, Rows, [encoding(iso_latin_1)]).

test(options, [forall(member(Text-Options-Expected, [
        "a, b ,-1,\"x\"\"\ny\","-[]-[row(a, ' b ', -1, 'x"\ny', '')],
        " a , 2 "-[strip(true), functor(r)]-[r(a, 2)],
        "Ab,007"-[convert(false), case(up)]-[row('AB', '007')],
        "\"Ab\",c"-[ignore_quotes(true), case(down)]-[row('"ab"', c)],
        "# one\n\n#two\na,1\n#b,2"-[skip_header(#)]-[row(a, 1), row('#b', 2)],
        "a,b\n\nc"-[match_arity(false)]-[row(a, b), row(''), row(c)],
        "a\n\nb; c"-[]-[row(a), row(''), row('b; c')],
        "a;1,5"-[separator(0';)]-[row(a, '1,5')],
        "a;1,5"-[separator(0';), decimal(0',)]-[row(a, 1.5)],
        "a;1.200"-[decimal(0'.)]-[row(a, 1.2)],
        "a;1,5\nb;2,5"-[]-[row(a, 1.5), row(b, 2.5)],
        "1.200,25;-1 200 300,5;12\u00A0000;1\u202F200,5"-[]-[row(1200.25, -1200300.5, 12000, 1200.5)],
        "555 123;1.100.200.100;1 20,5"-[separator(0';), decimal(0',)]-[row('555 123', '1.100.200.100', '1 20,5')],
        "a;b,c\nd;e,f"-[]-[row('a;b', c), row('d;e', f)],
        "a;b"-[separator(0',)]-[row('a;b')],
        "a;b"-[arity(1)]-[row('a;b')],
        ""-[]-[]
    ])), Rows == Expected]) :-
    read_text(Text, Options, Rows).

test(mistakes_name_their_line, [forall(member(Text-Formal, [
        "a,b\nc,d\ne\n"-domain_error(row_arity(2), 1), "a\nb\n\"c\nd\n"-syntax_error(_),
        "a\nb\n\"c\"d\n"-syntax_error(_), "a;b\n0.125;1,5\nc;1.200\n"-syntax_error(ambiguous_number)
    ])), true(sub_atom(Reason, _, _, _, '.csv:3: '))]) :-
    catch(read_text(Text, [], _), error(Formal, context(_, Reason)), true).

test(a_guessed_separator_is_named, true(sub_atom(Reason, _, _, _, 'taken to be ";"'))) :-
    catch(read_text("a;b\nc;d\ne", [], _), error(_, context(_, Reason)), true).

test(wanted_arity, error(domain_error(row_arity(3), 2))) :- read_text("a,b", [arity(3)], _).

test(row_by_row, all(Line-Row == [1-row(a, 'b\nc'), 2-row(d, e)])) :-
    saved(tsv, utf8, "a\t\"b\nc\"\nd\te\n", Path), csv_read_file_row(Path, Row, [line(Line)]).

test(from_a_stream, Rows == [row(a), end_of_file]) :-
    open_string("a\n", In), csv_options(Format, []),
    findall(Row, ( between(1, 2, _), csv_read_row(In, Row, Format) ), Rows).

test(writing, Codes == `a,"b,c","d""e",1.5,\r\n`) :- phrase(csv([row(a, 'b,c', "d\"e", 1.5, '')]), Codes).
test(decimal_comma, Codes == `a.b;1,5\r\n`) :- phrase(csv([row('a.b', 1.5)], [separator(0';), decimal(0',)]), Codes).
test(grammar, Rows == [row(a, 1)]) :- phrase(csv(Rows), `a,1\n`).

test(both_ways, [forall(member(Rows, [
        [row(''), row(a)], [row('"', '\r\n', ' '), row('', '', '')], [row('a;b'), row('c;d')],
        [row('a\tb')], [row('sep=;')], [row('a;1', 5)], [row(1, '5;a')]
    ])), Again == Rows]) :-
    tmp_file(table, Path), csv_write_file(Path, Rows), csv_read_file(Path, Again).

test(a_bad_row_leaves_the_file, Text == "old") :-
    saved(csv, utf8, old, Path), catch(csv_write_file(Path, [row(a), row(f(x))]), error(type_error(_, f(x)), _), true),
    read_file_to_string(Path, Text, []).

:- end_tests(csv).
