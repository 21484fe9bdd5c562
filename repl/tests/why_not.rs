//! What `why_not/1` says of programs with one fault each.

mod common;

use common::{Folder, ask};

const SCREEN_LINES: usize = 22;

const FERRY: &str = "\
start(at(west, [goat, wolf], [])).
finish(at(east, [], [goat, wolf])).
load(at(west, West, _), Cargo) :- member(Cargo, West).
load(at(east, _, East), Cargo) :- member(Cargo, East).
load(_, nothing).
cross(nothing, at(Side, West, East), at(Other, West, East)) :- opposite(Side, Other).
cross(Cargo, at(west, W, E), at(east, W1, E1)) :- select(Cargo, W, W1), sort([Cargo|E], E1).
cross(Cargo, at(east, W, E), at(west, W1, E1)) :- select(Cargo, E, E1), sort([Cargo|W], W1).
opposite(west, east).
opposite(east, west).
ferry(State, _) :- finish(State).
ferry(State, Seen) :- load(State, Cargo), cross(Cargo, State, Next), \\+ member(Next, Seen), ferry(Next, [Next|Seen]).
go :- start(State), ferry(State, [State]).
";

/// The account up to its second cause has each of the parts, and the whole fits a screen.
#[track_caller]
fn assert_leads_with(program: &str, goal: &str, parts: &[&str]) {
    let run = ask(program, &format!("why_not(({goal}))."));
    let lead = run.output.split("\n2. ").next().unwrap();
    assert!(parts.iter().all(|part| lead.contains(part)), "not all of {parts:?} in:\n{}{}", run.output, run.errors);
    assert!(run.output.trim().ends_with("true.") && run.output.trim().lines().count() <= SCREEN_LINES, "{run:?}");
}

#[test]
fn a_slip_in_a_search_is_the_first_cause() {
    assert_leads_with(FERRY, "go", &["The goal succeeds"]);
    for (right, wrong, parts) in [
        ("load(at(west", "load(at(laas", ["1. p.pl:3:", "has laas where the call had west"]),
        ("load(_, nothing", "load(_, nothin", ["p.pl:6:", "has nothing where the call had nothin"]),
        ("[], [goat, wolf]", "[], [wolf, goat]", ["1. p.pl:2:", "in another order"]),
    ] {
        assert_leads_with(&FERRY.replace(right, wrong), "go", &parts);
    }
}

#[test]
fn a_test_is_shown_at_its_own_line_with_its_values() {
    let program = "adult(P) :-\n    age(P, A),\n    A + 1 >= 180.\nage(ann, 31).\n";
    assert_leads_with(program, "adult(_)", &["1. p.pl:3: this test never held", "31+1>=180 (32>=180)"]);
}

#[test]
fn it_looks_inside_what_calls_a_goal() {
    let program = "parent(tom, ann).\nis_anne(Child) :- Child == anne.\nstep(tom, down, ann, 1).\nnoun --> [cat].\n";
    for goal in [
        "findall(C, (parent(_, C), is_anne(C)), [_|_])",
        "forall(parent(_, C), is_anne(C))",
        "\\+ \\+ is_anne(ann)",
        "setof(C, (parent(tom, C), is_anne(C)), _)",
        "maplist([C]>>is_anne(C), [ann])",
        "call_with_depth_limit(is_anne(ann), 5, _)",
        "bfs(step, tom, is_anne, _, [])",
    ] {
        assert_leads_with(program, goal, &["1. p.pl:2:", "ann==anne"]);
    }
    let limited = "p :-\n    call_with_depth_limit(q(b), 5, _).\nq(a).\nq(c).";
    assert_leads_with(limited, "p", &["1. p.pl:2: q/1 never succeeded here"]);
    assert_leads_with(program, "phrase(noun, [cats])", &["p.pl:4:", "has cat where the call had cats"]);
}

#[test]
fn common_mistakes_get_a_hint() {
    for (program, goal, hint) in [
        ("p(X) :- \\+ q(X), X = b.\nq(a).", "p(_)", "a negation gives no variable a value"),
        ("p(N) :- N is N + 1.", "p(1)", "cannot change its value"),
        ("p(0).\np(N) :- q(N - 1).\nq(0).", "p(1)", "worked out only by `is`"),
        ("age(ann, 31).", "age(31, ann)", "31 and ann swapped"),
        ("p(+a).", "p(a)", "--slides"),
        ("p :- q(X), write(X), fail.\nq(a).", "p", "needs a last clause that succeeds"),
        ("", "lists:append(a, b, c)", "a is not a list"),
    ] {
        assert_leads_with(program, goal, &[hint]);
    }
    let plan = "plan(c, []).\nplan(From, Plan) :-\n    link(From, To),\n    plan(To, Plan).\nlink(a, b).\nlink(b, c).";
    assert!(ask(plan, "why_not(plan(a, [b, c])).").output.contains("p.pl:4 passes argument 2 on unchanged"));
}

#[test]
fn a_fail_that_drives_no_loop_gets_no_hint() {
    for program in ["p :- q, !, fail.\nq.", "p :- freeze(X, fail), X = 1.", "p, 1 > 2 => true.\np => fail."] {
        let output = ask(program, "why_not(p).").output;
        assert!(output.contains("came to `fail`") && !output.contains("hint") && !output.contains("cut"), "{output}");
    }
}

#[test]
fn it_looks_inside_a_tabled_predicate() {
    let program = ":- table way/2.\nway(X, Y) :- way(X, Z), road(Z, Y).\nway(X, Y) :- road(X, Y).\n\
                   road(tapa, tartu).\nroad(tartu, tapa).\nroad(taru, valga).";
    assert_leads_with(program, "way(tapa, valga)", &["p.pl:6:", "has taru where the call had tartu"]);
    assert_leads_with(program, "tnot(way(tapa, tartu))", &["this negation never held"]);
}

#[test]
fn a_built_in_or_a_table_without_end_is_named() {
    let program = ":- table nat/1.\nnat(0).\nnat(N) :- nat(M), N is M + 1.\np :- nat(-1).";
    let output = Folder::with(&[("p.pl", program)]).run(&["--memory-limit=8m", "p.pl"], "why_not(p).").output;
    assert!(output.contains("p.pl:4: nat/1 took the time or the memory"), "{output}");
}

#[test]
fn a_call_is_shown_with_its_constraints() {
    assert_leads_with("p(X) :- dif(X, a), X = a.", "p(_)", &["With its constraints: dif(A, a), A=a."]);
    let sum = ":- use_module(library(clpfd)).\np(X) :- X in 1..3, q(X).\nq(7).";
    assert_leads_with(sum, "p(_)", &["With its constraints: A in 1..3, q(A)."]);
}

#[test]
fn an_error_that_was_caught_is_a_cause() {
    let program = "p(X) :- catch(q(X), _, fail).\nq(X) :- X > one.";
    assert_leads_with(program, "p(1)", &["1. p.pl:1: catch/3 took an error", "p.pl:2:", "one/0 is not a number"]);
}

#[test]
fn the_clause_that_left_a_variable_unbound_is_named() {
    let program = "p(Y) :- q(1, X), Y is -X.\nq(N, X) :- r(N, best(X)).\nr(0, best(0)).\nr(1, _).";
    assert_leads_with(program, "p(_)", &["p.pl:4: this clause of r/2 had that variable last, in argument 2"]);
    let other = "p :- q(X), catch(_ is X, _, true), atom_length(_, _).\nq(_).";
    assert!(!ask(other, "why_not(p).").output.contains("that variable"));
}

#[test]
fn a_loop_with_a_state_may_repeat_its_call() {
    let program = ":- dynamic c/1.\nc(0).\n\
                   tick :- retract(c(N)), M is N + 1, assertz(c(M)), ( M > 5000 -> true ; tick ).";
    assert_leads_with(program, "tick", &["The goal succeeds"]);
}

#[test]
fn a_limit_around_it_holds() {
    let counted = ask("", "call_with_inference_limit(why_not((repeat, fail)), 200000, R).").output;
    assert_eq!(counted.trim(), "R = inference_limit_exceeded.");
    let timed = ask("", "catch(call_with_time_limit(0.5, why_not(sleep(20))), Ball, true).").output;
    assert_eq!(timed.trim(), "Ball = time_limit_exceeded.");
}

#[test]
fn a_goal_may_have_empty_brackets() {
    assert_leads_with("p :- q().\nq().", "p", &["The goal succeeds"]);
}

#[test]
fn several_goals_need_brackets() {
    assert!(ask("", "why_not(true, fail).").errors.contains("a second pair of brackets"));
}

#[test]
fn a_recursion_that_repeats_itself_is_named() {
    let left = "above(X, Y) :- above(X, Z), on(Z, Y).\nabove(X, Y) :- on(X, Y).\non(a, b).";
    assert_leads_with(left, "above(a, c)", &["p.pl:1: above/2 calls itself", "above(a, _) repeats", ":- table"]);
    let round = "go(X) :-\n    next(X, Y),\n    go(Y).\nnext(a, b).\nnext(b, b).";
    assert_leads_with(round, "go(a)", &["go(b) repeats itself", "p.pl:2: next(b, b) leads to such a call"]);
    assert_leads_with("p :- catch(q, _, true).\nq :- p.", "p", &["does not seem to end", "through", "repeats itself"]);
}

#[test]
fn a_recursion_that_passes_its_base_case_is_named() {
    let program = "power(0, 1).\npower(N, P) :- M is N - 1, power(M, Q), P is 2 * Q.";
    let output =
        Folder::with(&[("p.pl", program)]).run(&["--memory-limit=16m", "p.pl"], "why_not(power(3, 9)).").output;
    for part in ["power/2 calls itself", "The calls differ", "p.pl:2: power(0, _) had been answered"] {
        assert!(output.contains(part), "{output}");
    }
}

#[test]
fn a_list_without_a_value_is_named() {
    let program = "ones([]).\nones([1|Rest]) :- ones(Rest).\np :-\n    ones(List), List = [2].";
    assert_leads_with(program, "p", &["ones/1 gave", "p.pl:4: ones(_) was called with no value for its list"]);
}

#[test]
fn a_big_predicate_is_searched_for_its_nearest_clause() {
    let facts: String = (0..20_000).map(|number| format!("code({number}, n{number}).\n")).collect();
    assert_leads_with(&format!("{facts}code(X, none) :- X < 0."), "code(8, n7)", &["No clause matches code(8, n7)"]);
}

#[test]
fn an_error_a_halt_and_a_cyclic_term_end_in_an_account() {
    assert_leads_with("p :-\n    true,\n    atom_length(_, _).", "p", &["raises an error", "p.pl:3:5"]);
    assert_leads_with("", "halt", &["calls halt"]);
    assert_leads_with("p(g).", "X = f(X), p(X)", &["has g where the call had f(f("]);
}

#[test]
fn it_binds_and_writes_nothing_and_leaves_the_machine_as_it_was() {
    let output = ask("p(1) :- write(noise).", "why_not(p(X)), var(X), \\+ tracing, p(Y).").output;
    assert_eq!(output, "The goal succeeds: p(1)\nnoise\nY = 1.\n\n");
}
