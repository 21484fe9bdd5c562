//! What a program sees is the same on every system and at every word size. `.ci/platforms` runs this on several.

use tamm::{Atom, Engine, Error, Term};

/// The value of `X`, `false`, or the formal part of an error.
fn value(prolog: &mut Engine, goal: &str) -> String {
    match prolog.once(&format!("catch(({goal}), error(X, _), true)")).unwrap() {
        Some(answer) => answer.get::<Term>("X").unwrap().to_string(),
        None => "false".into(),
    }
}

#[track_caller]
fn check(prolog: &mut Engine, cases: &[(&str, &str)]) {
    for (goal, expected) in cases {
        assert_eq!(value(prolog, goal), *expected, "?- {goal}.");
    }
}

// The values in the next three tests are those of the first release, on x86-64.

#[test]
fn a_term_has_one_hash() {
    let prefixes = "findall(A, ( member(N, [0, 1, 3, 5, 9, 16, 17, 36]), \
                                 sub_atom(abcdefghijklmnopqrstuvwxyz0123456789, 0, N, _, A) ), Terms)";
    let cases = [
        (prefixes, "[1442794,14309458,15534904,7586509,5481599,1580180,1099404,10871018]"),
        (r#"Terms = ["", -7, f(1.5, "text", [x])]"#, "[2614942,15573842,4985740]"),
        ("maplist(is, Terms, [2**60, 2**64, -(2**70), 3**100])", "[14291465,2875517,12113815,3393425]"),
    ];
    for (terms, hashes) in cases {
        assert_eq!(value(&mut Engine::new(), &format!("{terms}, maplist(term_hash, Terms, X)")), hashes);
    }
}

#[test]
fn a_seed_gives_the_same_numbers() {
    let cases = [
        ("42", "[579966,245690394346295421907,0.5640399812763518]"),
        ("abc", "[247077,668641956547218978453,0.3724662327100098]"),
        ("123456789012345678901234567890", "[576073,168147369432621158369,0.33533054461771494]"),
    ];
    for (seed, numbers) in cases {
        let goal = format!("set_random(seed({seed})), maplist(is, X, [random(1000000), random(2**70), random_float])");
        assert_eq!(value(&mut Engine::new(), &goal), numbers);
    }
}

#[test]
fn a_game_search_visits_the_same_nodes() {
    let nim = "
        move(Heaps, take(At, Count)) :- nth1(At, Heaps, Size), between(1, Size, Count).
        play(Heaps, take(At, Count), Next) :-
            nth1(At, Heaps, Size, Others), Left is Size - Count, nth1(At, Next, Left, Others).
        worth(Heaps, Worth) :- foldl(mix, Heaps, 0, Worth).
        mix(Size, Sum, More) :- More is (Sum * 7 + Size) mod 23.";
    let mut prolog = Engine::new();
    prolog.consult_str("nim.pl", nim).unwrap();
    let goal = "best_move([moves(move), apply(play), eval(worth)], [5, 6, 7, 8], _, [depth(5), statistics([X|_])])";
    assert_eq!(value(&mut prolog, goal), "nodes(20958)");
}

#[test]
fn a_number_beyond_32_bits_is_not_cut_short() {
    let too_big = "resource_error(memory)";
    let cases = [
        ("arg(4294967297, f(a), X)", "false"),
        ("setarg(4294967297, f(a), X)", "false"),
        ("string_code(4294967297, abc, X)", "false"),
        ("sub_atom(abc, 4294967297, 1, _, X)", "false"),
        ("sub_atom(abc, 2147483648, 2147483649, _, X)", "false"),
        ("length([X], 4294967297)", "false"),
        ("nth1(4294967297, [a], X)", "false"),
        ("findall(N, between(4294967295, 4294967296, N), X)", "[4294967295,4294967296]"),
        ("X is 5 >> 4294967297", "0"),
        ("X is 1 << 4294967297", too_big),
        ("X is 2 ** 4294967297", too_big),
        ("tab(4294967297)", too_big),
        ("format('~*c', [4294967297, 0'x])", too_big),
        ("format('~t~*|', [4294967297])", too_big),
        ("format('~*f', [4294967297, 0.5])", too_big),
        ("length(_, 4294967297)", too_big),
        ("length(_, 2147483649)", too_big),
        ("dynamic(p/4294967297)", "representation_error(max_procedure_arity)"),
        ("write('$stream'(4294967297), a)", "existence_error(stream,'$stream'(4294967297))"),
        ("format(atom(X), '~p', ['$VAR'(4294967297)])", "'X165191049'"),
    ];
    check(&mut Engine::builder().memory_limit(64 << 20).build(), &cases);
}

#[test]
fn the_default_memory_limit_fits_the_address_space() {
    let limit = if usize::BITS > 32 { "2147483648" } else { "805306368" };
    let cases = [("current_prolog_flag(stack_limit, X)", limit), ("length(_, 200000000)", "resource_error(memory)")];
    check(&mut Engine::new(), &cases);
}

#[test]
fn paths_come_back_with_slashes_and_can_be_joined_as_text() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let main = "
        :- prolog_load_context(directory, Folder), atom_concat(Folder, '/sub/helper.pl', Helper), consult(Helper).
        ends(Path, End) :- atom_concat(_, End, Path), \\+ sub_atom(Path, _, _, _, \\), \\+ sub_atom(Path, _, _, _, ?).";
    std::fs::create_dir(folder.path().join("sub")).unwrap();
    std::fs::write(folder.path().join("main.pl"), main).unwrap();
    std::fs::write(folder.path().join("sub/helper.pl"), ":- prolog_load_context(file, F), assertz(own(F)). h.")
        .unwrap();
    let mut prolog = Engine::builder().allow_all_files().build();
    let native = Atom::new(folder.path().join("sub").join("helper.pl").to_str().unwrap());
    assert!(prolog.consult_file(folder.path().join("main.pl"))?.diagnostics().is_empty());
    let goals = [
        "own(Path)",
        "source_file(h, Path)",
        "absolute_file_name(Native, Path)",
        "absolute_file_name(Native, Path, [file_type(prolog)])",
        "open(Native, read, S), stream_property(S, file_name(Path)), close(S)",
        "file_directory_name(Native, Sub), directory_file_path(Sub, 'helper.pl', Path)",
    ];
    for goal in goals {
        let query = format!("{goal}, ends(Path, '/sub/helper.pl'), exists_file(Path), atom(Native)");
        assert!(prolog.query(&query)?.bind("Native", &native).next().transpose()?.is_some(), "{goal}");
    }
    assert!(prolog.once("working_directory(Folder, Folder), ends(Folder, /)")?.is_some());
    let in_folder = if cfg!(windows) { "''" } else { r"'x\\readme'" };
    let cases =
        [("file_name_extension(_, X, 'd.x/readme')", "''"), (r"file_name_extension(_, X, 'd.x\\readme')", in_folder)];
    check(&mut prolog, &cases);
    Ok(())
}
