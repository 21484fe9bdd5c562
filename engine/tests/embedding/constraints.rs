//! Constraints beside the limits, the API and the rest of the engine.

use crate::{check, loaded, verdict};
use std::time::Duration;
use tamm::{Detail, Engine, Error, Limits};

const PROGRAM: &str = "
    :- use_module(library(clpfd)).
    list_length([], 0).
    list_length([_|Items], N) :- N #> 0, N #= M + 1, list_length(Items, M).
    count_down(N) :- ( N #= 0 -> true ; N #> 0, M #= N - 1, count_down(M) ).
    pigeons(N) :- length(Holes, N), Last #= N - 1, Holes ins 1..Last, all_different(Holes), label(Holes).
    hoard(X) :- X #\\= _, hoard(X).
";

fn engine() -> Engine {
    loaded(Engine::builder().memory_limit(32 << 20).build(), PROGRAM)
}

fn inferences(engine: &mut Engine, goal: &str) -> i64 {
    let counted = format!("statistics(inferences, _A), {goal}, statistics(inferences, _B), Count is _B - _A");
    engine.once(&counted).unwrap().unwrap().get("Count").unwrap()
}

#[test]
fn an_answer_has_its_domains_and_pending_constraints() {
    let mut engine = engine();
    for (goal, expected) in [
        ("X #> 3, X #\\= 6", "X in 4..5\\/7..sup"),
        ("X #= Y + 2, Y in 1..3", "X in 3..5,\nY+2#=X,\nY in 1..3"),
        ("abs(X - Y) #> 2", "abs(X-Y)#>=3"),
        ("X in 1..3, dif(X, 2), X #> 1, label([X])", "X = 3"),
    ] {
        let mut query = engine.query(goal).unwrap();
        query.next().unwrap().unwrap();
        assert_eq!(query.describe(Detail::Whole), expected, "{goal}");
    }
}

#[test]
fn a_host_binds_a_model_and_reads_its_solutions() {
    let mut engine = engine();
    let query = engine.query("Pair = [X, Y], Pair ins 1..N, X * Y #= N, X #< Y, label(Pair)").unwrap().bind("N", 12);
    let pairs: Vec<Vec<i64>> = query.map(|answer| answer.unwrap().get("Pair").unwrap()).collect();
    assert_eq!(pairs, [[1, 12], [2, 6], [3, 4]]);
}

#[test]
fn a_budget_ends_a_search_and_a_long_propagation() {
    let mut engine = engine();
    let searches =
        ["pigeons(30)", "length(L, 60), L ins 0..1, sum(L, #=, S), S mod 2 #= T, labeling([max(S + T)], L), fail"];
    for goal in searches.into_iter().chain(["[X, Y] ins 0..16000000, X #> Y, Y #> X"]) {
        for limits in [Limits::new().inferences(100_000), Limits::new().time(Duration::from_millis(5))] {
            let stopped = engine.query(goal).unwrap().limits(limits).next();
            assert!(
                matches!(&stopped, Some(Err(error)) if !matches!(error, Error::Exception(_))),
                "{goal}: {stopped:?}"
            );
            check(&mut engine, &[("3 #= X + 1", "X = 2")]);
        }
    }
}

#[test]
fn a_time_limit_ends_the_work_on_huge_factors() {
    let goal = "_A is (1 << 30000000) // 7, _B is (1 << 29000000) // 11 + 1,
        _A * X + _B * Y #= 1, Y #> 0, X #= -_B, fail ; repeat, fail";
    let limits = Limits::new().time(Duration::from_millis(50));
    let stopped =
        loaded(Engine::new(), PROGRAM).query(goal).unwrap().limits(limits).next().map(|answer| answer.map(drop));
    assert!(matches!(stopped, Some(Err(Error::TimeLimit))), "{stopped:?}");
}

#[test]
fn a_long_constraint_is_read_once_for_all_its_variables() {
    let goal = "length(Xs, 50000), Xs ins 0..1, sum(Xs, #=<, 5), copy_term(Xs, _, Goals), length(Goals, 50001)";
    assert_eq!(verdict(&mut loaded(Engine::new(), PROGRAM), goal), "true");
}

#[test]
fn a_wrong_expression_is_shown_in_its_clause() {
    let text = ":- use_module(library(clpfd)).\nhalf(X, Y) :- Y #= X / 2.\n:- half(4, _).";
    let report = Engine::new().consult_str("p.pl", text).map(|report| format!("{report:?}"));
    let told = report.unwrap_or_else(|error| format!("{error:?}"));
    assert!(told.contains("in half/2 at p.pl:2") && told.contains("divided with //"), "{told}");
}

#[test]
fn constraints_count_towards_the_memory_limit() {
    let mut engine = engine();
    for goal in ["hoard(_)", "_ #= 10 ^ 10 ^ 10"] {
        assert_eq!(verdict(&mut engine, goal), "resource_error(memory)", "{goal}");
    }
    assert_eq!(verdict(&mut engine, "X in 1..300000, label([X]), X =:= 300000"), "true");
}

#[test]
fn propagation_ends_on_endless_and_vast_domains() {
    let mut engine = engine();
    for goal in ["X #> 0, X #> Y, Y #> X", "X #> X * X", "[X, Y] ins 0..1000000000000000000000, X #> Y, Y #> X"] {
        assert_eq!(verdict(&mut engine, goal), "true", "{goal}");
        assert_eq!(verdict(&mut engine, &format!("{goal}, X #< 1000000")), "false", "{goal}");
    }
}

#[test]
fn a_new_link_does_not_push_the_bounds_of_a_whole_open_chain() {
    let goal =
        "N #= M + 1, length(_Links, 50), foldl([_, A, B]>>(A #> 0, A #= B + 1), _Links, M, Last), fd_inf(N, Least)";
    assert_eq!(verdict(&mut engine(), &format!("{goal}, Least < 10, Last = 0, N == 51")), "true");
    assert_eq!(verdict(&mut engine(), "numlist(1, 20000, List), list_length(List, N), N == 20000"), "true");
}

#[test]
fn a_comparison_of_integers_makes_no_call() {
    let mut engine = engine();
    let [short, long] = [1000, 2000].map(|steps| inferences(&mut engine, &format!("count_down({steps})")));
    assert!(long - short <= 1000, "{short} and {long}");
}

#[test]
fn labeling_at_random_finds_each_solution_once() {
    let mut engine = engine();
    for options in ["random_value(1)", "random_value(2), enum", "random_variable(3)", "random_variable(4), bisect"] {
        let found = format!("findall(L, (L = [X, Y], L ins 1..3\\/70, X #< Y, labeling([{options}], L)), Found)");
        let goal = format!("{found}, msort(Found, [[1, 2], [1, 3], [1, 70], [2, 3], [2, 70], [3, 70]])");
        assert_eq!(verdict(&mut engine, &goal), "true", "{options}");
    }
}

#[test]
fn a_program_that_lacks_the_import_is_told_of_it() {
    for text in ["p(X) :- X in 1..5.", "p(X) :- X #= 1.", ":- label([1]).", ":- transpose([], _)."] {
        let report = Engine::new().consult_str("p.pl", text).map(|report| format!("{report:?}"));
        let told = report.unwrap_or_else(|error| format!("{error:?}"));
        assert!(told.contains(":- use_module(library(clpfd))."), "{text}: {told}");
    }
}
