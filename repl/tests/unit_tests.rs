//! `library(plunit)`, and the tests of the other libraries that are written with it.

mod common;

use common::{Folder, Run};
use std::path::Path;

fn run(program: &str, goal: &str) -> Run {
    Folder::with(&[("t.pl", program)]).run(&["-g", goal, "-t", "halt", "t.pl"], "")
}

fn run_unit(tests: &str) -> Run {
    run(&format!(":- begin_tests(u).\n{tests}\n:- end_tests(u).\n"), "run_tests")
}

#[test]
fn the_libraries_pass_their_own_tests() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../stdlib/tests/prolog");
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let words = ["--on-error=status", "--on-warning=status", "-g", "run_tests", "-t", "halt"];
        let run = Folder::with(&[]).run(&[&words[..], &[file.to_str().unwrap()]].concat(), "");
        assert!(run.status == 0 && run.errors.ends_with(" passed\n"), "{file:?}:\n{}", run.errors);
    }
}

#[test]
fn every_form_of_test_can_pass() {
    let run = run_unit(
        "test(body) :- member(X, [1, 2]), X > 1.
         test(cut) :- member(X, [1, 2, 3]), ( X > 1 -> ! ; fail ).
         test(checks, [true(X == 1), Y =:= 2.0]) :- X = 1, Y = 2.
         test(variant, X =@= f(_)) :- X = f(_).
         test(rule, X == 1) => X = 1.
         test(fails, fail) :- member(X, [1, 2]), !, X > 1.
         test(choice, nondet) :- member(_, [1, 2]).
         test(all, all(X =:= [2.0, 1])) :- member(X, [2, 1]).
         test(set, set(X == [2, 1])) :- member(X, [1, 2, 1]).
         test(throws, throws(my(_))) :- throw(my(1)).
         test(error, error(type_error(_, _), _)) :- atom_length(f(x), _).
         test(each, [forall(member(X, [1, 2])), setup(Y is X + 1), cleanup(write(Y-Z))]) :- Z is Y * 2.
         test(condition, condition(fail)) :- fail.
         test(fixme, fixme(later)) :- assertion(fail).
         test(blocked, blocked(later)) :- fail.",
    );
    let errors = "% test u:blocked is blocked: later\n% tests: 13 passed, 1 blocked, 1 skipped, 1 fixme\n";
    assert_eq!((run.status, run.output.as_str(), run.errors.as_str()), (0, "2-43-6", errors));
}

#[test]
fn a_failure_shows_its_place_and_both_values() {
    let errors = "t.pl:2:3: error: test u:sum gave a wrong answer (compared by ==)
    2 |   test(sum, X == 3) :- X is 1 + 1.
      |   ^
  expected: 3
  got:      2
% tests: 1 failed
";
    let run = run_unit("  test(sum, X == 3) :- X is 1 + 1.");
    assert!(run.status == 1 && run.errors.starts_with(errors), "{}", run.errors);
}

#[test]
fn each_kind_of_failure_is_named() {
    for (test, words) in [
        ("test(a) :- X = 2, X == 3.", "expected: 3\n  got:      2"),
        ("test(a) :- X = 2, member(X, [_, 1]), atom(X).", "this goal has no answer: atom(2)"),
        ("test(a, true(X > 2)) :- X = 2.", "this does not hold: 2>2"),
        ("test(a, all(X == [1, 2])) :- member(X, [2, 1]).", "expected: [1, 2]\n  got:      [2, 1]"),
        ("test(a, set(X == [1])) :- member(X, []).", "expected: [1]\n  got:      []"),
        ("test(a, X == Y) :- numlist(1, 900, X), select(800, X, a, Y).", "element 800 is 800, and should be a"),
        ("test(a, X == [1]) :- numlist(1, 20, X).", "element 2, 2, is the first too many"),
        ("test(a, [1] == X) :- numlist(1, 20, X).", "element 2, 2, is the first that is missing"),
        ("test(a, fail).", "expected: failure\n  got:      success"),
        ("test(a, throws(f(1))) :- throw(f(_)).", "expected: f(1)\n  got:      f(_A)"),
        ("test(a, throws(x)) :- fail.", "raised no error"),
        ("test(a) :- p(_).\np(X) :- _ is X + 1.", "not sufficiently instantiated\n"),
        ("test(a) :- p(_).\np(X) :- _ is X + 1.", "in p/1 at t.pl:3"),
        ("test(a) :- X = 2, catch(assertion(X == 1), _, true).", "assertion: 2==1\n  expected: 1"),
        ("test(a, [forall(member(X, [1, 2])), X == 1]).", "test u:a for [2] gave"),
        ("test(a, [forall(member(X, [1, 2])), forall(Y = 2), X =:= Y]).", "test u:a for [1, 2] gave"),
        ("test(a, timeout(0.01)) :- repeat, fail.", "time limit exceeded"),
        ("test(a, setup(fail)).", "did not run: its setup failed"),
        ("test(a, condition(throw(x))).", "did not run: its condition raised an error"),
        ("test(a, forall(nothing)).", "did not run: its forall raised an error: unknown procedure"),
        ("test(a, [nodet]).", "nodet is not an option"),
        ("test(a, [fail, throws(x)]).", "cannot expect both fail and throws(x)"),
    ] {
        let run = run_unit(test);
        let is_named = run.errors.starts_with("t.pl:2:1: error: test u:a") && run.errors.contains(words);
        assert!(run.status == 1 && is_named, "{test}\n{}", run.errors);
    }
}

#[test]
fn what_is_doubtful_only_warns() {
    for (test, words) in [
        ("test(a) :- member(_, [1, 2]).", "t.pl:2:1: warning: test u:a left a choice point"),
        (":- end_tests(u).\n:- begin_tests(v).\n:- begin_tests(u).", "the file ends before `:- end_tests`"),
        ("test(a, cleanup(fail)).", "warning: the cleanup fail ended in failure"),
        ("test(a, fixme(old)).", "passes, and is still marked fixme: old"),
        (":- set_test_options([run(make)]).", "the test option run(make) has no effect"),
    ] {
        let run = run_unit(test);
        assert!(run.status == 0 && run.errors.contains(words), "{test}\n{}", run.errors);
    }
}

#[test]
fn a_unit_sees_the_module_and_the_operators_around_it() {
    let program = ":- module(m, []).
        :- op(700, xfx, ===>).
        hidden(outer).
        test(not_a_test) :- fail.
        :- begin_tests(a, [setup(write(up)), cleanup(write(down))]).
        hidden(inner).
        :- begin_tests(b).
        test(nested, X == inner) :- hidden(X), late(_ ===> _).
        :- end_tests(b).
        test(own, X == inner) :- hidden(X), write(-).
        :- end_tests(a).
        late(a ===> b).";
    let run = run(program, "run_tests, m:hidden(outer), \\+ m:hidden(inner)");
    assert_eq!((run.status, run.output.as_str(), run.errors.as_str()), (0, "up-down", "% tests: 2 passed\n"));
}

#[test]
fn tests_are_chosen_and_run_in_the_order_of_the_text() {
    let program = ":- begin_tests(u).\ntest(a, []) :- write(a).\ntest(b) :- write(b).\ntest(c, []) :- write(c).
        :- end_tests(u).\n:- begin_tests(v, [blocked(later)]).\ntest(d) :- write(d).\n:- end_tests(v).";
    assert_eq!(run(program, "run_tests, run_tests(u:b), run_tests([u:[c, a], v])").output, "abcbac");
    assert_eq!(run(program, "run_tests(all, [silent(true)])").errors, "");
    assert!(run(program, "run_tests(u:e)").errors.contains("there is no test u:e"));
    assert!(run(program, "run_tests(w)").errors.contains("unit test w does not exist"));
}

#[test]
fn a_reload_replaces_tests_and_another_file_does_not() {
    let unit = |name: &str| format!(":- begin_tests(u).\ntest({name}) :- write({name}).\n:- end_tests(u).\n");
    let folder = Folder::with(&[("a.pl", ""), ("a.plt", &unit("old")), ("new", &unit("new")), ("b.pl", &unit("b"))]);
    let goal = "load_test_files([]), run_tests, copy_file(new, 'a.plt'), consult('a.plt'), run_tests";
    let run = folder.run(&["-g", goal, "-t", "halt", "a.pl", "b.pl"], "");
    assert_eq!((run.output.as_str(), run.errors.as_str()), ("boldbnew", "% tests: 2 passed\n% tests: 2 passed\n"));
}

#[test]
fn exercism_gets_its_exit_status() {
    let tests = "pending :- current_prolog_flag(argv, ['--all'|_]).
        pending :- write('A TEST IS PENDING!'), fail.
        :- begin_tests(x).
        test(first, condition(true)) :- double(1, 2).
        test(second, condition(pending)) :- double(2, Result), Result == 4.
        :- end_tests(x).";
    let command = ["-f", "x.pl", "-s", "x_tests.plt", "-g", "run_tests,halt", "-t", "halt(1)", "--on-error=status"];
    for (solution, statuses) in [
        ("double(X, Y) :- Y is 2 * X.", [0, 0]),
        ("double(X, Y) :- Y is X + 1.", [0, 1]),
        ("double(X, Y) :- Y is 2 * X.\nbroken(.", [1, 1]),
        ("", [1, 1]),
    ] {
        let folder = Folder::with(&[("x.pl", solution), ("x_tests.plt", tests)]);
        let status = |more: &[&str]| folder.run(&[&command[..], more].concat(), "").status;
        assert_eq!([status(&[]), status(&["--", "--all"])], statuses, "{solution}");
    }
}

#[test]
fn a_check_keeps_units_apart() {
    let unit =
        |name: &str| format!(":- begin_tests({name}).\ntest(a) :- p.\np.\ntest(b) :- p.\n:- end_tests({name}).\n");
    let run = Folder::with(&[("t.pl", &(unit("u") + &unit("v")))]).run(&["check", "t.pl"], "");
    assert!(run.status == 0 && run.errors == "% no errors, no warnings\n", "{run:?}");
}

#[cfg(unix)]
#[test]
fn local_time_is_the_zone_of_the_environment() {
    let goal = "forall(member(Stamp, [1700000000, 1720000000]), format_time(user_output, '%R %z %Z|', Stamp)),
                date_time_stamp(date(2024, 3, 31, 2, 30, 0, _, _, _), Before), write(Before)";
    let mut command = Folder::with(&[]).command(&["-g", goal, "-t", "halt"]);
    let done = command.current_dir("/").env("TZ", "EET-2EEST,M3.5.0/3,M10.5.0/4").output().unwrap();
    assert_eq!(String::from_utf8(done.stdout).unwrap(), "00:13 +0200 EET|12:46 +0300 EEST|1711845000.0");
}
