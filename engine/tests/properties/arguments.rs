//! Every built-in and library predicate survives arguments of every type, size and shape.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;
use tamm::{Atom, Engine, IntoTerm, Limits, Term};

/// Recursion over any of the deep samples overflows a stack of this size.
const STACK_BYTES: usize = 400 << 10;

struct Predicate {
    name: String,
    /// Such as `+Stream`.
    parameters: Vec<String>,
    library: Option<String>,
}

impl Predicate {
    fn new(name: &str, arity: usize, head: &str, topic: &str) -> Predicate {
        let written = head.rsplit_once('(').map_or("", |(_, list)| list.trim_end_matches([')', '/']));
        let parameters = written.split(", ").chain(std::iter::repeat("?List")).take(arity).map(String::from).collect();
        Predicate { name: name.into(), parameters, library: topic.starts_with("library(").then(|| topic.into()) }
    }
}

/// Those whose names start with `$` have no help, but a program can call them too.
fn hidden_builtins(path: &std::path::Path) -> Vec<Predicate> {
    if let Ok(entries) = path.read_dir() {
        return entries.flat_map(|entry| hidden_builtins(&entry.unwrap().path())).collect();
    }
    let source = std::fs::read_to_string(path).unwrap_or_default();
    let heads = source.lines().filter(|line| line.starts_with("    \"$")).filter_map(|line| line.split('"').nth(1));
    heads
        .map(|head| Predicate::new(head.split('(').next().unwrap(), head.matches(['(', ',']).count(), head, ""))
        .collect()
}

fn predicates() -> Vec<Predicate> {
    let mut all = hidden_builtins(concat!(env!("CARGO_MANIFEST_DIR"), "/src").as_ref());
    all.sort_by(|a, b| a.name.cmp(&b.name));
    for help in Engine::new().help() {
        all.extend(
            help.signatures().iter().map(|own| Predicate::new(own.name(), own.arity(), own.head(), help.topic())),
        );
    }
    all
}

/// A value that is likely to pass the checks, so that the other arguments are reached.
fn plausible(parameter: &str) -> Term {
    let is = |words: &str| words.split(' ').any(|word| parameter.contains(word));
    match () {
        _ if is("Options") => Term::List(Vec::new()),
        _ if is("+Stream") => Term::atom("user_output"),
        _ if is("+Output") => Term::compound("atom", [None::<Term>]),
        _ if is("+Format") => Term::atom("~w"),
        _ if is("Order") => Term::atom("@<"),
        _ if parameter.starts_with(['-', '?']) => None::<Term>.into_term(),
        _ if parameter.starts_with(':') => Term::atom("true"),
        _ if is("List Set Limits") => Term::list([1, 2]),
        _ if is("Count Position Start Key Low High Priority Arity Length +N +X +A +B") && !is("Atom") => 1.into_term(),
        _ => Term::atom("abc"),
    }
}

fn engine_for(predicate: &Predicate) -> Engine {
    let mut engine = Engine::builder().memory_limit(4 << 20).build();
    assert!(engine.consult_str("samples.pl", include_str!("samples.pl")).unwrap().diagnostics().is_empty());
    engine.once("make_samples, freeze(_, true)").unwrap().unwrap();
    if let Some(library) = &predicate.library {
        engine.once(&format!("use_module({library})")).unwrap().unwrap();
    }
    engine
}

/// Puts each sample in each position, or with a `share` under one, that share of them.
fn try_samples(predicate: &Predicate, share: f64, random: &mut impl Rng) {
    let mut engine = engine_for(predicate);
    let samples: Vec<Atom> = engine.once("sample_names(Names)").unwrap().unwrap().get("Names").unwrap();
    engine.set_limits(Limits::new().inferences(3000).time(Duration::from_millis(5)).memory(1 << 20));
    for (position, sample) in (0..predicate.parameters.len()).flat_map(|at| samples.iter().map(move |own| (at, own))) {
        if !random.random_bool(share.min(1.0)) {
            continue;
        }
        let choices = predicate.parameters.iter().enumerate().map(|(at, parameter)| match random.random_range(0..4) {
            _ if at == position => sample.into_term(),
            0 => (&samples[random.random_range(0..samples.len())]).into_term(),
            _ => Term::compound("plain", [plausible(parameter)]),
        });
        let call = Term::compound("call_with_samples", (Atom::new(&predicate.name), Term::list(choices)));
        let run = || drop(engine.query("samples:Call").unwrap().bind("Call", &call).next());
        assert!(catch_unwind(AssertUnwindSafe(run)).is_ok(), "{call} panicked");
    }
    engine.set_limits(Limits::new());
    assert!(engine.once("system:(garbage_collect, atom_length(abc, 3))").unwrap().is_some(), "{}", predicate.name);
}

#[test]
fn every_predicate_survives_every_kind_of_argument() {
    // A case is a hundredth of the calls.
    let mut runner = TestRunner::new(crate::seeded(5));
    let (predicates, mut failed) = (predicates(), Vec::new());
    assert!(predicates.len() > 600 && predicates[0].name.starts_with('$'));
    for predicate in &predicates {
        // A library's predicates are in Prolog, so they can only pass a sample on.
        let (share, mut random) = (
            f64::from(runner.config().cases) / if predicate.library.is_some() { 500.0 } else { 100.0 },
            runner.new_rng(),
        );
        let name = format!("{}/{}", predicate.name, predicate.parameters.len());
        std::thread::scope(|scope| {
            // A stack overflow reports the name of its thread.
            let thread = std::thread::Builder::new().name(name.clone()).stack_size(STACK_BYTES);
            let outcome = thread.spawn_scoped(scope, || try_samples(predicate, share, &mut random)).unwrap().join();
            failed.extend(outcome.err().map(|_| name));
        });
    }
    assert!(failed.is_empty(), "{failed:?}");
}
