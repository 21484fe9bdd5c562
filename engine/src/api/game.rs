//! The trait through which a host gives `library(game_search)` a game written in Rust.

use std::hash::Hash;

use crate::Term;

/// A two-player game that Prolog searches as `native(Name)`, once
/// [`Engine::register_game`](crate::Engine::register_game) has named it.
///
/// The methods match the Prolog hooks of `library(game_search)`. Every value is that of the player to move, and lies
/// strictly between `-i32::MAX` and `i32::MAX`.
///
/// ```
/// use tamm::{Engine, Game, Term};
///
/// /// Each player takes one to three counters, and whoever cannot has lost.
/// struct Counters;
///
/// impl Game for Counters {
///     type Position = i64;
///     type Move = i64;
///
///     fn moves(&self, left: &i64, moves: &mut Vec<i64>) { moves.extend(1..=3.min(*left)) }
///     fn apply(&self, left: &i64, taken: &i64) -> i64 { left - taken }
///     fn eval(&self, left: &i64) -> i32 { if *left == 0 { -1 } else { 0 } }
///     fn key(&self, left: &i64) -> u64 { *left as u64 }
///     fn position_to_term(&self, left: &i64) -> Term { Term::Integer(*left) }
///     fn move_to_term(&self, taken: &i64) -> Term { Term::Integer(*taken) }
///     fn position_from_term(&self, term: &Term) -> Option<i64> {
///         if let Term::Integer(left @ 0..) = *term { Some(left) } else { None }
///     }
/// }
///
/// let mut prolog = Engine::new();
/// prolog.register_game("counters", Counters);
/// let answer = prolog.once("best_move(native(counters), 10, Move, [])")?.unwrap();
/// assert_eq!(answer.get::<i64>("Move")?, 2);
/// # Ok::<(), tamm::Error>(())
/// ```
pub trait Game: Send + Sync + 'static {
    /// Everything that decides how the game goes on, the side to move included.
    type Position: Clone + Send + Sync + 'static;

    /// One ply. The history and killer heuristics recognise a move in other positions by its hash.
    type Move: Clone + Hash + Send + Sync + 'static;

    /// Whether a player who has a noisy move must make one, as with captures in checkers. Otherwise quiescence lets
    /// the player settle for [`eval`](Game::eval).
    const NOISY_MOVES_ARE_FORCED: bool = false;

    /// A value this far from zero means that the game is decided. Iterative deepening then stops, and so plays the
    /// quickest win or the longest defence.
    const DECISIVE: i32 = i32::MAX;

    /// Appends the legal moves to `moves`, a buffer that the search reuses and that may hold other positions' moves.
    fn moves(&self, position: &Self::Position, moves: &mut Vec<Self::Move>);

    /// The position after a legal move.
    fn apply(&self, position: &Self::Position, mv: &Self::Move) -> Self::Position;

    /// The value of a position at the depth limit.
    fn eval(&self, position: &Self::Position) -> i32;

    /// A key for the transposition table. Positions with the same key count as the same position.
    fn key(&self, position: &Self::Position) -> u64;

    /// Reads a position that Prolog gave. `None` raises a domain error.
    fn position_from_term(&self, term: &Term) -> Option<Self::Position>;

    /// A position as Prolog sees it, for the labels of `dot(File)` and `html(File)`.
    fn position_to_term(&self, position: &Self::Position) -> Term;

    /// A move as Prolog sees it.
    fn move_to_term(&self, mv: &Self::Move) -> Term;

    /// The value of a position for which [`moves`](Game::moves) gave none.
    fn eval_without_moves(&self, position: &Self::Position) -> i32 {
        self.eval(position)
    }

    /// The value of a position that ends the game although it may have moves, such as a draw by rule.
    fn terminal(&self, _position: &Self::Position) -> Option<i32> {
        None
    }

    /// Appends the moves that quiescence follows past the depth limit.
    fn noisy_moves(&self, _position: &Self::Position, _moves: &mut Vec<Self::Move>) {}

    /// Whether the player who moved from `position` to `next` moves again there.
    fn moves_again(&self, _position: &Self::Position, _next: &Self::Position) -> bool {
        false
    }

    /// The position after the null move, where passing is a fair test of it.
    fn pass(&self, _position: &Self::Position) -> Option<Self::Position> {
        None
    }
}
