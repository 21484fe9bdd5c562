save(Path, Text) :- setup_call_cleanup(open(Path, write, Out), write(Out, Text), close(Out)).

folder(Folder) :-
    tmp_file(folder, Folder), directory_file_path(Folder, 'sub/deep', Deep), make_directory_path(Deep),
    forall(member(Name, ['a.pl', 'b.txt', '.hidden.pl', 'sub/c.pl']),
           ( directory_file_path(Folder, Name, Path), save(Path, "fact(1).\n") )).

:- begin_tests(wildcards).

test(fits, forall(member(Pattern-Text, [
        'lev*.pl'-'level1.pl', '*'-'', '{a,b{c,d}}e'-bde, '[a-cx]?'-xy, 'a\\*'-'a*', '*ab'-aab, '*a*b*'-cacbc
    ]))) :-
    wildcard_match(Pattern, Text).

test(misses, [forall(member(Pattern-Text, [a-'A', 'a?'-a, '*a'-ab, '[a-c]'-d, 'a\\*'-ab, '{a,b}'-ab])), fail]) :-
    wildcard_match(Pattern, Text).

test(any_case) :- wildcard_match('*.PL', 'a.pl', [case_sensitive(false)]).
test(unclosed, [forall(member(Pattern, ['[a', '{a,b'])), error(syntax_error(_))]) :- wildcard_match(Pattern, a).

test(many_stars, Result == !) :-
    format(atom(Text), "~`at~40|", []),
    call_with_inference_limit(\+ wildcard_match('*a*a*a*a*a*a*a*a*a*a*b', Text), 10000, Result).

test(files, [forall(member(Pattern-Expected, [
        '*.pl'-['a.pl'], '.*.pl'-['.hidden.pl'], '*/*.pl'-['sub/c.pl'], '?.{txt,pl}'-['a.pl', 'b.txt'],
        '*.no'-[], no-[no]
    ])), setup(folder(Folder)), Names == Expected]) :-
    atom_concat(Folder, /, Inside), atom_concat(Inside, Pattern, Whole), expand_file_name(Whole, Paths),
    maplist(atom_concat(Inside), Names, Paths).

test(many_choices, fail) :-
    findall('{a,aa}', between(1, 60, _), Choices), atomic_list_concat(Choices, Pattern),
    format(atom(Text), "~`at~80|b", []), wildcard_match(Pattern, Text).

:- end_tests(wildcards).

:- begin_tests(files).

test(absolute, [forall(member(Name-Options-Expected, [
        a-[extensions([txt, pl]), access(read)]-['a.pl'], a-[extensions([txt, pl])]-['a.txt'],
        b-[extensions(['.txt', '']), solutions(all)]-['b.txt', b], a-[file_type(prolog), access(exist)]-['a.pl'],
        'a.pl'-[file_type(directory), file_errors(fail)]-[], 'sub/../sub'-[file_type(directory)]-[sub],
        'no/new'-[access(write), file_errors(fail)]-[], new-[access(write)]-[new]
    ])), setup(folder(Folder)), Found == Paths]) :-
    findall(Path, absolute_file_name(Name, Path, [relative_to(Folder)|Options]), Found),
    maplist(directory_file_path(Folder), Expected, Paths).

test(absolute_pattern, [setup(folder(Folder)), all(Name == ['a.pl', 'b.txt'])]) :-
    directory_file_path(Folder, '?.*', Pattern), absolute_file_name(Pattern, Path, [expand(true), solutions(all)]),
    file_base_name(Path, Name).

test(access, [setup(tmp_file(new, Path)), all(Mode == [write, append, none])]) :-
    member(Mode, [read, write, append, exist, none]), access_file(Path, Mode).

test(temporary, Extension-Text == txt-"õ") :-
    tmp_file_stream(Path, Out, [extension(txt), encoding(iso_latin_1)]), write(Out, 'õ'), close(Out),
    size_file(Path, 1), file_name_extension(_, Extension, Path),
    read_file_to_string(Path, Text, [encoding = iso_latin_1]).

test(copy_and_remove, [setup(folder(Folder)), Terms == [fact(1)|tail]]) :-
    directory_file_path(Folder, 'a.pl', Original), directory_file_path(Folder, sub, Sub), copy_file(Original, Sub),
    read_file_to_terms(a, Terms, [relative_to(Sub), extensions([pl]), tail(tail)]),
    delete_directory_and_contents(Folder), \+ exists_directory(Folder).

test(copy_onto_itself, [setup(folder(Folder)), error(permission_error(copy, _, _))]) :-
    directory_file_path(Folder, 'a.pl', File), copy_file(File, Folder).

test(grammar) :- tmp_file(text, Path), save(Path, ab), phrase_from_file(("a", "b"), Path, [encoding(octet)]).

opened(string, In) :- open_string("abcd", In).
opened(file, In) :- tmp_file(text, Path), save(Path, abcd), open(Path, read, In).

test(seek, [forall(member(Kind, [string, file])), setup(opened(Kind, In)), cleanup(close(In)),
            Seen == [1-b, 3-d, 2-c, 0-a]]) :-
    read_string(In, _, "abcd"),
    findall(Place-Char, ( member(Offset-From, [1-bof, 1-current, -2-eof, 0-bof]), seek(In, Offset, From, Place),
                          get_char(In, Char) ), Seen).

test(seek_before_the_start, error(domain_error(position, -1))) :- opened(string, In), seek(In, -1, bof, _).
test(peek, Ahead-All == "ab"-"abcd") :- opened(file, In), peek_string(In, 2, Ahead), read_string(In, _, All), close(In).

test(place_of_a_term, all(Field-Value == [char_count-4, line_count-2, line_position-1, byte_count-4])) :-
    open_string("a.\n b.", In), read(In, _), read_term(In, _, [term_position(Position)]),
    stream_position_data(Field, Position, Value).

test(loading_into_a_module, Module == shelf) :-
    open_string("book(1).", In), load_files(books, [stream(In), module(shelf)]), current_predicate(Module:book/1).

:- end_tests(files).
