//! Checkers games and leagues. The Prolog arbiter judges; each player runs in an engine of its own.
//!
//! This crate serves the `tamm` command, whose options and files are the interface that stays. Its own API may change.

mod error;
mod fen;
mod files;
mod game;
mod isolation;
mod league;
mod output;
mod pdn;
mod player;
mod record;
mod report;
mod roster;
mod settings;
mod standings;
mod store;
mod submission;

pub use error::Error;
pub use fen::Fen;
pub use game::{Game, Watch};
pub use league::{League, Progress, Shard};
pub use player::Player;
pub use record::Record;
pub use settings::Settings;
pub use standings::Standing;
