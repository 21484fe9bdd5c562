//! Copies of an engine.

use crate::{check, loaded, outcome};
use std::sync::{Arc, Barrier, Mutex, mpsc};
use tamm::{Engine, Error, Limits};

const PROGRAM: &str = "
    :- op(700, xfx, likes), create_prolog_flag(mood, calm, []).
    :- dynamic(seen/1).
    :- table path/2.
    anu likes tea.
    seen(tartu).
    edge(a, b). edge(b, a).
    path(X, Y) :- edge(X, Y) ; path(X, Z), edge(Z, Y).
    sum([], 0).
    sum([X|Xs], Sum) :- sum(Xs, Rest), Sum is X + Rest.";

const PROBES: [(&str, &str); 7] = [
    ("Who likes tea", "Who = anu"),
    ("X = \"a\", current_prolog_flag(mood, Mood)", "X = [97], Mood = calm"),
    ("findall(X, seen(X), Xs)", "X = _0, Xs = [tartu]"),
    ("aggregate_all(count, path(a, _), N)", "N = 2"),
    ("sum([1, 2, 3], Sum), last([a, b], Last)", "Sum = 6, Last = b"),
    ("nb_getval(kept, f(X, Y, Z)), Y = 1, \\+ Z = a", "X = [\"text\",1.5], Y = 1, Z = _0, dif(_0,a)"),
    ("catch(sum([a], _), error(Formal, _), true)", "Formal = type_error(evaluable,a/0)"),
];

#[test]
fn a_copy_answers_as_its_original_did_and_outlives_it() {
    for builder in [Engine::builder(), Engine::builder().stress_collector()] {
        let mut original = loaded(builder.build(), PROGRAM);
        original.once("atom_string(text, S), dif(Z, a), nb_setval(kept, f([S, 1.5], _, Z))").unwrap();
        original.once("set_prolog_flag(double_quotes, codes)").unwrap();
        check(&mut original, &PROBES);
        let mut copy = original.clone().clone();
        drop(original);
        check(&mut copy, &[("garbage_collect", "true")]);
        check(&mut copy, &PROBES);
    }
}

#[test]
fn neither_sees_what_the_other_does() {
    let changes = "retract(seen(tartu)), assertz(seen(elva)), nb_setval(n, 2), op(0, xfx, likes), flag(f, _, 5)";
    let probe = "seen(X), nb_getval(n, N), current_op(P, _, likes), flag(f, F, F)";
    for changes_copy in [false, true] {
        let mut original = loaded(Engine::new(), PROGRAM);
        original.once("nb_setval(n, 1)").unwrap();
        let copy = original.clone();
        let (mut changed, mut other) = if changes_copy { (copy, original) } else { (original, copy) };
        assert_eq!(outcome(&mut changed, changes), "true");
        assert_eq!(outcome(&mut other, probe), "X = tartu, N = 1, P = 700, F = 0");
    }
}

#[test]
fn a_reload_with_errors_can_be_taken_back() {
    let mut live = loaded(Engine::new(), "rate(1). price(P) :- rate(P).");
    assert_eq!(outcome(&mut live, "price(P)"), "P = 1");
    for (text, price) in [("rate(2. price(0).", "P = 1"), ("rate(3). price(P) :- rate(P).", "P = 3")] {
        let mut next = live.clone();
        if !next.consult_str("program.pl", text).unwrap().has_errors() {
            live = next;
        }
        assert_eq!(outcome(&mut live, "price(P)"), price);
    }
}

#[test]
fn indexes_and_clause_references_hold_in_a_copy() {
    let mut original = Engine::new();
    let fill = "forall(between(1, 500, N), (M is -N, assertz(n(N, M)))), n(_, -7), n(7, _), retract(n(9, _))";
    original.once(&format!("{fill}, clause(n(8, _), true, Ref), nb_setval(ref, Ref)")).unwrap();
    let probe = "nb_getval(ref, R), erase(R), assertz(n(0, -8)), \\+ n(9, _), findall(N, n(N, -8), [0])";
    assert_eq!(crate::verdict(&mut original.clone(), probe), "true");
}

#[test]
fn a_copy_has_the_same_limits_and_its_own_interrupt() {
    let mut original = Engine::builder().memory_limit(4 << 20).build();
    original.set_limits(Limits::new().inferences(10_000));
    original.interrupt_handle().interrupt();
    check(
        &mut original.clone(),
        &[
            ("repeat, fail", "InferenceLimit"),
            ("length(_, 1000000)", "resource_error(memory)"),
            ("open('Cargo.toml', read, _)", "permission_error(open,source_sink,'Cargo.toml')"),
        ],
    );
    assert_eq!(original.once("true"), Err(Error::Interrupted));
}

#[test]
fn captured_output_is_each_engine_s_own_and_handlers_are_shared() {
    let (sender, messages) = mpsc::channel();
    let builder = Engine::builder().on_diagnostic(move |said| sender.send(said.message().to_owned()).unwrap());
    let mut original = builder.capture_output().build();
    original.once("write(one), set_prolog_flag(unknown, warning)").unwrap();
    let mut copy = original.clone();
    copy.once("write(two), missing").unwrap();
    assert_eq!((original.take_output(), copy.take_output()), ("one".into(), "two".into()));
    assert_eq!(messages.try_recv().unwrap(), "unknown procedure missing/0");
}

#[test]
fn a_sink_is_shared_and_an_open_file_is_not() {
    let (folder, sink) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    let mut original = Engine::builder().output(sink.reopen().unwrap()).allow_write(folder.path()).build();
    let path = |name: &str| tamm::Term::atom(folder.path().join(name).to_string_lossy());
    original.once(&format!("write(one), open({}, write, S), nb_setval(log, S), set_output(S)", path("a"))).unwrap();
    let probe = format!("write(two), open({}, write, _), nb_getval(log, S), \\+ is_stream(S)", path("b"));
    assert_eq!(crate::verdict(&mut original.clone(), &probe), "true");
    assert_eq!(std::fs::read_to_string(sink.path()).unwrap(), "onetwo");
}

#[test]
fn copies_draw_the_same_numbers_only_after_a_seed() {
    let mut original = Engine::new();
    let draw = |engine: &Engine| outcome(&mut engine.clone(), "X is random(1 << 100)");
    assert_ne!(draw(&original), draw(&original));
    original.once("set_random(seed(7))").unwrap();
    assert_eq!(draw(&original), draw(&original));
}

#[test]
fn a_pool_shares_the_host_s_functions() {
    const THREADS: usize = 4;
    let (mut original, mut tickets, barrier) = (Engine::new(), 0.., Barrier::new(THREADS));
    original.define("ticket(-N)", move || Ok(tickets.next())).unwrap();
    // It returns only if all the threads are inside it at once.
    let meet = move |_, _| {
        barrier.wait();
        Ok([Ok(Vec::new())])
    };
    original.define_terms("meet", meet).unwrap();
    let work = |mut copy: Engine| std::thread::spawn(move || outcome(&mut copy, "meet, ticket(N)"));
    let jobs: Vec<_> = vec![original; THREADS].into_iter().map(work).collect();
    let mut answers: Vec<String> = jobs.into_iter().map(|job| job.join().unwrap()).collect();
    answers.sort();
    assert_eq!(answers, ["N = 0", "N = 1", "N = 2", "N = 3"]);
}

#[test]
fn a_function_that_reaches_itself_through_a_copy_gets_an_error() {
    let (mut original, slot) = (Engine::new(), Arc::new(Mutex::new(None::<Engine>)));
    let inner = slot.clone();
    original.define("again", move || inner.lock().unwrap().take().unwrap().once("again").map(drop)).unwrap();
    *slot.lock().unwrap() = Some(original.clone());
    assert!(outcome(&mut original, "again").contains("from within itself"));
}

#[test]
fn a_leaked_query_does_not_spoil_a_copy() {
    let mut original = loaded(Engine::new(), ":- dynamic(n/1). n(1). n(2). n(3).");
    let mut query = original.query("n(_), retract(n(2))").unwrap();
    query.next();
    std::mem::forget(query);
    check(&mut original.clone(), &[("garbage_collect, findall(N, n(N), Ns)", "N = _0, Ns = [1,3]")]);
}

#[cfg(feature = "clpfd")]
#[test]
fn constraints_in_a_global_variable_hold_in_a_copy() {
    let mut original = loaded(Engine::new(), ":- use_module(library(clpfd)).");
    original.once("[X, Y] ins 1..9, X + Y #= 17, X #< Y, Z #> X * W, W in 1..2, nb_setval(model, Z-W)").unwrap();
    check(&mut original.clone(), &[("nb_getval(model, 9-W)", "W = 1")]);
}
