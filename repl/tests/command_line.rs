//! Options, exit statuses, and queries from a pipe.

mod common;

use std::io::Read;
use std::process::Stdio;

use common::{Folder, ask};

#[test]
fn exit_statuses_are_those_of_swipl() {
    let folder = Folder::with(&[("bad.pl", "p(1) q.\n"), ("odd.pl", "p(X).\n"), ("quits.pl", ":- halt(5).\n")]);
    let cases: [(&[&str], i32); 18] = [
        (&["-g", "true", "-t", "halt"], 0),
        (&["-g", "fail", "-g", "halt(9)"], 1),
        (&["-g", "throw(up)"], 2),
        (&["-g", "foo("], 2),
        (&["-g", "halt(7)"], 7),
        (&["-t", "fail"], 1),
        (&["-t", "true"], 0),
        (&["absent.pl"], 1),
        (&["bad.pl"], 0),
        (&["quits.pl"], 5),
        (&["-g", "abort"], 1),
        (&["--on-error=status", "bad.pl", "-g", "halt"], 1),
        (&["--on-error=status", "odd.pl"], 0),
        (&["--on-warning=status", "odd.pl"], 1),
        (&["--on-error=halt", "bad.pl", "-g", "halt(7)"], 1),
        (&["-O", "-f", "none", "--no-tty", "--nosignals", "--stack_limit=1g"], 0),
        (&["--no-such-option"], 2),
        (&["--memory-limit=lots"], 2),
    ];
    for (arguments, status) in cases {
        assert_eq!(folder.run(arguments, "").status, status, "{arguments:?}");
    }
}

#[test]
fn files_load_in_order_and_then_the_goals_run() {
    let folder = Folder::with(&[("a.pl", ":- write(a).\n"), ("b c.pl", ":- write(b).\n"), ("s.pl", ":- write(s).\n")]);
    let run =
        folder.run(&["-g", "write(1)", "a", "b c", "-g", "write(2).", "-s", "s.pl", "-t", "write(t)"], "write(no).");
    assert_eq!((run.output.as_str(), run.errors.as_str()), ("sab12t", ""));
}

#[test]
fn a_script_gets_its_arguments_with_or_without_the_dashes() {
    let folder =
        Folder::with(&[("s.pl", ":- initialization(main, main).\nmain(Args) :- print(Args), Args \\== [no].\n")]);
    assert_eq!(folder.run(&["s.pl", "--", "-q", "s.pl"], "").output, "['-q','s.pl']");
    assert_eq!(folder.run(&["s.pl", "x", "-g", "1"], "").output, "[x,'-g','1']");
    assert_eq!(folder.run(&["-q", "s.pl", "--verbose"], "write(no).").output, "['--verbose']");
    assert_eq!(folder.run(&["s.pl", "no"], "").status, 1);
    assert_eq!(folder.run(&["-t", "write(t)", "s.pl"], "").output, "[]t");
    assert_eq!(folder.run(&["-l", "s.pl"], "X = 1.").output, "X = 1.\n\n");
}

#[test]
fn a_file_may_be_named_like_a_subcommand() {
    let folder = Folder::with(&[("check.pl", ":- write(loaded).\n")]);
    assert_eq!(folder.run(&["check.pl"], "").output, "loaded");
}

#[test]
fn the_memory_limit_raises_an_error_that_can_be_caught() {
    let goal = "catch((numlist(1, 3000000, L), msort(L, _)), error(resource_error(_), _), write(full))";
    for option in ["--memory-limit=8m", "--stack-limit=8M"] {
        assert_eq!(Folder::with(&[]).run(&[option, "-g", goal], "").output, "full");
    }
}

#[test]
fn slides_drops_mode_marks() {
    let folder = Folder::with(&[("p.pl", "next (+a, -b).\n")]);
    let run = folder.run(&["--slides", "p.pl"], "next(a, X).");
    assert_eq!((run.output.as_str(), run.errors.as_str()), ("X = b.\n\n", ""));
}

#[test]
fn a_pipe_gets_every_answer_whole_and_no_prompt() {
    let run = ask("", "member(X, [a,b]). X = 1 ; fail.\nnumlist(1, 12,\n L).\nwrite(hi).\nX = Y.\n");
    let numbers = "L = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].";
    assert_eq!(run.output, format!("X = a ;\nX = b.\n\nX = 1 ;\nfalse.\n\n{numbers}\n\nhi\ntrue.\n\nX = Y.\n\n"));
    assert_eq!((run.status, run.errors.as_str()), (0, ""));
}

#[test]
fn answers_show_shared_variables_and_residual_goals() {
    let run = ask("", "length(L, 2), X = f(Y, Y). copy_term([A, _, A], L). freeze(X, write(X)), dif(X, a). X = + .");
    let answers = ["L = [_, _],\nX = f(Y, Y).", "L = [_A, _, _A].", "freeze(X, write(X)),\ndif(X, a).", "X = (+).", ""];
    assert_eq!(run.output, answers.join("\n\n"));
}

#[test]
fn the_top_level_goes_on_after_errors() {
    let run = ask("", "foo(.\nX is 1/0.\nabort.\nX = 1.\n% the end\n");
    assert_eq!((run.status, run.output.as_str()), (0, "X = 1.\n\n"));
    assert!(
        run.errors.contains("syntax error")
            && run.errors.contains("division by zero")
            && run.errors.contains("aborted")
    );
    assert!(!run.errors.contains('\x1b') && !run.errors.contains("empty"));
}

#[test]
fn the_last_query_needs_no_full_stop() {
    assert_eq!(ask("", "X = 1").output, "X = 1.\n\n");
}

#[test]
fn the_program_and_the_top_level_share_the_input() {
    let run = ask("", "read(X).\nhello.\nget_char(C).\nz\n[user].\np(1).\nend_of_file.\np(N).\nhalt(3).\nwrite(no).\n");
    assert_eq!((run.status, run.output.as_str()), (3, "X = hello.\n\nC = z.\n\ntrue.\n\nN = 1.\n\n"));
}

#[test]
fn a_clause_at_the_prompt_gets_a_hint() {
    for clause in ["likes(ann, bob).", "likes(X, X) :- true.", "greeting --> [hi]."] {
        assert!(ask("", clause).errors.contains("[user]."), "{clause}");
    }
    assert!(!ask("", "likes(ann, Who).").errors.contains("[user]."));
    assert!(ask("", ":- dynamic p/1.").errors.contains("leave out the `:-`"));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with(&[("queries", "between(1, inf, X).\n")]);
    for arguments in [&["-g", "repeat, catch(writeln(y), _, true), fail"][..], &[]] {
        let queries = std::fs::File::open(folder.path().join("queries")).unwrap();
        let mut child =
            folder.command(arguments).stdin(queries).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let done = child.wait_with_output().unwrap();
        assert!(done.status.code().is_some() && done.stderr.is_empty(), "{done:?}");
    }
}

#[test]
fn files_that_are_left_open_are_written() {
    let folder = Folder::with(&[]);
    folder.run(&["-g", "open(out, write, S), write(S, kept), halt"], "");
    assert_eq!(std::fs::read_to_string(folder.path().join("out")).unwrap(), "kept");
}

#[test]
fn shell_runs_a_command_in_step_with_the_programs_output() {
    let goal = "writeln(a), shell('echo b'), shell('exit 3', Status), writeln(Status), cd(inner), ls";
    let screen = Folder::with(&[("inner/x.pl", "")]).screen(&["-g", goal, "-t", "halt"], "");
    assert_eq!(screen.lines().collect::<Vec<_>>(), ["a", "b", "3", "x.pl"]);
}

#[test]
fn double_quotes_outlast_only_a_plain_file_on_the_command_line() {
    let codes = ":- set_prolog_flag(double_quotes, codes).";
    let folder = Folder::with(&[("p.pl", codes), ("m.pl", &format!(":- module(m, []). {codes}"))]);
    assert_eq!(folder.run(&["p.pl"], "X = \"a\".").output.trim(), "X = [97].");
    assert_eq!(folder.run(&["m.pl"], "X = \"a\".").output.trim(), "X = \"a\".");
    assert_eq!(folder.run(&["-g", "consult(p)"], "X = \"a\".").output.trim(), "X = \"a\".");
}

#[test]
fn a_loaded_file_does_not_shadow_a_librarys_part_of_the_same_name() {
    let folder = Folder::with(&[("rules.pl", "mine(1).")]);
    let run = folder.run(&["rules.pl"], "turnir(random, random, [show(false)]), mine(X).");
    assert_eq!((run.output.trim(), run.errors.as_str()), ("X = 1.", ""));
}

#[test]
fn the_options_of_swipl_scripts_are_taken() {
    let folder =
        Folder::with(&[("x.pl", "x.\n"), ("x.plt", "t :- x.\n"), ("lib/deep/y.pl", ":- module(y, [y/0]). y.\n")]);
    let quiet =
        folder.run(&["--quiet=true", "--no-debug", "--tty=false", "-F", "none", "--quiet", "x.pl", "-qg", "x"], "");
    assert_eq!((quiet.status, quiet.errors.as_str()), (0, ""));
    for (path, file) in [("own=lib", "own(deep/y)"), ("library=lib/deep", "library(y)")] {
        assert_eq!(folder.run(&["-p", path, "-g", &format!("use_module({file}), y")], "").status, 0, "{path}");
    }
    let read = "absolute_file_name(own(y), Path, [extensions([pl]), access(read)]), exists_file(Path)";
    for goal in [read, "read_file_to_terms(own('y.pl'), [_|_], [])"] {
        assert_eq!(folder.run(&["-p", "own=lib/deep", "-g", goal], "").status, 0, "{goal}");
    }
    assert!(folder.run(&["-p", "own=lib", "-g", "consult(own(z))"], "").errors.contains("cannot find own(z)"));
    for (goal, status) in [("t,halt", 0), ("\\+t,halt", 1), ("t", 1), ("print_message(error,format(e,[])),halt", 1)] {
        let exercism = ["-f", "x.pl", "-s", "x.plt", "-g", goal, "-t", "halt(1)", "--on-error=status", "--", "--all"];
        assert_eq!(folder.run(&exercism, "").status, status, "{goal}");
    }
}

#[test]
fn answers_follow_portray_and_the_write_options() {
    let folder = Folder::with(&[("p.pl", "portray(board(_)) :- write('<board>').\nportray(bad) :- throw(oops).\n")]);
    let queries = "X = f(board(1), Z), Y = f(board(2), Z).\nX = bad.\n\
        set_prolog_flag(answer_write_options, [max_depth(3), quoted(false)]).\nX = board(1), Y = ['A', b, c, d].\n";
    let answers = "X = f(<board>, Z),\nY = f(<board>, Z).\n\nX = bad.\n\ntrue.\n\nX = board(1),\nY = [A, b|...].\n\n";
    assert_eq!(folder.run(&["p.pl"], queries).output, answers);
}
