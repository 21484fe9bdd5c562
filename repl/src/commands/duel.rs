//! `tamm match`: which of two players is stronger.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use tamm_tournament::{Error, Match};

use super::limits::{Limits, new_seed};
use super::outcome::{check_file_name, exit_status, say};
use super::progress::games_bar;

const MOST_GAMES: u32 = 20_000;

/// Play many games of checkers between two players, and say which is stronger
#[derive(clap::Args)]
pub struct Args {
    /// A player's file, or a bundled player: random, template, planning_tree, alpha_beta, tamm
    first: PathBuf,

    /// Its opponent
    second: PathBuf,

    /// An even number: each opening is played with both colours
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = games)]
    games: u32,

    /// Games to play at the same time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Print the result as one JSON object and nothing else
    #[arg(long)]
    json: bool,

    /// Save a report that replays each game
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    limits: Limits,

    /// Seed for the openings and the players' random numbers [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: Args) -> i32 {
    exit_status(play(args))
}

fn play(args: Args) -> Result<(), Error> {
    let players = [args.limits.player(&args.first)?, args.limits.player(&args.second)?];
    args.html.as_deref().map_or(Ok(()), check_file_name)?;
    let seed = args.seed.unwrap_or_else(new_seed);
    let duel = Match { players, openings: args.games / 2, settings: args.limits.settings(), seed };

    let bar = games_bar();
    bar.set_length(args.games.into());
    let result = duel.play(args.jobs.map(NonZeroUsize::get), || bar.inc(1))?;
    drop(bar);
    say(if args.json { result.to_json() } else { result.to_string() })?;
    args.html.map_or(Ok(()), |path| result.save_html(&path))
}

fn games(text: &str) -> Result<u32, String> {
    match text.parse() {
        Ok(games @ 2..=MOST_GAMES) if games.is_multiple_of(2) => Ok(games),
        _ => {
            Err(format!("expected an even number from 2 to {MOST_GAMES}, as each opening is played with both colours"))
        }
    }
}
