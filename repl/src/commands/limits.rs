//! The options that `tamm turnir`, `tamm match` and `tamm league` share.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::Duration;

use clap::value_parser;
use tamm_tournament::{Error, Player, Settings};

use super::outcome::warn;

const MOVE_TIME: Duration = Duration::from_secs(10);
const LONGEST_MOVE_TIME: f64 = 1e6;

#[derive(clap::Args)]
pub struct Limits {
    /// Time for each call of a player [default: 10, or 100 with --move-inferences]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    move_time: Option<Duration>,

    /// Inferences for each call of a player: unlike time, the same on every machine
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..1 << 60))]
    move_inferences: Option<u64>,

    /// Memory for each player, such as 64m or 2g
    #[arg(long, value_name = "SIZE", default_value = "512m", value_parser = crate::size::bytes)]
    memory_limit: usize,

    /// Draw after N turns without a capture [default: after 30 king moves without one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    draw_after: Option<u32>,

    /// Deny the students' players library(kabe) and the arbiter's modules
    #[arg(long)]
    pub own_rules: bool,
}

impl Limits {
    /// The player that an argument names, under these options.
    pub fn player(&self, argument: &Path) -> Result<Player, Error> {
        let player = Player::find(argument)?.with_own_rules(self.own_rules);
        player.warnings().for_each(warn);
        Ok(player)
    }

    pub fn settings(&self) -> Settings {
        let usual_time = if self.move_inferences.is_some() { 10 * MOVE_TIME } else { MOVE_TIME };
        Settings {
            move_time: self.move_time.unwrap_or(usual_time),
            move_inferences: self.move_inferences,
            memory_limit: self.memory_limit,
            draw_after: self.draw_after,
        }
    }
}

/// Short enough to type, and exact as a JavaScript number.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

fn seconds(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= LONGEST_MOVE_TIME => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(format!("expected a number of seconds above 0 and up to {LONGEST_MOVE_TIME}, such as 0.5")),
    }
}
