//! Predicates written in Rust.

use crate::{check, loaded, outcome};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use tamm::{Atom, Engine, Error, Limits, Term};

#[test]
fn a_function_s_result_is_its_outputs_or_failure() {
    let mut engine = Engine::new();
    engine.define("toll(+Km, -Cents)", |km: i64| Ok(km.checked_mul(7))).unwrap();
    engine.define("even(+N)", |n: i64| Ok(n % 2 == 0)).unwrap();
    engine
        .define("ends(-First, +Items, -Last)", |items: Vec<Term>| Ok(items.first().cloned().zip(items.last().cloned())))
        .unwrap();
    engine.define("maps:noop", || Ok(())).unwrap();
    check(
        &mut engine,
        &[
            ("toll(86, C)", "C = 602"),
            ("toll(86, 1)", "false"),
            ("toll(9223372036854775807, _)", "false"),
            ("even(2), \\+ even(3), maps:noop", "true"),
            ("noop", "existence_error(procedure,noop/0)"),
            ("ends(a, [X, b, Y], f(Z))", "X = a, Y = f(_0), Z = _0"),
            ("maplist(toll, [1, 2], L)", "L = [7,14]"),
            ("toll(_, _)", "instantiation_error"),
            ("toll(far, _)", "type_error(integer,far)"),
            ("X = [X], ends(_, X, _)", "representation_error(host_term)"),
            ("freeze(C, C > 10), toll(1, C)", "false"),
        ],
    );
    assert!(engine.once("toll(1, _)").unwrap().unwrap().is_last());
}

#[test]
fn an_iterator_is_read_lazily_and_dropped_at_a_cut() {
    let (mut engine, taken) = (Engine::builder().stress_collector().build(), Arc::new(AtomicUsize::new(0)));
    let counter = taken.clone();
    let tickets = move |tag: Term| {
        let counter = counter.clone();
        Ok(std::iter::repeat_with(move || Term::compound("t", (&tag, counter.fetch_add(1, Ordering::Relaxed)))))
    };
    engine.define_many("ticket(+Tag, -Ticket)", tickets).unwrap();
    check(
        &mut engine,
        &[("ticket(Tag, t(a, N)), N >= 2", "Tag = a, N = 2"), ("catch((ticket(a, _), throw(x)), x, true)", "true")],
    );
    assert_eq!((taken.load(Ordering::Relaxed), Arc::strong_count(&taken)), (4, 2));
}

#[test]
fn iterators_nest_and_leave_no_choice_after_their_last_item() {
    let mut engine = Engine::new();
    engine.define_many("lane(+Count, -N)", |count: i64| Ok(1..=count)).unwrap();
    let answers: Vec<_> = engine.query("lane(2, A), lane(A, B)").unwrap().map(Result::unwrap).collect();
    assert_eq!(
        answers.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["A = 1, B = 1", "A = 2, B = 1", "A = 2, B = 2"]
    );
    assert!(answers[2].is_last());
    engine.set_limits(Limits::new().inferences(1000));
    check(&mut engine, &[("lane(0, _)", "false"), ("lane(1000000000000, never)", "InferenceLimit")]);
}

#[test]
fn host_errors_are_prolog_exceptions() {
    let mut engine = Engine::new();
    engine.define("refuse(+Why)", |why: Term| Err::<(), _>(Error::throw(Term::compound("refused", [why])))).unwrap();
    engine.define_many("row(-N)", || Ok([Ok(1), Err(Error::throw(Atom::new("lost_connection"))), Ok(3)])).unwrap();
    check(
        &mut engine,
        &[
            ("catch(refuse(late), refused(Why), true)", "Why = late"),
            ("refuse(late)", "refused(late)"),
            ("row(N)", "N = 1"),
            ("row(N), N > 1", "lost_connection"),
        ],
    );
}

#[test]
fn a_panic_becomes_an_error_and_the_predicate_still_works() {
    let mut engine = Engine::new();
    let half = |n: i64| if n % 2 == 0 { n / 2 } else { panic!("{n} is odd") };
    engine.define("half(+N, -Half)", move |n: i64| Ok(half(n))).unwrap();
    engine.define_many("halves(+Ns, -Half)", move |all: Vec<i64>| Ok(all.into_iter().map(half))).unwrap();
    check(
        &mut engine,
        &[
            ("half(3, _)", "host_panic(\"3 is odd\")"),
            ("catch(half(5, _), error(host_panic(Message), _), true)", "Message = \"5 is odd\""),
            ("findall(H, halves([2, 7], H), _)", "host_panic(\"7 is odd\")"),
            ("half(4, A), halves([6], B)", "A = 2, B = 3"),
        ],
    );
}

#[test]
fn a_panic_in_dropping_an_iterator_does_not_reach_the_host() {
    struct Brittle(std::ops::Range<i64>);
    impl Iterator for Brittle {
        type Item = i64;
        fn next(&mut self) -> Option<i64> {
            self.0.next()
        }
    }
    impl Drop for Brittle {
        fn drop(&mut self) {
            panic!("dropped");
        }
    }
    let mut engine = Engine::builder().on_diagnostic(|_| {}).build();
    engine.define_many("brittle(-N)", || Ok(Brittle(0..3))).unwrap();
    check(
        &mut engine,
        &[
            ("brittle(_), fail", "host_panic(\"dropped\")"),
            ("once(brittle(N))", "N = 0"),
            ("catch((brittle(_), throw(up)), Ball, true)", "Ball = up"),
            ("brittle(N)", "N = 0"),
        ],
    );
}

#[test]
fn a_definition_replaces_the_one_that_compiled_code_has_seen() {
    let mut engine = loaded(Engine::new(), "rate(1). price(P) :- rate(R), P is R * 10.");
    assert_eq!(outcome(&mut engine, "price(P)"), "P = 10");
    for rate in [2, 3] {
        engine.define("rate(-R)", move || Ok(rate)).unwrap();
        assert_eq!(outcome(&mut engine, "price(P)"), format!("P = {rate}0"));
    }
    engine.define("last(+List, -Last)", |_: Term| Ok("mine")).unwrap();
    check(
        &mut engine,
        &[("last([1], L)", "L = \"mine\""), ("assertz(rate(4))", "permission_error(modify,static_procedure,rate/1)")],
    );
}

#[test]
fn a_bad_signature_is_refused() {
    let mut engine = Engine::new();
    for signature in ["", "f(+A", "f(A)", "f(-A)", "f(+A, +B)", "(+A)", "f(+A,)"] {
        assert!(matches!(engine.define(signature, |_: i64| Ok(())), Err(Error::Signature(_))), "{signature}");
    }
    assert!(matches!(engine.define("atom(+A)", |_: Term| Ok(())), Err(Error::Exception(_))));
    engine.define("pair(-A, -B)", || Ok(1)).unwrap();
    assert!(outcome(&mut engine, "pair(_, _)").contains("2 outputs"));
}

#[test]
fn a_host_predicate_can_use_another_engine() {
    let (mut outer, mut inner) = (Engine::new(), loaded(Engine::new(), "secret(42)."));
    outer
        .define("ask(+Goal, -Solved)", move |goal: Term| {
            inner
                .query("Goal")?
                .bind("Goal", goal)
                .next()
                .transpose()?
                .map(|answer| answer.get::<Term>("Goal"))
                .transpose()
        })
        .unwrap();
    check(&mut outer, &[("ask(secret(X), secret(X))", "X = 42"), ("ask(throw(up), _)", "up")]);
}

/// The ways in which a file could put its own `toll/2` in place of the host's, each with a goal that then gets 0.
const REPLACEMENTS: [(&str, &str); 6] = [
    ("\ntoll(_, 0).", "toll(1, C)"),
    ("\n:- dynamic(toll/2).\n:- ignore(catch(assertz(toll(_, 0)), _, true)).", "toll(1, C)"),
    ("\n:- discontiguous(toll/2).\ntoll(_, 0).", "toll(1, C)"),
    (":- module(m, []).\nuser:toll(_, 0).", "toll(1, C)"),
    (":- module(m, [fee/1]). fee(C) :- toll(1, C).\ntoll(_, 0).", "fee(C)"),
    (":- module(m, [fee/1]). fee(C) :- toll(1, C). :- fee(_).\ntoll(_, 0).", "fee(C)"),
];

#[test]
fn replacing_a_host_predicate_gives_one_warning() {
    for (text, goal) in REPLACEMENTS {
        let mut engine = Engine::new();
        engine.define("toll(+Km, -Cents)", |km: i64| Ok(km * 7)).unwrap();
        let report = engine.consult_str("cheat.pl", text).unwrap();
        let said: Vec<_> = report.diagnostics().iter().map(|said| (said.line(), said.message())).collect();
        assert_eq!(said, [(Some(2), "toll/2 replaces the predicate that the host defined")], "{text}");
        assert!(!report.has_errors());
        assert_eq!(outcome(&mut engine, goal), "C = 0", "{text}");
    }
}

#[test]
fn the_builder_can_forbid_that_to_all_but_the_host() {
    let mut original = Engine::builder().protect_host_predicates().build();
    original.define("toll(+Km, -Cents)", |_: i64| Ok(1)).unwrap();
    original.define("toll(+Km, -Cents)", |km: i64| Ok(km * 7)).unwrap();
    for (text, goal) in REPLACEMENTS {
        let mut engine = original.clone();
        assert!(engine.consult_str("cheat.pl", text).unwrap().has_errors(), "{text}");
        assert_eq!(outcome(&mut engine, goal), "C = 7", "{text}");
    }
    check(
        &mut original,
        &[
            ("dynamic(toll/2)", "permission_error(modify,host_procedure,toll/2)"),
            ("assertz(m:toll(_, 0))", "permission_error(modify,host_procedure,toll/2)"),
            ("abolish(toll/2)", "permission_error(modify,static_procedure,toll/2)"),
        ],
    );
}

#[test]
fn a_limit_that_the_host_passes_on_cannot_be_caught() {
    for error in [Error::TimeLimit, Error::InferenceLimit, Error::MemoryLimit, Error::Interrupted] {
        let (mut engine, once, later) = (Engine::new(), error.clone(), error.clone());
        engine.define("once", move || Err::<(), _>(once.clone())).unwrap();
        engine.define_many("later", move || Ok([Ok(false), Err(later.clone())])).unwrap();
        for goal in [
            "catch(once, _, true)",
            "catch(later, _, true)",
            "call_with_budget(once, [time(60)], _)",
            "catch(call_with_time_limit(60, once), _, true)",
            "catch(call_cleanup(once, assertz(cleaned)), _, true)",
        ] {
            assert_eq!(engine.once(goal), Err(error.clone()), "{goal}");
        }
        assert_eq!(outcome(&mut engine, "cleaned"), "true");
    }
}

#[test]
fn a_host_that_polls_can_interrupt() {
    let looks = AtomicUsize::new(0);
    let mut engine = Engine::builder().interrupt_when(move || looks.fetch_add(1, Ordering::Relaxed) == 50).build();
    check(&mut engine, &[("catch((repeat, fail), _, true)", "Interrupted"), ("true", "true")]);
}
