//! What tamm says of a beginner's mistakes, as it loads, runs or checks a program.

mod common;

use common::{Folder, Run, ask};

#[track_caller]
fn assert_says(run: &Run, parts: &[&str]) {
    for part in parts {
        assert!(run.errors.contains(part), "no {part:?} in:\n{}", run.errors);
    }
}

fn check(program: &str) -> Run {
    Folder::with(&[("p.pl", program)]).run(&["check", "p.pl"], "")
}

#[test]
fn a_slip_is_named_at_its_place_and_the_next_clause_is_kept() {
    let slips = [
        ("p(a)", "1:5", "full stop missing"),
        ("p :-\n    q,\n", "2:6", "should it be a full stop?"),
        ("p(f(a).", "1:2", "add `)`"),
        ("p(f(a) :-\n    q,\n    r.", "1:7", "add `)` before the `:-`"),
        ("p([a).", "1:5", "`]` must come before"),
        ("p('a).", "1:3", "quote is not closed"),
        ("...", "1:1", "`...` is not a clause"),
        ("// it's a comment", "1:1", "a comment starts with `%`"),
        ("# a comment.", "1:1", "a comment starts with `%`"),
        ("Parent(a).", "1:7", "lower-case"),
        ("p(new york).", "1:7", "goes in quotes"),
        ("p(X) :- X <= 1.", "1:11", "`=<`"),
        ("p(X) :- X => 1.", "1:11", "`>=`"),
        ("p(X) :- X != 1.", "1:11", "`\\=`"),
        ("p :- a && b.", "1:8", "as a comma"),
        ("p :- a || b.", "1:9", "`;`"),
        ("p :- if a then b.", "1:9", "Condition -> Then"),
        ("p <- q.", "1:3", "`:-`"),
        ("p(X) : - q(X).", "1:1", "no space in `:-`"),
        ("p(X) :- X is 3 − 1.", "1:16", "not the minus sign"),
        ("p(X) :- X is 7 % 2.", "1:15", "`mod`"),
        ("p(X) :- X is 7 % 2, write(X).", "1:15", "`mod`"),
        ("p :- write('don't'), nl.", "1:16", "written twice"),
        ("p(X) :- X=-1.", "1:10", "space between `=` and `-`"),
        ("p(X):-\\+X=1.", "1:5", "space between `:-` and `\\+`"),
        ("dynamic p/1.", "1:1", "starts with `:-`"),
        (":- consult(family.pl).", "1:18", "name in quotes"),
        ("likes(Mary).", "1:7", "mary or 'Mary'"),
        ("p(X) :-\n    q(X).\n    r(X).", "3:7", "end in a comma?"),
        ("p(A, BVal) :- q(Bval).", "1:6", "BVal and Bval"),
        ("?- member(X, [a]).", "1:11", "type it at the prompt"),
        ("length(a, b).", "1:1", "another name"),
        (":- use_module(library(list)).", "1:1", "did you mean library(lists)?"),
        (":- module(m, [kept/1, kept/2]).", "1:1", "did you mean kept/1?"),
        (":- dynamic p.", "1:1", "number of arguments"),
    ];
    for (slip, place, hint) in slips {
        let run = ask(&format!("{slip}\nkept(X) :- X = yes.\n"), "kept(X).");
        assert_says(&run, &[&format!("p.pl:{place}: "), hint]);
        assert_eq!(run.output, "X = yes.\n\n", "{slip}");
    }
}

#[test]
fn names_that_differ_on_purpose_are_not_called_slips() {
    assert!(!ask("p(Pos1, Move, Pos2, Moves) :- q(Pos2, Moves).", "").errors.contains("the same"));
}

#[test]
fn an_error_names_its_clause_and_the_callers() {
    let run = ask("main :- half(a, X), write(X).\nhalf(N, H) :- H is N / 2.\n", "main.");
    assert_says(&run, &["p.pl:2:17: error", "`a` is an atom", "in half/2 at p.pl:2", "called by main/0 at p.pl:1"]);
}

#[test]
fn an_error_points_at_its_goal_with_the_debugger_on_or_off() {
    for (program, place) in [
        ("p :- q(_),\n    atom_length(_, _),\n    q(_).", "2:5"),
        ("p :- q(X), X > 0,\n    X > a.", "2:7"),
        ("p :- ( q(2)\n     ; absent(1) ), q(_).", "2:8"),
        ("p :- findall(X, ( q(X),\n    absent(X) ), _).", "2:5"),
        (":- dynamic p/0.\np :- q(_),\n    absent(1), q(_).", "3:5"),
        ("p :- phrase(s, [a]).\ns --> [a],\n    { absent(1) }, [].", "3:7"),
        ("user:(p :- q(_),\n    absent(1), q(_)).", "2:5"),
    ] {
        for query in ["p.", "debug, p."] {
            assert_says(&ask(&format!("{program}\nq(1).\n"), query), &[&format!("p.pl:{place}: error")]);
        }
    }
}

#[test]
fn a_clause_that_has_ended_is_not_blamed() {
    let program = "p :- q(_).\nq(1).\n";
    for query in ["p, absent.", "( p -> absent ; true ).", "( p, fail ; absent )."] {
        assert_eq!(ask(program, query).errors, "error: unknown procedure absent/0\n");
    }
    assert!(ask(&format!("{program}:- p.\n:- absent.\n"), "").errors.starts_with("p.pl:4:1: error"));
}

#[test]
fn an_unknown_name_gets_a_suggestion() {
    let folder = Folder::with(&[("family.pl", "parent(a, b).\n"), ("notes.pl.txt", "")]);
    let cases = [
        ("praent(X, Y).", "did you mean parent/2?"),
        ("parent(X).", "did you mean parent/2?"),
        ("apend(X, Y, []).", "did you mean append/3?"),
        ("exit.", "`halt.`"),
        ("main.", "neither main/0 nor main/1"),
        ("[famliy].", "did you mean family.pl?"),
        ("[notes].", "did you mean notes.pl.txt?"),
    ];
    cases.iter().for_each(|(query, hint)| assert_says(&folder.run(&["family"], query), &[hint]));
}

#[test]
fn a_full_memory_names_the_recursion() {
    let cases = [
        ("p(X) :- p(Y), q(X, Y).", "p/1 calls itself before anything else"),
        ("p(X) :- q(X), nl.\nq(X) :- p(X), nl.", "calls itself through"),
        ("p(N) :- M is N + 1, p(M), nl.", "p/1 recurs without end"),
    ];
    for (program, hint) in cases {
        let run = Folder::with(&[("p.pl", program)]).run(&["--memory-limit=8m", "p.pl"], "p(0).");
        assert_says(&run, &["out of memory", hint]);
        assert!(run.errors.lines().count() < 8, "{}", run.errors);
    }
}

#[test]
fn help_finds_what_was_meant() {
    let help = |what: &str| ask("", &format!("help({what}).")).output;
    assert!(help("append").starts_with("append(?Front, ?Back, ?List) is nondet"));
    assert!(help("apend").contains("append/3") && help("gcd").starts_with("is(") && help("lists").contains("last/2"));
    assert!(ask("", "apropos(priority).").output.contains("add_to_heap/4"));
}

#[test]
fn check_finds_mistakes_and_runs_no_goal() {
    let run = check(
        ":- write(ran), dynamic(seen/1).\n:- initialization(halt(7)).\n\
         walk([]).\nwlak([_|T]) :- walk(T, _).\nmain :- walk([]), seen(_), findall(X, absent(X), _), maplist(gone, [1]).\n\
         more :-\n    main,\n\nfact(1).\n",
    );
    let found = ["4:1: warning: nothing calls wlak/1", "walk/2: wrong number", "absent/1", "gone/1", "7:9: warning"];
    assert_says(&run, &found);
    assert_eq!((run.status, run.output.as_str(), run.errors.contains("procedure seen")), (1, "", false));
}

#[test]
fn check_passes_what_is_defined_as_the_program_runs() {
    let run = check("a :- assertz(b(1)), b(_), ( current_predicate(c/0) -> c ; true ).\ng --> [x], g.\n");
    assert_eq!((run.status, run.errors.as_str()), (0, "% no errors, no warnings\n"));
    let run = check("a :- other:b, other:c.\n");
    assert_says(&run, &["module other is not loaded", "no errors, 1 warning"]);
    assert!(!check("a :- insert(1, 2, 3).\n").errors.contains("wrong number"));
}

#[test]
fn check_finds_a_count_that_passes_its_base_case() {
    let power = "power(0, 1).\npower(N, P) :- M is N - 1, power(M, Q), P is N * Q.\n";
    assert_says(&check(power), &["2:1: warning: this clause also matches 0"]);
    for (from, to) in [
        ("1).", "1) :- !."),
        (":- M", ":- N > 0, M"),
        ("power(M", "M >= 0, power(M"),
        ("power(N, P)", "power(N, [P])"),
        ("1).", "1). power(N, 0) :- N < 0, !."),
    ] {
        assert_eq!(check(&power.replace(from, to)).errors, "% no errors, no warnings\n", "{to}");
    }
}

#[test]
fn check_knows_the_board_that_a_player_reads() {
    let run = check(":- module(p, [p/1]).\np(Color) :- ruut(_, _, Color), move_time_left(_).");
    assert_eq!((run.status, run.errors.trim()), (0, "% no errors, no warnings"));
}

#[test]
fn the_flag_unknown_can_make_a_missing_predicate_a_warning() {
    let run = ask(":- set_prolog_flag(unknown, warning).\np :- q.", "p.");
    assert_eq!(run.output.trim(), "false.");
    assert_says(&run, &["warning: unknown procedure q/0"]);
}
