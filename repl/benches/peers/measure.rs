//! Running a Prolog system on a program, and what that costs.

use crate::Result;
use std::ffi::OsString;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use wait4::Wait4;

/// GNU Prolog's stacks do not grow. These sizes, in kilobytes and atoms, let every program finish.
const GPLC_SIZES: [(&str, &str); 4] =
    [("GLOBALSZ", "1000000"), ("LOCALSZ", "200000"), ("TRAILSZ", "100000"), ("MAX_ATOM", "200000")];

/// A command and its arguments.
pub struct Run(Vec<OsString>);

#[derive(Clone)]
pub struct Cost {
    /// Processor time of the whole process.
    pub seconds: f64,
    pub megabytes: u64,
    pub output: String,
}

pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

impl Run {
    pub fn tamm(goal: &str, file: Option<&Path>) -> Run {
        Run::interpreted(&[env!("CARGO_BIN_EXE_tamm")], goal, file)
    }

    pub fn threaded_tamm(goal: &str, file: Option<&Path>) -> Run {
        Run::interpreted(&[env!("CARGO_BIN_EXE_tamm"), "--native=off"], goal, file)
    }

    pub fn swipl(goal: &str, file: Option<&Path>) -> Option<Run> {
        is_installed("swipl").then(|| Run::interpreted(&["swipl", "-O"], goal, file))
    }

    /// Compiles a program that has `main/0`.
    pub fn gplc(program: &str, scratch: &Path) -> Result<Run> {
        let (source, binary) = (scratch.join("native.pl"), scratch.join("native"));
        std::fs::write(&source, format!("{program}\n:- initialization((main, halt)).\n"))?;
        let compiled = Command::new("gplc").args(["--no-top-level", "-o"]).args([&binary, &source]).output()?;
        if !compiled.status.success() {
            let complaint = [compiled.stdout, compiled.stderr].concat();
            return Err(format!("gplc refused a program: {}", String::from_utf8_lossy(&complaint)).into());
        }
        Ok(Run(vec![binary.into()]))
    }

    fn interpreted(command: &[&str], goal: &str, file: Option<&Path>) -> Run {
        let words = [command, &["-q", "-g", goal, "-t", "halt"]].concat();
        Run(words.into_iter().map(OsString::from).chain(file.map(OsString::from)).collect())
    }

    fn once(&self) -> Result<Cost> {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]).envs(GPLC_SIZES).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut child, mut output) = (command.spawn()?, String::new());
        child.stdout.take().ok_or("the child has no output")?.read_to_string(&mut output)?;
        let used = child.wait4()?;
        if !used.status.success() {
            return Err(format!("{:?} ended with {}", self.0, used.status).into());
        }
        let seconds = (used.rusage.utime + used.rusage.stime).as_secs_f64();
        Ok(Cost { seconds, megabytes: used.rusage.maxrss >> 20, output })
    }
}

/// The cheapest of several rounds for each run that exists. Rounds interleave, so that noise hits all runs alike.
pub fn best_of<const N: usize>(rounds: usize, runs: [Option<Run>; N]) -> Result<[Option<Cost>; N]> {
    let mut best = [const { None::<Cost> }; N];
    for _ in 0..rounds {
        for (run, best) in runs.iter().zip(&mut best) {
            let Some(cost) = run.as_ref().map(Run::once).transpose()? else { continue };
            if best.as_ref().is_none_or(|best| cost.seconds < best.seconds) {
                *best = Some(cost);
            }
        }
    }
    Ok(best)
}

/// How many times as long `slow` takes as `fast`.
pub fn ratio(slow: &Option<Cost>, fast: &Option<Cost>) -> Option<f64> {
    Some(slow.as_ref()?.seconds / fast.as_ref()?.seconds)
}

pub fn shown(figure: Option<f64>, decimals: usize) -> String {
    figure.map_or("-".into(), |figure| format!("{figure:.decimals$}"))
}

pub fn seconds(cost: &Option<Cost>) -> String {
    shown(cost.as_ref().map(|cost| cost.seconds), 3)
}

pub fn megabytes(cost: &Option<Cost>) -> String {
    shown(cost.as_ref().map(|cost| cost.megabytes as f64), 0)
}
