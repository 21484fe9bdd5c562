//! Checkers games, matches and leagues. The Prolog arbiter judges; each player runs in an engine of its own.
//!
//! This crate serves the `tamm` command, whose options and files are the interface that stays. Its own API may change.

mod capture;
mod class;
mod duel;
mod error;
mod fen;
mod files;
mod fingerprint;
mod game;
mod grades;
mod intake;
mod isolation;
mod jobs;
mod league;
mod listing;
mod openings;
mod pdn;
mod record;
mod report;
mod results;
mod score;
mod settings;
mod shard;
mod standings;
mod store;
#[cfg(test)]
mod testing;
mod text;

pub use class::Class;
pub use duel::{Match, MatchResult};
pub use error::Error;
pub use fen::Fen;
pub use game::{Game, Watch};
pub use intake::Player;
pub use league::{League, Progress, Schedule};
pub use pdn::save_pdn;
pub use record::Record;
pub use report::save_replay;
pub use results::Published;
pub use settings::Settings;
pub use shard::Shard;
pub use standings::Standing;
