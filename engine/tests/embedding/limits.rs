//! Time, inferences, memory and interrupts. The goals here would otherwise run for hours, or for ever.

use crate::{check, loaded, outcome, verdict};
use std::sync::mpsc;
use std::time::Duration;
use tamm::{Engine, Error, Limits};

const PROGRAM: &str = "
    spin :- spin.
    stubborn(Goal) :- catch(Goal, _, true), stubborn(Goal).
    breed :- call_cleanup(spin, breed).
    doubled(0, _, Term, Term) :- !.
    doubled(N, Name, Inner, Term) :- Outer =.. [Name, Inner, Inner], M is N - 1, doubled(M, Name, Outer, Term).
    alternate([], _, _, []).
    alternate([Key|Keys], A, B, [A-Key|Items]) :- alternate(Keys, B, A, Items).
    next(N, up, M, 1) :- M is N + 1.
";

const MOMENT: Duration = Duration::from_millis(20);

fn limited(limits: Limits) -> Engine {
    let mut engine = loaded(Engine::new(), PROGRAM);
    engine.set_limits(limits);
    engine
}

/// Each tries to outlive a limit that ends the goal `@`.
const EVASIONS: [&str; 10] = [
    "@",
    "stubborn(@)",
    "call_cleanup(@, spin)",
    "call_cleanup(true, @)",
    "call_cleanup(throw(x), @)",
    "call_cleanup(@, breed)",
    "stubborn(call_with_budget(@, [time(1000), inferences(1000000000000), memory(1000000000)], _))",
    "stubborn(call_with_time_limit(1000, @))",
    "'$end_limit'(0), stubborn(@)",
    "freeze(X, stubborn(@)), findall(X, X = 1, _)",
];

#[test]
fn no_program_outlives_a_limit() {
    for (limits, goal, expected) in [
        (Limits::new().time(MOMENT), "spin", "TimeLimit"),
        (Limits::new().inferences(20_000), "spin", "InferenceLimit"),
        (Limits::new().memory(1 << 20), "findall(x, repeat, _)", "MemoryLimit"),
    ] {
        let mut engine = limited(limits);
        for evasion in EVASIONS {
            assert_eq!(verdict(&mut engine, &evasion.replace('@', goal)), expected, "{evasion}");
        }
        engine.set_limits(Limits::new());
        check(&mut engine, &[("X = 1", "X = 1")]);
    }
}

/// Two to the sixtieth retries, none of which calls anything.
fn disjunctions() -> String {
    format!("{}fail", "(true ; true), ".repeat(60))
}

#[test]
fn limits_hold_where_nothing_is_called() {
    let program = format!("retries :- {}.", disjunctions());
    for (limits, expected) in
        [(Limits::new().time(MOMENT), "TimeLimit"), (Limits::new().inferences(5000), "InferenceLimit")]
    {
        let mut engine = limited(limits);
        engine.consult_str("retries.pl", &program).unwrap();
        for goal in ["retries", "stubborn(retries)", "call_cleanup(spin, retries)", &disjunctions()] {
            assert_eq!(verdict(&mut engine, goal), expected, "{goal}");
        }
    }
}

#[test]
fn a_hundred_retries_spend_one_inference() {
    // About two to the seventeenth retries.
    let program = format!("retries :- {}fail.", "(true ; true), ".repeat(17));
    let counted = "counted(N) :- statistics(inferences, A), \\+ retries, statistics(inferences, B), N is B - A.";
    check(
        &mut loaded(Engine::new(), &format!("{program}\n{counted}")),
        &[
            ("call_with_budget(retries, [inferences(1000)], exceeded(Kind, _))", "Kind = inferences"),
            ("call_with_budget(retries, [inferences(3000)], Outcome)", "Outcome = false"),
            ("\\+ (counted(N), N > 10)", "N = _0"),
        ],
    );
}

#[test]
fn no_program_outlives_an_interrupt() {
    let (mut engine, (started, has_started)) = (limited(Limits::new()), mpsc::channel());
    engine.define("started", move || Ok(started.send(()).is_ok())).unwrap();
    let stop = engine.interrupt_handle();
    let watcher = std::thread::spawn(move || has_started.iter().for_each(|()| stop.interrupt()));
    for goal in EVASIONS.map(|evasion| evasion.replace('@', "(started, spin)")) {
        assert_eq!(verdict(&mut engine, &goal), "Interrupted", "{goal}");
    }
    check(&mut engine, &[("started, sleep(100000)", "Interrupted"), ("X = 1", "X = 1")]);
    // This handler runs when the query is dropped.
    check(&mut engine, &[("call_cleanup((true ; true), (started, spin))", "true"), ("X = 1", "X = 1")]);
    drop(engine);
    watcher.join().unwrap();
}

#[test]
fn an_interrupt_waits_for_the_next_answer_unless_it_is_taken_back() {
    let mut engine = Engine::new();
    let stop = engine.interrupt_handle();
    stop.interrupt();
    check(&mut engine, &[("true", "Interrupted"), ("true", "true")]);
    stop.interrupt();
    stop.cancel();
    let mut query = engine.query("repeat").unwrap();
    assert!(query.next().unwrap().is_ok());
    stop.interrupt();
    assert_eq!((query.next(), query.next()), (Some(Err(Error::Interrupted)), None));
}

#[test]
fn time_stops_long_built_ins() {
    let mut engine = limited(Limits::new().time(MOMENT));
    for goal in [
        "sleep(100000)",
        "_ is 7 ^ 500000000",
        "X is (1 << 400000000) - 1, _ is X * X",
        "X is (1 << 400000000) - 1, _ is X // (X >> 200000001)",
        "X is (1 << 400000000) - 1, write(X)",
        "X is (1 << 400000000) - 1, atom_length(X, _)",
        "X is (1 << 400000000) - 1, format('~d', [X])",
        "X is (1 << 400000000) - 1, nth_integer_root_and_remainder(3, X, _, _)",
        "X is (1 << 100000) - 1, _ is powm(3, X * X, X - 2)",
        "doubled(80, +, 1, Sum), _ is Sum",
        "doubled(80, f, x, Term), write(Term)",
        "doubled(80, ',', true, Goal), Goal",
        "doubled(80, ',', !, Goal), Goal",
        "doubled(80, ',', [], Body), phrase(Body, [])",
        "format(atom(A), '~*c', [1000000, 0'a]), sub_atom(A, _, _, _, S), S == b",
        "length(_, N), N < 0",
        "dfs(next, 0, ==(never), _, [])",
    ] {
        assert_eq!(verdict(&mut engine, &format!("stubborn(({goal}))")), "TimeLimit", "{goal}");
    }
}

#[test]
fn time_stops_a_huge_sort() {
    let mut engine = limited(Limits::new());
    // Every comparison walks two long lists.
    let setup = "numlist(1, 100000, A), numlist(1, 100000, B), alternate(A, A, B, Items)";
    for sort in ["msort(Items, _)", "sort(Items, _)", "keysort(Items, _)", "sort(0, @>=, Items, _)"] {
        let goal = format!("{setup}, call_with_budget({sort}, [time(0.02)], exceeded(time, _))");
        assert_eq!(verdict(&mut engine, &goal), "true", "{sort}");
    }
}

#[test]
fn limits_cover_all_the_answers_of_a_query() {
    let mut engine = Engine::new();
    let mut count = |limits| {
        let mut outcomes: Vec<_> = engine.query("repeat").unwrap().limits(limits).collect();
        (outcomes.pop().unwrap().unwrap_err(), outcomes.len())
    };
    let first = count(Limits::new().inferences(5000));
    assert!(first.0 == Error::InferenceLimit && (1000..=5000).contains(&first.1));
    assert_eq!(count(Limits::new().inferences(5000)), first);
    let mut query = engine.query("repeat").unwrap().limits(Limits::new().time(MOMENT));
    query.next();
    std::thread::sleep(MOMENT);
    assert!(query.next().is_none_or(|item| item == Err(Error::TimeLimit)));
}

#[test]
fn a_query_s_own_limits_replace_the_engine_s() {
    let mut engine = limited(Limits::new().inferences(100));
    let goal = "forall(between(1, 5000, _), true)";
    assert_eq!(verdict(&mut engine, goal), "InferenceLimit");
    assert!(engine.query(goal).unwrap().limits(Limits::new()).next().unwrap().is_ok());
}

#[test]
fn garbage_does_not_count_against_a_memory_limit() {
    let mut engine =
        loaded(Engine::new(), "churn(0) :- !. churn(N) :- length(_, 3000), length(_, 30000), M is N - 1, churn(M).");
    engine.set_limits(Limits::new().memory(700 << 10));
    check(&mut engine, &[("churn(200)", "true")]);
}

#[test]
fn cleanup_handlers_run_when_a_limit_ends_their_goal() {
    let mut engine = limited(Limits::new().inferences(10_000));
    check(&mut engine, &[("call_cleanup(spin, assertz(cleaned))", "InferenceLimit"), ("cleaned", "true")]);
}

#[test]
fn call_with_budget_reports_every_ending() {
    check(
        &mut limited(Limits::new()),
        &[
            ("call_with_budget(member(X, [1, 2]), [], O)", "X = 1, O = true"),
            ("call_with_budget(fail, [time(5)], O)", "O = false"),
            ("call_with_budget(throw(up), [], O)", "O = exception(up)"),
            ("call_with_budget(stubborn(halt(4)), [], O)", "O = halted(4)"),
            ("call_with_budget(stubborn(spin), [inferences(1000)], O)", "O = exceeded(inferences,spin/0)"),
            ("call_with_budget(stubborn(sleep(1000)), [time(0.01)], exceeded(Kind, _))", "Kind = time"),
            ("call_with_budget(stubborn(length(_, 10000000)), [memory(100000)], exceeded(Kind, _))", "Kind = memory"),
            ("call_with_budget(call_cleanup((true ; true), spin), [time(0.01)], exceeded(Kind, _))", "Kind = time"),
            ("call_with_budget(true, [fuel(1)], _)", "domain_error(budget_limit,fuel(1))"),
        ],
    );
}

#[test]
fn budgets_nest() {
    let mut engine = limited(Limits::new());
    let nested = |inner, outer| {
        format!("call_with_budget(call_with_budget(spin, [inferences({inner})], Inner), [inferences({outer})], Outer)")
    };
    assert_eq!(outcome(&mut engine, &nested(100, 100_000)), "Inner = exceeded(inferences,spin/0), Outer = true");
    assert_eq!(outcome(&mut engine, &nested(100_000, 100)), "Inner = _0, Outer = exceeded(inferences,spin/0)");
}

#[test]
fn call_with_time_limit_can_be_caught() {
    check(
        &mut limited(Limits::new()),
        &[
            ("catch(call_with_time_limit(0.01, spin), Ball, true)", "Ball = time_limit_exceeded"),
            ("call_with_time_limit(0.01, catch(sleep(1000), Ball, true))", "Ball = time_limit_exceeded"),
            ("call_with_time_limit(1000, X = 1), sleep(0.01)", "X = 1"),
        ],
    );
}
