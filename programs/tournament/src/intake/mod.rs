//! From what a class has handed in to the players.

mod archive;
mod choice;
mod entrant;
mod moodle;
mod outline;
mod player;
mod roster;
mod submission;

pub use entrant::Entrant;
pub use player::{Player, Source};
pub use roster::Roster;
