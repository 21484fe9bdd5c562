//! Times `library(search)`: A* beside the same algorithm in Prolog, and breadth-first search at two sizes.
//!
//! Run with `cargo bench -p tamm --bench search`. It also times SWI-Prolog, if `swipl` is installed.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use tamm::Engine;

const PROGRAM: &str = include_str!("search.pl");
const RUNS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let (native, plain) = (seconds("native")?, seconds("plain")?);
    println!("A* on the hardest 8-puzzle, ten times");
    println!("  astar/5             {native:.3} s");
    println!("  in Prolog           {plain:.3} s, {:.1} times as long", plain / native);
    if let Some(swipl) = swipl_seconds("plain") {
        println!("  in Prolog, swipl -O {swipl:.3} s, {:.1} times as long", swipl / native);
    }
    let (small, large) = (seconds("grid(1000000)")?, seconds("grid(10000000)")?);
    println!("Breadth-first search of a grid");
    println!("  a million states    {small:.3} s");
    println!("  ten million         {large:.3} s, {:.1} times as long", large / small);
    Ok(())
}

/// The best of a few runs, each in an engine that may use 1 GB.
fn seconds(goal: &str) -> Result<f64, Box<dyn Error>> {
    let mut best = f64::INFINITY;
    for _ in 0..RUNS {
        let mut prolog = Engine::builder().memory_limit(1 << 30).build();
        prolog.consult_str("search.pl", PROGRAM)?;
        let start = Instant::now();
        prolog.once(goal)?.ok_or("the benchmark failed")?;
        best = best.min(start.elapsed().as_secs_f64());
    }
    Ok(best)
}

fn swipl_seconds(goal: &str) -> Option<f64> {
    let timed = format!("get_time(Start), {goal}, get_time(End), Seconds is End - Start, print(Seconds)");
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/search.pl");
    let run = |_| {
        let output = Command::new("swipl").args(["-O", "-q", "-g", &timed, "-t", "halt", file]).output().ok()?;
        String::from_utf8(output.stdout).ok()?.trim().parse().ok()
    };
    (0..RUNS).filter_map(run).reduce(f64::min)
}
