//! The ports that the debugger shows, and the profiler. Without a terminal a trace waits for no key.

mod common;

use common::{ask, without_addresses};

/// The lines of a trace, without their places.
fn trace(program: &str, query: &str) -> Vec<String> {
    let output = without_addresses(&ask(program, &format!("trace, {query}")).output);
    let lines = output.lines().map(|line| line.split("   %").next().unwrap().trim().to_owned());
    lines.filter(|line| !line.is_empty()).collect()
}

#[test]
fn the_body_of_a_fact_is_never_a_call() {
    let query = "setof(D, N^(between(1, 300, N), call_with_depth_limit(forall(between(1, N, _), p), 5, D)), Depths).";
    assert_eq!(common::ask("p.", query).output.trim(), "Depths = [2].");
}

#[test]
fn backtracking_shows_redo_and_fail() {
    let ports = [
        "Call: (1) p(_)",
        "Call: (2) n(_)",
        "Exit: (2) n(1)",
        "Call: (2) 1>1",
        "Fail: (2) 1>1",
        "Redo: (2) n(_)",
        "Exit: (2) n(2)",
        "Call: (2) 2>1",
        "Exit: (2) 2>1",
        "Exit: (1) p(2)",
        "X = 2.",
    ];
    assert_eq!(trace("p(X) :- n(X), X > 1.\nn(1).\nn(2).\n", "p(X)."), ports);
}

#[test]
fn a_cut_leaves_nothing_to_redo() {
    let ports =
        ["Call: (1) p", "Call: (2) n(_)", "Exit: (2) n(1)", "Call: (2) 1>1", "Fail: (2) 1>1", "Fail: (1) p", "false."];
    assert_eq!(trace("p :- n(X), !, X > 1.\np.\nn(1).\nn(2).\n", "p."), ports);
}

#[test]
fn tracing_changes_no_answers() {
    let program = "\
        n(1). n(2). n(3).
        t(X) :- ( n(X), X > 1, ! ; X = no ).
        t(never).
        u(X) :- call((n(X), !)) ; \\+ (n(X), !, fail), X = neg ; ( n(X) *-> true ; X = no ) ; G = !, G, X = last.
        u(X) :- ( n(X), ! -> true ; true ).
        u(X) :- catch((n(Y), Y > 2, throw(Y)), X, true).
        u(X) :- freeze(Y, X = woken), n(Y), !.
        u(never).";
    let query = "findall(X, t(X), T), findall(X, u(X), U).";
    let answer = ["T = [2],", "U = [1, neg, 1, 2, 3, last, 1, 3, woken]."];
    assert_eq!(ask(program, query).output.trim(), answer.join("\n"));
    assert!(trace(program, query).ends_with(&answer.map(String::from)));
}

#[test]
fn an_exception_leaves_through_each_goal() {
    let lines = trace("p :- q, true.\nq :- throw(up).\n", "catch(p, _, true).");
    let left: Vec<&str> = lines.iter().filter_map(|line| line.strip_prefix("Exception: ")).collect();
    assert_eq!(left, ["(4) throw(up)", "(3) q", "(2) p"]);
}

#[test]
fn it_goes_into_meta_calls_and_search_callbacks() {
    let program = "step(a, go, b, 1).\nsame(X, X).\n";
    assert!(trace(program, "maplist(same, [1], L).").contains(&"Exit: (2) same(1, 1)".into()));
    assert!(trace(program, "once(bfs(step, a, ==(b), Path, [])).").contains(&"Exit: (3) step(a, go, b, 1)".into()));
}

#[test]
fn a_spy_point_starts_the_trace_and_ports_name_their_lines() {
    let run = ask("p :- q, r.\nq.\nr.\n", "spy(r). p. nospy(r). p.");
    let ports: Vec<&str> = run.output.lines().filter(|line| line.contains(": (")).collect();
    assert_eq!(ports, [" * Call: (2) r   % p.pl:1", " * Exit: (2) r   % p.pl:3", "   Exit: (1) p   % p.pl:1"]);
}

#[test]
fn trace_1_shows_one_predicate_until_it_is_taken_off() {
    let run = ask("p :- q, r.\nq.\nr.\n", "trace(q). p. trace(q, -call). p. trace(q, -all). p.");
    let ports: Vec<&str> = run.output.lines().filter(|line| line.contains(": (")).map(str::trim).collect();
    assert_eq!(ports, ["Call: (2) q   % p.pl:1", "Exit: (2) q   % p.pl:2", "Exit: (2) q   % p.pl:2"]);
}

#[test]
fn a_tabled_predicate_is_one_step() {
    let program = ":- table r/1.\nr(X) :- r(X).\nr(1).\n";
    assert_eq!(trace(program, "r(1)."), ["Call: (1) r(1)", "Exit: (1) r(1)", "true."]);
}

#[test]
fn the_profile_ranks_predicates_by_their_work() {
    let program = "main :- light(20000), heavy(200000).\n\
        light(0) :- !.\nlight(N) :- M is N - 1, light(M).\n\
        heavy(0) :- !.\nheavy(N) :- M is N - 1, heavy(M).\n";
    let output = ask(program, "profile(main).").output;
    let rows: Vec<&str> = output.lines().skip(1).collect();
    assert!(rows[0].contains("heavy/1") && rows[0].contains("p.pl:4") && rows[1].contains("light/1"), "{output}");
}
