//! Answers, errors, consulting, and what one query leaves for the next.

use crate::{check, loaded, outcome};
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use tamm::{Atom, Engine, Error, Limits, Severity, Term};

fn capturing() -> Engine {
    Engine::builder().capture_output().build()
}

#[test]
fn answers_come_one_at_a_time() {
    let mut engine = capturing();
    let answers: Vec<_> = engine.query("between(1, inf, N), write(N)").unwrap().take(3).map(Result::unwrap).collect();
    assert_eq!(answers.iter().map(|answer| answer.get("N").unwrap()).collect::<Vec<i64>>(), [1, 2, 3]);
    assert_eq!((engine.take_output(), engine.take_output()), ("123".into(), String::new()));
    let lasts = engine.query("member(_, [a, b]).").unwrap().map(|answer| answer.unwrap().is_last());
    assert_eq!(lasts.collect::<Vec<_>>(), [false, true]);
}

#[test]
fn an_error_is_the_last_item() {
    let mut engine = loaded(Engine::new(), "ratio(R) :-\n    member(N, [1, 0, 2]),\n    R is 1 / N.");
    let mut query = engine.query("ratio(R)").unwrap();
    assert!(query.next().unwrap().is_ok());
    let Some(Err(Error::Exception(exception))) = query.next() else { panic!("no exception") };
    assert!(exception.term().to_string().starts_with("error(evaluation_error(zero_divisor),"));
    assert_eq!(exception.diagnostic().file(), Some("program.pl"));
    assert_eq!((query.next(), query.next()), (None, None));
}

#[test]
fn an_incomplete_query_is_a_syntax_error_with_its_place() {
    let mut engine = Engine::new();
    for text in ["road(", "", "% nothing", "a. b.", "'open", "X = [1,", "a b"] {
        let Err(Error::Syntax(mistake)) = engine.query(text) else { panic!("{text} was read") };
        assert_eq!(mistake.line(), Some(1));
    }
    let unknown = engine.query("true").unwrap().bind("X", 1).next();
    assert_eq!(unknown, Some(Err(Error::NoSuchVariable("X".into()))));
}

#[test]
fn answers_carry_residual_goals() {
    let mut engine = Engine::new();
    let answers: Vec<_> = engine.query("dif(X, a), member(X, [_, a, b])").unwrap().map(Result::unwrap).collect();
    assert_eq!(answers.len(), 2);
    assert_eq!(answers[0].residual_goals(), [Term::compound("dif", [answers[0].get("X").unwrap(), Term::atom("a")])]);
    assert_eq!((answers[1].to_string(), answers[1].residual_goals()), ("X = b".into(), &[][..]));
}

#[test]
fn consulting_returns_its_diagnostics_and_keeps_the_good_clauses() {
    let mut engine = Engine::new();
    let report = engine.consult_str("a.pl", "p(1).\np(2 3).\np(Lone).\n:- throw(oops).\n:- fail.\nq(4).").unwrap();
    let found: Vec<_> = report.diagnostics().iter().map(|found| (found.line().unwrap(), found.severity())).collect();
    assert_eq!(found, [(2, Severity::Error), (3, Severity::Warning), (4, Severity::Error), (5, Severity::Warning)]);
    assert!(report.has_errors());
    assert_eq!(engine.query("p(_) ; q(_)").unwrap().count(), 3);
    assert!(!engine.consult_str("a.pl", "p(9).").unwrap().has_errors());
    check(&mut engine, &[("p(X)", "X = 9"), ("q(_)", "existence_error(procedure,q/1)")]);
}

#[test]
fn the_engine_s_methods_ignore_the_program_s_namesakes() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("facts.pl"), "fact(1).").unwrap();
    let mut engine = Engine::new();
    engine.consult_str("doctor.pl", "consult(_) :- throw(patient).").unwrap();
    assert!(engine.consult_file(folder.path().join("facts")).unwrap().diagnostics().is_empty());
    engine.assertz(Term::compound(":-", [Term::atom("rule"), Term::compound("fact", [1])])).unwrap();
    check(&mut engine, &[("rule, clause(rule, Body)", "Body = fact(1)")]);
    assert!(engine.consult_file(folder.path().join("missing")).is_err());
    assert!(engine.assertz(1).is_err());
}

#[test]
fn halt_ends_the_query_and_not_the_host() {
    let mut engine = Engine::new();
    check(&mut engine, &[("halt", "Halted(0)"), ("catch(halt(3), _, true)", "Halted(3)"), ("X = 1", "X = 1")]);
    assert_eq!(engine.consult_str("a.pl", "p. :- halt(2). q.").unwrap_err(), Error::Halted(2));
    check(&mut engine, &[("p", "true"), ("current_predicate(q/0)", "false")]);
}

#[test]
fn dropping_a_query_runs_its_cleanup_handlers() {
    let mut engine = capturing();
    let goal = "call_cleanup(call_cleanup(member(_, [1, 2]), (write(inner), throw(lost))), write(' outer'))";
    assert!(engine.once(goal).unwrap().is_some());
    assert_eq!(engine.take_output(), "inner outer");
}

#[test]
fn a_query_that_ends_badly_leaves_nothing_behind() {
    let mut engine = loaded(capturing(), ":- dynamic(item/1). item(1). item(2). :- nb_setval(mode, old).");
    engine.set_limits(Limits::new().inferences(100_000));
    let endings = ["throw(x)", "halt", "repeat, fail", "length(_, 100000000000)"];
    let contexts = [
        "findall(X, (member(X, [1, 2]), (X = 2 -> @ ; true)), _)",
        "with_output_to(string(_), (write(lost), @))",
        "open_null_stream(S), set_output(S), open_string(\"a.\", In), set_input(In), @",
        "b_setval(mode, new), item(_), @",
        "call_with_inference_limit((true ; true), 500, _), @",
        "call_with_time_limit(1000, (@))",
        "freeze(V, throw(woken)), f(V, a) \\== b, @",
    ];
    for goal in contexts.iter().flat_map(|context| endings.map(|ending| context.replace('@', ending))) {
        assert!(engine.once(&goal).is_err(), "{goal}");
        let probe =
            "findall(_I, item(_I), [1, 2]), b_getval(mode, old), read(end_of_file), numlist(1, 2000, _), write(ok)";
        assert!(matches!(engine.once(probe), Ok(Some(_))), "after {goal}");
        assert_eq!(engine.take_output(), "ok", "after {goal}");
    }
}

#[test]
fn a_query_that_is_dropped_or_forgotten_leaves_nothing_behind() {
    let mut engine = loaded(Engine::new(), ":- nb_setval(mode, old).");
    for is_forgotten in [false, true] {
        let goal = "b_setval(mode, new), call_with_inference_limit(member(_, [1, 2]), 100, _)";
        let mut query = engine.query(goal).unwrap().limits(Limits::new().inferences(5000));
        assert!(query.next().unwrap().is_ok());
        if is_forgotten {
            std::mem::forget(query)
        } else {
            drop(query)
        }
        check(&mut engine, &[("\\+ \\+ numlist(1, 20000, _), b_getval(mode, Mode)", "Mode = old")]);
    }
}

/// Fails every write in one way, or panics.
struct Broken(Option<io::ErrorKind>);

impl Write for Broken {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(self.0.expect("the sink panics").into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_closed_output_ends_the_query_quietly() {
    let mut engine = Engine::builder().output(Broken(Some(io::ErrorKind::BrokenPipe))).build();
    assert_eq!(outcome(&mut engine, "repeat, catch(write(y), _, true), fail"), "Halted(0)");
    let mut engine = Engine::builder().output(Broken(Some(io::ErrorKind::StorageFull))).build();
    assert!(outcome(&mut engine, "write(y)").starts_with("io_error(write,"));
}

#[test]
fn the_engine_works_after_a_panic_in_the_host_s_sink() {
    let mut engine = Engine::builder().output(Broken(None)).build();
    let text = ":- findall(X, with_output_to(string(X), write(user_output, y)), _).";
    assert!(catch_unwind(AssertUnwindSafe(|| engine.consult_str("a.pl", text))).is_err());
    assert!(engine.consult_str("a.pl", "p(1).").unwrap().diagnostics().is_empty());
    assert_eq!(crate::verdict(&mut engine, "current_output(S), stream_property(S, alias(user_output))"), "true");
    check(&mut engine, &[("p(X)", "X = 1"), ("prolog_load_context(file, _)", "false")]);
}

#[test]
fn engines_share_nothing_and_run_side_by_side() {
    let jobs: Vec<_> = (0..4i64)
        .map(|number| {
            let mut engine = Engine::new();
            engine.assertz(Term::compound("mine", (number, Atom::new(format!("atom{number}"))))).unwrap();
            std::thread::spawn(move || engine.once("findall(N, mine(N, _), All)").unwrap().unwrap())
        })
        .collect();
    for (number, job) in jobs.into_iter().enumerate() {
        assert_eq!(job.join().unwrap().get("All"), Ok(vec![number]));
    }
}

#[test]
fn errors_and_values_can_go_between_threads() {
    fn shared<T: Send + Sync + 'static>(_: &T) {}
    let mut engine = Engine::new();
    shared(&(engine.once("true"), engine.consult_str("a.pl", ""), engine.interrupt_handle(), Limits::new()));
    let boxed: Box<dyn std::error::Error + Send + Sync> = engine.once("throw(up)").unwrap_err().into();
    assert!(boxed.to_string().contains("up"));
}
