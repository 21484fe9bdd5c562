:- begin_tests(writing).

test(named_clause, Text == "f(A, Bar) :-\n    g(A, B, B, _).\n") :-
    Options = [variable_names(['A' = X, 'Bar' = Y])],
    with_output_to(string(Text), portray_clause(current_output, (f(X, Y) :- g(X, Z, Z, _)), Options)).

test(unquoted_clause, Text == "f(a,B).\n") :-
    with_output_to(string(Text), portray_clause(current_output, f(a, 'B'), [quoted(false), spacing(standard)])).

test(print_term, Text == "f(B).\n") :-
    with_output_to(string(Text), print_term(f('B'), [write_options([]), fullstop(true), nl(true)])).

test(too_long, fail) :- write_length(abc, _, [max_length(2)]).
test(chars, Term =@= f(X, X)) :- write_to_chars(f('A', 'A'), Codes), read_from_chars(Codes, Term).
test(chars_with_a_full_stop, Term == f(x)) :- read_from_chars("f(x).", Term).

:- end_tests(writing).

:- begin_tests(dates).

test(fields, [forall(member(Format-Expected, [
        '%c'-'Sun Jan  3 00:04:05 2021', '%r %P|%k|%l'-'12:04:05 AM am| 0|12', '%G %g %V %U %W'-'2020 20 53 01 00',
        '%j %u %w %C'-'003 7 0 20', '%f %3f %1f'-'960000 960 9', '%z %:z %s'-'+0530 +05:30 1609612445'
    ])), Text == Expected]) :-
    format_time(atom(Text), Format, date(2021, 1, 3, 0, 4, 5.96, -19800, -, -)).

test(local_time_goes_both_ways, [forall(member(Stamp, [0.0, 1700000000.0, 1720000000.5])), Again == Stamp]) :-
    stamp_date_time(Stamp, date(Year, Month, Day, Hour, Minute, Second, _, _, _), local),
    date_time_stamp(date(Year, Month, Day, Hour, Minute, Second, _, _, _), Again).

test(unknown_field, error(domain_error(time_format, q))) :- format_time(atom(_), '%q', 0).

:- end_tests(dates).

:- begin_tests(free_options).

test(words, Positional-Options == [board, '-v', '--late']-[max_depth(3), fast(true), log(false), name('a=b')]) :-
    Words = ['--max-depth=3', board, '--fast', '--no-log', '-v', '--name=a=b', --, '--late'],
    argv_options(Words, Positional, Options).

:- end_tests(free_options).

:- begin_tests(declared_options).

opt_type(v, verbose, boolean).
opt_type(verbose, verbose, boolean).
opt_type(n, count, nonneg).
opt_type(out, out, atom).

test(words, Positional-Options == [p]-[verbose(true), count(7), count(3), verbose(false), out('12')]) :-
    argv_options(['-vn7', p, '-n', '3', '--no-verbose', '--out', '12'], Positional, Options).

test(mistakes, [forall(member(Words-Mistake, [
        ['-x']-unknown_option(_:x), ['-n']-missing_value(n, nonneg), ['-n', '-1']-value_type(n, nonneg, '-1')
    ])), error(opt_error(Mistake))]) :-
    argv_options(Words, _, _, [on_error(error)]).

:- end_tests(declared_options).
