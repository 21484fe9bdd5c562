//! A finished game, as `--json` prints it and a league stores it.

use serde::{Deserialize, Serialize};

use crate::fen::{self, Fen};
use crate::text::{counted, printable};

pub const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Winner {
    White,
    Black,
    Draw,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sides<T> {
    pub white: T,
    pub black: T,
}

impl<T> Sides<T> {
    pub fn of(&self, side: Winner) -> &T {
        if side == Winner::White { &self.white } else { &self.black }
    }
}

impl<T> From<[T; 2]> for Sides<T> {
    fn from([white, black]: [T; 2]) -> Sides<T> {
        Sides { white, black }
    }
}

/// A finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub(crate) format: u32,
    pub(crate) white: String,
    pub(crate) black: String,
    pub(crate) result: Winner,
    pub(crate) reason: String,
    pub(crate) detail: String,
    pub(crate) turns: usize,
    /// Where the game began, as FEN.
    pub(crate) position: String,
    pub(crate) moves: Vec<String>,
    pub(crate) time: Sides<f64>,
    pub(crate) inferences: Sides<u64>,
    /// The end of what each player printed.
    pub(crate) output: Sides<String>,
    pub(crate) seed: u64,
    /// Of one call. The first release recorded neither this nor the next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) max_move_time: Option<Sides<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) max_move_inferences: Option<Sides<u64>>,
    /// Both lose. Format 1 has no such result, so `result` says only that White forfeited.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) neither_loaded: bool,
}

impl Record {
    /// The game as one JSON object on one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record has only text keys")
    }

    /// The verdict and its explanation, for a terminal.
    pub fn verdict(&self) -> String {
        let outcome = match self.result {
            _ if self.neither_loaded => "Both lose".to_owned(),
            Winner::White => format!("White ({}) wins", self.white),
            Winner::Black => format!("Black ({}) wins", self.black),
            Winner::Draw => "Draw".to_owned(),
        };
        printable(&format!("{outcome} after {}: {}.\n{}", counted(self.turns, "turn"), self.reason, self.detail))
    }

    pub(crate) fn is_from_first_release(&self) -> bool {
        self.max_move_time.is_none()
    }

    /// The position that a forfeit's message gives. In the middle of a capture, it follows from no whole turn.
    pub(crate) fn forfeit_position(&self) -> Option<Fen> {
        self.detail.lines().rev().find_map(|line| line.strip_prefix("Position: ")?.parse().ok())
    }

    /// Whether the loser lost by breaking down, not on the board.
    pub(crate) fn is_forfeit(&self) -> bool {
        self.result != Winner::Draw && self.reason != "no_legal_move"
    }

    /// Finds the damage that leaves a stored game well-formed JSON.
    pub(crate) fn check(&self) -> Result<(), String> {
        if self.format != FORMAT {
            return Err(format!("its format is {}, and this version reads {FORMAT}", self.format));
        }
        if self.turns != self.moves.len() {
            return Err(format!("it has {} moves for {} turns", self.moves.len(), self.turns));
        }
        self.position.parse::<Fen>()?;
        let odd_turn = self.moves.iter().find(|turn| fen::path(turn).is_none());
        odd_turn.map_or(Ok(()), |turn| Err(format!("{turn:?} is no move")))
    }
}
