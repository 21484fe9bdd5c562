//! Searching two-player games: negamax with its aids, Monte Carlo tree search, AND/OR solving and move counting.
//!
//! Each keeps its own stack, so a game of any length is safe.

mod call;
mod drawing;
mod mcts;
mod negamax;
mod ordering;
mod perft;
mod replay;
mod root;
mod score;
mod solve;
mod table;
#[cfg(test)]
mod tests;
mod watch;

use std::hash::Hash;

pub use drawing::{Drawing, Item};
pub use perft::perft;
pub use replay::Replay;
pub use score::Score;
pub use solve::winning;

use super::allowance::Allowance;
use super::number::Number;

/// Why a position is evaluated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leaf {
    NoMoves,
    /// At the depth that the caller asked for.
    Horizon,
    /// At a depth that the search chose, where a game that only values finished positions may answer zero.
    Interim,
}

/// A game as the algorithms see it. Values are the mover's.
pub trait Rules {
    type Position: Clone;
    type Move: Clone + Hash;
    type Key: Clone + Hash + Eq;
    type Value: Score;

    /// How many nodes may pass between two looks at the clock, and between two calls of [`Rules::progress`].
    const PERIOD: u64;
    /// Shallower searches do without the table. Where nodes are cheap, they cost less than its cache miss.
    const LEAST_TABLE_DEPTH: i32 = 1;
    const NOISY_MOVES_ARE_FORCED: bool = false;
    /// A value this far from zero ends iterative deepening.
    const DECISIVE: Option<Self::Value> = None;

    async fn moves(&mut self, position: &Self::Position, moves: &mut Vec<Self::Move>);
    async fn noisy_moves(&mut self, position: &Self::Position, moves: &mut Vec<Self::Move>);
    /// `None` if the move turns out not to be legal.
    async fn apply(&mut self, position: &Self::Position, mv: &Self::Move) -> Option<Self::Position>;
    async fn pass(&mut self, position: &Self::Position) -> Option<Self::Position>;
    async fn eval(&mut self, position: &Self::Position, leaf: Leaf) -> Self::Value;
    async fn terminal(&mut self, position: &Self::Position) -> Option<Self::Value>;
    async fn key(&mut self, position: &Self::Position) -> Self::Key;
    fn moves_again(&self, position: &Self::Position, next: &Self::Position) -> bool;

    /// Tells how many nodes the search has made, and how much memory it holds beside what its items own.
    async fn progress(&mut self, nodes: u64, bytes: usize);

    /// Tells what the search holds from the start, for rules that may nest another search in their first answer.
    fn note_start(&mut self, _bytes: usize) {}
    /// Tells that a round has finished.
    async fn finished_round(&mut self, depth: u32, value: Number, line: &[Self::Move]);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Algorithm {
    Minimax,
    AlphaBeta,
    Pvs,
    Mcts,
}

/// The most that a move may gain. To the opponent, who moves next, it is a value that is always on offer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MoveBound {
    None,
    /// The static value after the move.
    Static,
    /// The value if the opponent passed.
    NullMove,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub algorithm: Algorithm,
    pub depth: Option<u32>,
    pub iterative: bool,
    pub table: bool,
    pub history: bool,
    pub killers: bool,
    pub quiescence: u32,
    pub null_move: Option<u32>,
    pub move_bound: MoveBound,
    pub noise: Number,
    pub allowance: Allowance,
    pub random_ties: bool,
    pub seed: u64,
    /// Value every move exactly, instead of only the best.
    pub rank_all: bool,
    pub wants_line: bool,
    pub draw: bool,
    pub replay: bool,
}

impl Settings {
    /// The algorithm with no aids.
    pub fn new(algorithm: Algorithm) -> Settings {
        Settings {
            algorithm,
            depth: None,
            iterative: false,
            table: false,
            history: false,
            killers: false,
            quiescence: 0,
            null_move: None,
            move_bound: MoveBound::None,
            noise: Number::ZERO,
            allowance: Allowance::default(),
            random_ties: false,
            seed: 0,
            rank_all: false,
            wants_line: false,
            draw: false,
            replay: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    pub nodes: u64,
    pub leaves: u64,
    pub cutoffs: u64,
    pub table_hits: u64,
    pub depth: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice<M> {
    pub value: Number,
    /// The move, then the play expected to follow if [`Settings::wants_line`]. Empty when the game is over.
    pub line: Vec<M>,
}

pub struct Verdict<P, M> {
    /// The best first, and never none.
    pub choices: Vec<Choice<M>>,
    pub statistics: Statistics,
    pub drawing: Option<Drawing<P, M>>,
    pub replay: Option<Replay<P, M>>,
}

/// Values a position and chooses among its moves.
pub async fn decide<R: Rules>(
    rules: &mut R,
    position: R::Position,
    settings: Settings,
) -> Verdict<R::Position, R::Move> {
    match settings.algorithm {
        Algorithm::Mcts => mcts::decide(rules, position, settings).await,
        _ => root::decide(rules, position, settings).await,
    }
}
