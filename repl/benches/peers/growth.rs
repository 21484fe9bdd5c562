//! What the smallest job costs, and how the cost grows with a job's size.

use crate::Result;
use crate::measure::{Run, best_of, megabytes, ratio, seconds, shown};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

pub fn start(_: &Path) -> Result<()> {
    let [tamm, swipl] = best_of(30, [Some(Run::tamm("true", None)), Run::swipl("true", None)])?;
    println!("start and halt: {} s, {} of swipl's time", seconds(&tamm), shown(ratio(&tamm, &swipl), 3));
    Ok(())
}

/// What importing `library(clpfd)` adds to a start.
pub fn constraints(_: &Path) -> Result<()> {
    let goals = ["true", "use_module(library(clpfd))"];
    let ([bare, loaded], [their_bare, their_loaded]) =
        (goals.map(|goal| Some(Run::tamm(goal, None))), goals.map(|goal| Run::swipl(goal, None)));
    let costs = best_of(30, [bare, loaded, their_bare, their_loaded])?;
    let added = |at: usize| Some(1000.0 * (costs[at + 1].as_ref()?.seconds - costs[at].as_ref()?.seconds));
    println!("loading the library: {} ms, swipl {} ms", shown(added(0), 1), shown(added(2), 1));
    Ok(())
}

pub fn loading(scratch: &Path) -> Result<()> {
    let file = facts(scratch, 1_000_000)?;
    let [tamm, swipl] = best_of(3, [Some(Run::tamm("true", Some(&file))), Run::swipl("true", Some(&file))])?;
    println!("a million facts: {} s, {} times as fast as swipl", seconds(&tamm), shown(ratio(&swipl, &tamm), 1));
    println!("                 {} MB, swipl {} MB", megabytes(&tamm), megabytes(&swipl));
    Ok(())
}

pub fn tenfold(scratch: &Path) -> Result<()> {
    let row = |name: &str, runs: [Run; 2]| {
        let [small, large] = best_of(3, runs.map(Some))?;
        println!("{name:24}{:>8}{:>12}{:>8}", seconds(&small), seconds(&large), shown(ratio(&large, &small), 1));
        Result::Ok(())
    };
    println!("{:24}{:>8}{:>12}{:>8}", "job", "s", "tenfold s", "ratio");
    let files = [facts(scratch, 200_000)?, facts(scratch, 2_000_000)?];
    row("consulted(200000)", files.map(|file| Run::tamm("true", Some(&file))))?;
    let program = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers/growth.pl");
    let plain = [("asserted", 500_000), ("listed", 1_000_000), ("kept_alive", 1_000_000)];
    let tabled = ["chain", "cycle", "grid"].map(|graph| (graph, 200_000));
    for (job, size) in plain.into_iter().chain(tabled) {
        let runs = [size, 10 * size].map(|size| Run::tamm(&format!("{job}({size})"), Some(&program)));
        row(&format!("{job}({size})"), runs)?;
    }
    Ok(())
}

fn facts(scratch: &Path, count: u64) -> Result<PathBuf> {
    let path = scratch.join(format!("facts_{count}.pl"));
    let mut file = BufWriter::new(File::create(&path)?);
    for number in 0..count {
        writeln!(file, "road(town_{}, town_{}, {number}).", number / 5, number * 7919 % (count / 5))?;
    }
    file.flush()?;
    Ok(path)
}
