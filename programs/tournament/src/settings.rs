//! What a game is played under.

use std::time::Duration;

/// The limits and the draw rule, the same for both players.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The time for one call of a player.
    pub move_time: Duration,
    /// The inferences for one call of a player.
    pub move_inferences: Option<u64>,
    /// The bytes for each player.
    pub memory_limit: usize,
    /// Draw after this many turns without a capture, in place of the rule about king moves.
    pub draw_after: Option<u32>,
}

impl Settings {
    /// Goes into each game's fingerprint, so changing this text makes every league play anew.
    pub(crate) fn fingerprint(&self) -> String {
        let Settings { move_time, move_inferences, memory_limit, draw_after } = self;
        format!("{} {} {memory_limit} {}", move_time.as_nanos(), move_inferences.unwrap_or(0), draw_after.unwrap_or(0))
    }
}
