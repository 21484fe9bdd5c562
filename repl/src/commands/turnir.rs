//! `tamm turnir`: one game of checkers.

use std::path::PathBuf;

use tamm_tournament::{Error, Fen, Game, Player, Watch, save_pdn, save_replay};

use super::limits::{Limits, new_seed};
use super::outcome::{check_file_name, exit_status, say};

/// Play a game of checkers between two players
#[derive(clap::Args)]
pub struct Args {
    /// A player's file, `human`, or a bundled player: random, template, planning_tree, alpha_beta, tamm
    #[arg(requires = "black")]
    white: Option<PathBuf>,

    /// The same for Black
    black: Option<PathBuf>,

    /// Start from this position, such as W:Wd4,Ka1:Bc3,h8
    #[arg(long, value_name = "FEN")]
    position: Option<Fen>,

    /// Print the game as one JSON object and nothing else
    #[arg(long)]
    json: bool,

    /// Save the game in Portable Draughts Notation
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,

    /// Save a page that replays the game
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    limits: Limits,

    /// Seed for the players' random numbers [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: Args) -> i32 {
    exit_status(play(args))
}

fn play(args: Args) -> Result<(), Error> {
    let players = match args.white.zip(args.black) {
        Some((white, black)) => Some([args.limits.player(&white)?, args.limits.player(&black)?]),
        None => None,
    };
    args.pdn.iter().chain(&args.html).try_for_each(|path| check_file_name(path))?;
    let watch = match (args.json, players.iter().flatten().any(Player::is_human)) {
        (false, _) => Watch::Stdout,
        (true, true) => Watch::Stderr,
        (true, false) => Watch::Nothing,
    };
    let seed = args.seed.unwrap_or_else(new_seed);
    let game = Game { players, position: args.position.unwrap_or_default(), settings: args.limits.settings(), seed };

    let record = game.play(watch)?;
    say(if args.json { record.to_json() } else { format!("\nSeed {seed}.\n{}", record.verdict()) })?;
    args.pdn.map_or(Ok(()), |path| save_pdn(&record, &path))?;
    args.html.map_or(Ok(()), |path| save_replay(&record, &path))
}
