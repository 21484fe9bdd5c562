//! What tamm cannot do, write or read, it says so, once.

mod common;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use common::{Folder, Run};

fn load(program: &str, arguments: &[&str]) -> Run {
    Folder::with(&[("p.pl", program)]).run(&[arguments, &["p.pl"]].concat(), "")
}

fn goal(text: &str) -> Run {
    Folder::with(&[]).run(&["-g", text, "-t", "halt"], "")
}

fn count(run: &Run, part: &str) -> usize {
    run.errors.matches(part).count()
}

#[test]
fn a_setting_without_effect_warns_once() {
    let settings = [
        "set_prolog_flag(stack_limit, 4000000000)",
        "set_prolog_flag(float_zero_div, infinity)",
        "set_prolog_flag(answer_write_options, [dotlists(true)])",
        "write_term(a, [no_lists(true)])",
        "term_string(_, \"a\", [subterm_positions(_)])",
        "open(f, write, S, [lock(write)]), close(S)",
        "set_stream(user_input, timeout(1))",
        "load_files([], []), load_files(library(lists), [must_be_module(true)])",
        "dynamic(p/1 as incremental)",
        "prompt(_, '> ')",
        "set_prolog_stack(global, limit(1))",
        "absolute_file_name(f, _, [extension(pl)])",
        "tell(f), told, read_file_to_string(f, _, [encodng(utf8)])",
        "wildcard_match(a, a, [nocase(true)])",
        "argv_options([], _, _, [unknown_option(pass)])",
        "tmp_file_stream(_, S, [dir(here)]), close(S)",
        "csv_write_file(f, [], [strip(true)])",
        "tell(f), told, csv_read_file(f, _, [line(_)])",
        "absolute_file_name(f, _, [file_type(executable)])",
        "set_prolog_flag(tmp_dir, here)",
        "phrase(csv(_, [seperator(59)]), [])",
    ];
    for setting in settings {
        let run = goal(&format!("forall(between(1, 2, _), ({setting}))"));
        assert_eq!((run.status, count(&run, "has no effect")), (0, 1), "{setting}: {}", run.errors);
    }
    let heeded = "set_prolog_flag(encoding, utf8), set_prolog_flag(mine, 1), write_term(a, [no_lists(false)]), \
        set_stream(user_output, buffer(false)), set_stream(user_input, encoding(utf8)), prompt(_, '')";
    assert_eq!(goal(heeded).errors, "");
}

#[test]
fn a_created_flag_keeps_its_type_and_its_access() {
    let run = goal(
        "create_prolog_flag(history, 1, [access(read_only)]), create_prolog_flag(history, 2, [keep(true)]), \
         catch(create_prolog_flag(history, 2, []), error(A, _), true), \
         catch(create_prolog_flag(size, a, [type(integer)]), error(B, _), true), set_prolog_flag(size, b), print(A-B)",
    );
    let errors = "permission_error(modify,flag,history)-type_error(integer,a)";
    assert_eq!((run.output.as_str(), run.errors.as_str()), (errors, ""));
}

#[test]
fn rules_among_ordinary_clauses_warn_and_raise_nothing() {
    for program in ["a(1) => true.\na(X) :- X = 2.\n", "a(2).\na(1) => true.\n"] {
        let run = load(program, &["-g", "a(1), a(2), \\+ a(3)"]);
        assert_eq!((run.status, count(&run, "p.pl:2:1: warning: a/1 has both")), (0, 1), "{}", run.errors);
    }
    assert_eq!(goal("assertz((a(1) => true)), assertz(a(2)), assertz((a(3) => true)), a(2), \\+ a(4)").status, 0);
}

#[test]
fn a_hook_is_called_or_warns() {
    for hook in ["prolog_load_file(_, _).", ":- multifile exception/3. exception(_, _, fail)."] {
        assert_eq!(count(&load(hook, &[]), "never calls the hook"), 1, "{hook}");
    }
    assert_eq!(load("exception(penguin, flies, no).", &[]).errors, "");
    let own = "prolog:error_message(late(N)) --> ['~w days late'-[N]].\n:- print_message(error, error(late(2), _)).";
    assert_eq!(count(&load(own, &[]), "error: 2 days late"), 1);
}

#[test]
fn an_error_in_a_directive_is_not_put_on_the_clause_that_loads_it() {
    let part = ":- use_module(library(none)).\n:- nothing.\nbad :- atom_length(_, _), true.\n:- bad.\n";
    let folder = Folder::with(&[("p.pl", "go :- consult(part), nl.\n"), ("part.pl", part)]);
    let errors = folder.run(&["-g", "go", "p.pl"], "").errors;
    let places: Vec<_> = errors.lines().filter_map(|line| Some(line.split_once(": error")?.0)).collect();
    assert_eq!(places, ["part.pl:1:1", "part.pl:2:1", "part.pl:3:8"], "{errors}");
}

#[test]
fn what_tamm_lacks_gets_one_message_and_other_mistakes_keep_theirs() {
    let programs = [
        (
            "XPCE",
            ":- use_module(library(pce)).\na :- new(@p, picture).\nb :- send(@p, open).\nc(P) :- send(P, clear).\n",
        ),
        ("XPCE", "a :- new(@p, picture).\nb :- draw(@p).\nc :- a, b.\n"),
        ("dicts", "a(point{x: 1}).\nb(P, X) :- X = P.x.\nc(_{}).\nd :- a(P), get_dict(x, P, _).\n"),
        ("dicts", "a(pt{x: 1}).\nP.twice() := X :- X is 2 * P.x.\n"),
        ("rational", "a(X) :- X is 1 rdiv 3.\nb(X) :- X > rationalize(0.5).\n:- a(_).\n"),
        ("constraints over reals", ":- use_module(library(clpr)).\na(X) :- {X =< 2}, maximize(X).\n"),
        ("dicts", "a(pt{x: 1}).\nb(P, K, X) :- X = P.K.\nc(P, Q) :- P >:< Q.\n:- a(_).\n"),
        ("XPCE", ":- use_module(library(pce)).\nvariable(x, int*, both).\ngo :- new(@p, a).\n:- go.\n"),
        ("constraints over reals", ":- use_module(library(clpb)).\na(X, ~X).\n"),
        ("rational", "a(1r3).\nb(X) :- X is 2r5 + 1.\n"),
        (
            "CHR",
            ":- use_module(library(chr)).\n:- chr_constraint leq/2.\nsame @ leq(X, X) <=> true.\na :- leq(1, 2).\n",
        ),
        ("regular", ":- use_module(library(pcre)).\na(X) :- re_match(\"a\", X).\n"),
        (
            "HTTP",
            ":- use_module(library(http/http_server)).\n:- use_module(library(http/json)).\na :- json_read(_, _).\n",
        ),
        ("threads", ":- thread_create(true, _, []).\na(Id) :- thread_join(Id, _).\n"),
    ];
    for (lack, program) in programs {
        for command in [&[][..], &["check"]] {
            let run = load(&format!("{program}slip(a b).\n"), command);
            let counts =
                [&format!("error: tamm has no {lack}"), "syntax error", ": error:"].map(|part| count(&run, part));
            assert_eq!(counts, [1, 1, 2], "{}", run.errors);
        }
    }
    assert!(goal("re_match(a, b)").errors.contains("tamm has no regular expressions"));
    assert!(goal("_ is 1 rdiv 3").errors.contains("tamm has no rational numbers"));
    assert!(goal("_ is 1r3").errors.starts_with("query:1:7: error: tamm has no rational numbers"));
    assert!(goal("_ = point{x: 1}").errors.contains("tamm has no dicts"));
    for own in ["a :- free(b).", "send(_).\na :- send(b, c).", "news(_, _).\na :- new(b, c).", "a :- http_code(1)."] {
        assert_eq!(count(&load(own, &["check"]), "error: unknown procedure"), 1, "{own}");
    }
    for slip in ["a <=> b.", "a(X) :- b, X = X.c(1).", "a --> b{c}.", ":- consult(Family.pl)."] {
        assert_eq!(count(&load(slip, &[]), "syntax error"), 1, "{slip}");
    }
}

#[test]
fn a_variable_alone_in_its_branch_is_named_there() {
    let clauses = [
        ("a :- ( p(Y) ; q(Y) ).", Some("1:10: warning: singleton variable in a branch: Y")),
        ("a :- ( p(Y) -> q(Y) ; r(Y) ).", Some("1:25: warning: singleton variable in a branch: Y")),
        ("a :- \\+ p(Y), q(Y).", Some("1:11: warning: singleton variable under \\+: Y")),
        ("a --> ( [Y, Y] ; [Y] ).", Some("1:19: warning: singleton variable in a branch: Y")),
        ("a :- ( p(Y) ; q(Y) ), r(Y).", None),
        ("a(Y) :- ( p(Y) ; \\+ q(Y) ).", None),
        ("a :- ( p(Y), ( b ; q(Y) ) ; c ).", None),
        ("a :- ( p(_Y) ; q(_Y) ).", None),
        (":- style_check(-singleton). a :- ( p(Y) ; q(Y) ).", None),
    ];
    for (clause, warning) in clauses {
        let errors = load(clause, &[]).errors;
        assert_eq!(errors.lines().next().and_then(|line| line.strip_prefix("p.pl:")), warning, "{clause}");
    }
}

#[test]
fn bytes_that_are_not_utf_8_are_named_with_their_line() {
    let folder = Folder::with(&[]);
    let read = "open(data, read, S), read_string(S, _, Text), string_length(Text, Length), write(Length)";
    for (bytes, length) in [(&b"a.\nT\xf5nu J\xe4rv.\n"[..], "14"), (b"a.\n\xc3", "4")] {
        std::fs::write(folder.path().join("data"), bytes).unwrap();
        let run = folder.run(&["-g", read, "-t", "halt"], "");
        assert_eq!(
            (run.output.as_str(), count(&run, "data:2:"), count(&run, "is not UTF-8")),
            (length, 1, 1),
            "{run:?}"
        );
    }
    for start in [&b":- encoding(utf8).\n"[..], b"\xef\xbb\xbfa.\n"] {
        std::fs::write(folder.path().join("p.pl"), [start, b"name('T\xf5nu').\n"].concat()).unwrap();
        assert!(folder.run(&["p.pl"], "").errors.starts_with("p.pl:2:8: warning: the file says that it is UTF-8"));
    }
}

#[test]
fn a_table_in_a_legacy_encoding_is_read_whole_with_a_warning() {
    let folder = Folder::with(&[]);
    std::fs::write(folder.path().join("t.csv"), b"town;km\r\nP\xe4rnu;86,5\r\nT\xfcri;2\r\n").unwrap();
    let run = folder.run(&["-g", "csv_read_file('t.csv', Rows), print(Rows)", "-t", "halt"], "");
    assert_eq!(run.output, "[row(town,km),row('Pärnu',86.5),row('Türi',2)]");
    assert_eq!((count(&run, "t.csv:2:2: warning: the file is not UTF-8"), count(&run, "warning")), (1, 1));
}

#[test]
fn a_stream_writes_its_encoding_or_raises_an_error() {
    let folder = Folder::with(&[]);
    let write = |options: &str| {
        let run = folder.run(&["-g", &format!("open(f, write, S, {options}), write(S, 'õ\\x416\\'), close(S)")], "");
        (run.status, std::fs::read(folder.path().join("f")).unwrap())
    };
    assert_eq!(write("[encoding(utf16le), bom(true)]"), (0, vec![0xff, 0xfe, 0xf5, 0, 0x16, 4]));
    assert_eq!(write("[encoding(iso_latin_1)]").0, 2);
    std::fs::write(folder.path().join("f"), b"\xf5").unwrap();
    let read = "open(f, read, S), set_stream(S, encoding(iso_latin_1)), get_code(S, Code), write(Code)";
    assert_eq!(folder.run(&["-g", read], "").output, "245");
}

#[cfg(target_os = "linux")]
#[test]
fn a_last_write_that_fails_spoils_the_exit_status() {
    let folder = Folder::with(&[]);
    for goal in ["write(a)", "writeln(a)", "write(a), halt", "open('/dev/full', write, S), write(S, a), halt"] {
        let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
        let done = folder.command(&["-g", goal, "-t", "halt"]).stdout(full).output().unwrap();
        assert!(!done.status.success() && String::from_utf8_lossy(&done.stderr).contains("No space left"), "{goal}");
    }
    let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    assert_eq!(folder.command(&["--version"]).stdout(full).output().unwrap().status.code(), Some(1));
}

#[test]
fn output_arrives_while_a_computation_goes_on() {
    let folder = Folder::with(&[]);
    let goals = [
        "writeln(1), writeln(last), repeat, fail",
        "forall(between(1, 999, N), writeln(N)), writeln(last), repeat, fail",
        "forall(between(1, 999, N), writeln(N)), writeln(last), _ is 7 ** 1000000000",
    ];
    for goal in goals {
        let limited = format!("call_with_time_limit(60, ({goal}))");
        let mut child = folder.command(&["-g", &limited]).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == "last") && child.try_wait().unwrap().is_none(), "{goal}");
        child.kill().and_then(|()| child.wait()).unwrap();
    }
}
