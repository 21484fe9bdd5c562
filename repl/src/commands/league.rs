//! `tamm league`: a class's tournament, from the submissions to the grades.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::value_parser;
use tamm_tournament::{Class, Error, League, Progress, Published, Schedule, Shard, Standing};

use super::limits::Limits;
use super::outcome::{exit_status, say, warn};
use super::progress::games_bar;
use crate::messages::complain;

/// Later in a random game, a balanced position is rare.
const MOST_OPENING_TURNS: i64 = 30;

/// Play a checkers league among the players of a class, and write their grades
#[derive(clap::Args)]
pub struct Args {
    /// Moodle's download, or any folder or .zip in which each .pl file, subfolder or archive is a player
    class: PathBuf,

    /// The folder for the results; games that are already there are not played again
    #[arg(long, value_name = "DIR", required_unless_present = "dry_run")]
    out: Option<PathBuf>,

    /// Load everyone and say what is wrong, but play and write nothing
    #[arg(long)]
    dry_run: bool,

    /// Play everyone against this reference player, and not against each other; may be repeated
    #[arg(long, value_name = "PLAYER")]
    against: Vec<PathBuf>,

    /// Start each round after so many random turns, the same for every pair
    #[arg(long, value_name = "TURNS", default_value_t = 0)]
    #[arg(value_parser = value_parser!(u32).range(..=MOST_OPENING_TURNS))]
    openings: u32,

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

    /// Seed for the openings and the players' random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: Args) -> i32 {
    exit_status(play(args))
}

fn play(args: Args) -> Result<(), Error> {
    let (settings, jobs, out) = (args.limits.settings(), args.jobs.map(NonZeroUsize::get), args.out.as_deref());
    let real_out = out.and_then(|out| out.canonicalize().ok());
    if real_out.is_some() && real_out == args.class.canonicalize().ok() {
        return Err(Error::Request("the results need a folder of their own, not the players' folder".into()));
    }
    let class = Class::load(&args.class, out, &settings, args.limits.own_rules, jobs)?;
    class.warnings().for_each(warn);
    let Some(out) = out.filter(|_| !args.dry_run) else { return say(class) };
    class.complaints().for_each(warn);

    let schedule =
        Schedule { rounds: args.rounds, opening_turns: args.openings, against: args.against, seed: args.seed };
    let league = League::new(&class, out, settings, schedule)?;
    play_with_bar(&league, args.shard.unwrap_or_default(), jobs)?;
    let missing = if args.shard.is_some() { league.missing() } else { 0 };
    if missing > 0 {
        return say(format!(
            "This shard is done; the others' games still missing: {missing}. \
             Gather all game files in one folder and run once more without --shard."
        ));
    }
    announce(league.publish()?, out, args.openings)
}

fn play_with_bar(league: &League, shard: Shard, jobs: Option<usize>) -> Result<(), Error> {
    let bar = games_bar();
    league.play(shard, jobs, |progress| {
        let note = match progress {
            Progress::Played => return bar.inc(1),
            Progress::Damaged(path, why) => {
                format!("warning: {} is damaged and is played again: {why}", path.display())
            }
            Progress::Planned { stored, missing, outdated } => {
                bar.set_length(missing as u64);
                let again = format!(", {outdated} of them again because players, limits or seed have changed");
                format!("Games: {stored} stored, {missing} to play{}.", if outdated > 0 { &again } else { "" })
            }
        };
        let _ = bar.suspend(|| writeln!(io::stderr(), "{note}"));
    })
}

fn announce(published: Published, out: &Path, opening_turns: u32) -> Result<(), Error> {
    let Published { standings, repeated, mut failures } = published;
    if repeated > 0 {
        let remedy = if opening_turns == 0 { "--openings 4 makes" } else { "more turns in --openings make" };
        warn(format!("games that repeat the same game of an earlier round: {repeated}; {remedy} the rounds differ"));
    }
    say(Standing::HEADING)?;
    standings.iter().try_for_each(say)?;
    if let Some(last) = failures.pop() {
        failures.iter().for_each(complain);
        say(format!("\nThe other results are in {}", out.display()))?;
        return Err(last);
    }
    say(format!("\nThe grades are in {}", out.join("grades.csv").display()))?;
    say(format!("The report is {}", out.join("index.html").display()))
}
