//! `tamm league`: everyone in a folder against everyone else.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use tamm_tournament::{Error, League, Progress, Shard, Standing};

use super::limits::Limits;
use super::outcome::{exit_status, say};

/// Play a round robin of checkers among the players in a folder
#[derive(clap::Args)]
pub struct Args {
    /// The folder in which each .pl file or subfolder is a player
    dir: PathBuf,

    /// The folder for the results; games that are already there are not played again
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// How often each pair meets with both colours
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=10_000))]
    rounds: u32,

    /// Games to play at the same time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Play only part I of N of the games
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    #[command(flatten)]
    limits: Limits,

    /// Seed for the players' random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: Args) -> ExitCode {
    exit_status(play(args))
}

fn play(args: Args) -> Result<(), Error> {
    let league = League::new(&args.dir, &args.out, args.limits.settings(), args.rounds, args.seed)?;
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left").expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style);
    league.play(args.shard.unwrap_or_default(), args.jobs.map(NonZeroUsize::get), |progress| {
        let note = match progress {
            Progress::Played => return bar.inc(1),
            Progress::Damaged(path, why) => {
                format!("warning: {} is damaged and is played again: {why}", path.display())
            }
            Progress::Ignored(name) => {
                format!("warning: {name:?} is no player's .pl file or folder, so it does not play")
            }
            Progress::Planned { stored, missing, outdated } => {
                bar.set_length(missing as u64);
                let again = format!(", {outdated} of them again because players, limits or seed have changed");
                format!("Games: {stored} stored, {missing} to play{}.", if outdated > 0 { &again } else { "" })
            }
        };
        let _ = bar.suspend(|| writeln!(io::stderr(), "{note}"));
    })?;
    bar.finish_and_clear();

    let missing = if args.shard.is_some() { league.missing() } else { 0 };
    if missing > 0 {
        return say(format!(
            "This shard is done; the others' games still missing: {missing}. \
             Gather all game files in one folder and run once more without --shard."
        ));
    }
    let table = league.publish()?;
    for complaint in table.iter().filter_map(Standing::complaint) {
        let _ = writeln!(io::stderr(), "warning: {complaint}");
    }
    say(Standing::HEADING)?;
    table.iter().try_for_each(say)?;
    say(format!("\nThe report is {}", args.out.join("index.html").display()))
}
