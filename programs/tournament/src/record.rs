//! A finished game, as `--json` prints it and a league stores it.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::fen::{self, Fen};
use crate::{Error, pdn, report};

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
}

impl Record {
    /// The game as one JSON object on one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record has only text keys")
    }

    /// The verdict and its explanation, for a terminal.
    pub fn verdict(&self) -> String {
        let outcome = match self.result {
            Winner::White => format!("White ({}) wins", self.white),
            Winner::Black => format!("Black ({}) wins", self.black),
            Winner::Draw => "Draw".to_owned(),
        };
        let turns = if self.turns == 1 { "turn" } else { "turns" };
        crate::output::printable(&format!("{outcome} after {} {turns}: {}.\n{}", self.turns, self.reason, self.detail))
    }

    /// Writes the game in Portable Draughts Notation.
    pub fn save_pdn(&self, path: &Path) -> Result<(), Error> {
        save(path, |out| pdn::write_game(out, self, None))
    }

    /// Writes a page that replays the game.
    pub fn save_html(&self, path: &Path) -> Result<(), Error> {
        save(path, |out| report::write(out, &[], [Ok(self.clone())]))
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

/// The user named this path, and it may be a pipe or a device, so it is written in place.
fn save(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let write = || {
        let mut out = BufWriter::new(File::create(path)?);
        fill(&mut out)?;
        out.flush()
    };
    write().map_err(Error::at(path))
}

#[cfg(test)]
pub(crate) fn sample(white: &str, black: &str, result: Winner, reason: &str) -> Record {
    let stored: Record = serde_json::from_str(include_str!("../tests/data/game-format-1.json")).unwrap();
    Record { white: white.into(), black: black.into(), result, reason: reason.into(), ..stored }
}
