//! What embedding costs: a new engine, a small query, a host call, and memory over a long life.
//!
//! Run it with `cargo bench -p tamm --bench embedding`. It compares start-up with `swipl` if that is installed.

use cpu_time::ThreadTime;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tamm::{Atom, Engine, Error, Limits, Term};

const ROADS: &str = "
    :- dynamic(seen/1).
    road(tallinn, tartu, 186). road(tartu, valga, 86).
    tolls(0) :- !.
    tolls(N) :- toll(N, _), M is N - 1, tolls(M).
    lanes(Count) :- ( lane(Count, _), fail ; true ).
";

fn with_roads() -> Result<Engine, Error> {
    let mut engine = Engine::new();
    engine.define("toll(+Km, -Cents)", |km: i64| Ok(km.checked_mul(7)))?;
    engine.define_many("lane(+Count, -N)", |count: i64| Ok(1..=count))?;
    engine.consult_str("roads.pl", ROADS)?;
    Ok(engine)
}

fn prove(engine: &mut Engine, goal: &str) -> Result<(), Error> {
    assert!(engine.once(goal)?.is_some(), "{goal} failed");
    Ok(())
}

/// Prints the CPU time for each of the `units` that one run of `work` does, in the best of five rounds.
fn time(name: &str, runs: u32, units: u32, mut work: impl FnMut() -> Result<(), Error>) -> Result<Duration, Error> {
    let mut best = Duration::MAX;
    for _ in 0..5 {
        let start = ThreadTime::now();
        (0..runs).try_for_each(|_| work())?;
        best = best.min(start.elapsed() / runs / units);
    }
    println!("{name:<52}{best:>10.1?}");
    Ok(best)
}

/// The best of twenty runs, by the clock.
fn swipl_start() -> Option<Duration> {
    let once = |_| {
        let start = Instant::now();
        let status = Command::new("swipl").args(["-g", "halt"]).stdin(Stdio::null()).stderr(Stdio::null()).status();
        status.ok()?.success().then(|| start.elapsed())
    };
    (0..20).map(once).min().flatten()
}

fn resident_megabytes() -> f64 {
    memory_stats::memory_stats().map_or(f64::NAN, |stats| stats.physical_mem as f64 / f64::from(1 << 20))
}

/// Prints the process's resident memory after each fifth of the runs.
fn watch_memory(name: &str, runs: u32, mut work: impl FnMut(u32) -> Result<(), Error>) -> Result<(), Error> {
    print!("{name:<52}");
    for run in 1..=runs {
        work(run)?;
        if run.is_multiple_of(runs / 5) {
            print!("{:>6.1}", resident_megabytes());
        }
    }
    println!(" MB");
    Ok(())
}

fn compare_copying_with_loading(name: &str, fact: impl Fn(u32) -> String) -> Result<(), Error> {
    let text: String = (0..100_000).map(fact).collect();
    let load = || {
        let mut engine = Engine::new();
        engine.consult_str("facts.pl", &text).map(|_| engine)
    };
    let loading = time(&format!("loading 100,000 {name}"), 1, 1, || load().map(drop))?;
    let engine = load()?;
    let copying = time("copying them", 5, 1, || {
        black_box(engine.clone());
        Ok(())
    })?;
    println!("{:<52}{:>10.2}", "ratio", copying.div_duration_f64(loading));
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut engine = with_roads()?;
    watch_memory("10,000 engines, each loaded, used and dropped", 10_000, |_| {
        prove(&mut with_roads()?, "road(tartu, _, Km), toll(Km, _), last([a, b], _)")
    })?;
    // Each has an atom of its own, and updates the database; some end in an exception.
    watch_memory("1,000,000 queries on one engine", 1_000_000, |run| {
        let goal = "assertz(seen(Name)), retract(seen(_)), lane(3, N), toll(N, _), 1 / (Run mod 100) > 0";
        let query = engine.query(goal)?.limits(Limits::new().inferences(1000));
        let answer = query.bind("Name", Atom::new(format!("name{run}"))).bind("Run", run).next();
        assert_eq!(answer.map(|answer| answer.is_ok()), Some(!run.is_multiple_of(100)));
        Ok(())
    })?;
    let before = resident_megabytes();
    let engines: Vec<Engine> = (0..2000).map(|_| with_roads()).collect::<Result<_, _>>()?;
    println!(
        "{:<52}{:>7.0} kB",
        "a live engine with a small program",
        (resident_megabytes() - before) * 1024.0 / 2000.0
    );
    drop(engines);

    let new = time("a new engine, with its first query", 500, 1, || prove(&mut Engine::new(), "true"))?;
    if let Some(swipl) = swipl_start() {
        println!("{:<52}{swipl:>10.1?}   ratio {:.4}", "swipl -g halt", new.div_duration_f64(swipl));
    }
    time("the same, with a query that loads library(lists)", 100, 1, || prove(&mut Engine::new(), "last([a], _)"))?;
    time("a small query: read, bind, run, get two values", 50_000, 1, || {
        let answer = engine.query("road(From, To, Km)")?.bind("From", Atom::new("tartu")).next().unwrap()?;
        black_box((answer.get::<Atom>("To")?, answer.get::<i64>("Km")?));
        Ok(())
    })?;
    time("Engine::assertz of a small fact", 20_000, 1, || engine.assertz(Term::compound("seen", [1])))?;
    time("a host call with an integer in and out", 1, 500_000, || prove(&mut engine, "tolls(500000)"))?;
    time("an answer from a host iterator", 1, 500_000, || prove(&mut engine, "lanes(500000)"))?;
    let small = with_roads()?;
    time("a copy of a small program, with its first query", 500, 1, || prove(&mut small.clone(), "road(tartu, _, _)"))?;
    compare_copying_with_loading("facts of numbers", |n| format!("edge({n}, {}).\n", n + 1))?;
    compare_copying_with_loading("facts of new atoms", |n| format!("may(user{n}, read, file(doc{n})).\n"))
}
