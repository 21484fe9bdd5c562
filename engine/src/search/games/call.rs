//! A recursive call of negamax.

use super::Rules;

/// The depth of a search to the end of the game. Quiescence goes on below zero.
pub const UNLIMITED: i32 = i32::MAX;

/// The arguments of one recursive call, with the window as the player to move there sees it.
pub struct Call<R: Rules> {
    pub position: R::Position,
    pub depth: i32,
    pub alpha: R::Value,
    pub beta: R::Value,
    /// The side to move differs from the caller's.
    pub flips: bool,
    pub after_pass: bool,
}

impl<R: Rules> Call<R> {
    /// `window` is the caller's.
    #[inline]
    pub fn new(position: R::Position, flips: bool, depth: i32, (alpha, beta): (R::Value, R::Value)) -> Call<R> {
        let (alpha, beta) = if flips { (-beta, -alpha) } else { (alpha, beta) };
        Call { position, depth, alpha, beta, flips, after_pass: false }
    }
}

pub fn deeper(depth: i32, plies: i32) -> i32 {
    if depth == UNLIMITED { depth } else { depth - plies }
}
