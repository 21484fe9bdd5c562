//! The league table.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use crate::record::{Record, Winner};
use crate::text::{counted, first_line, one_line, spreadsheet_text};

/// A draw gives one.
pub const WIN_POINTS: u64 = 2;

/// One row of the league table. It displays under [`Standing::HEADING`].
#[derive(Clone, Debug, Default, Serialize)]
pub struct Standing {
    rank: usize,
    pub(crate) player: String,
    pub(crate) points: u64,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) forfeits: u64,
    /// For each reason: in how many games, and the first message.
    #[serde(skip)]
    forfeited: BTreeMap<String, (usize, String)>,
}

impl Standing {
    /// The titles of the columns.
    pub const HEADING: &str = "rank  points   wins  draws  losses  forfeits  player";

    pub(crate) fn new(player: &str) -> Standing {
        Standing { player: player.to_owned(), ..Standing::default() }
    }

    pub(crate) fn count(&mut self, game: &Record, side: Winner) {
        if game.result == Winner::Draw {
            self.draws += 1;
        } else if game.result == side && !game.neither_loaded {
            self.wins += 1;
        } else {
            self.losses += 1;
            if game.is_forfeit() {
                self.forfeits += 1;
                let first = || (0, one_line(first_line(&game.detail)));
                self.forfeited.entry(game.reason.clone()).or_insert_with(first).0 += 1;
            }
        }
        self.points = WIN_POINTS * self.wins + self.draws;
    }

    pub(crate) fn commonest_forfeit(&self) -> Option<String> {
        let (reason, (games, message)) = self.forfeited.iter().max_by_key(|(_, (games, _))| games)?;
        Some(format!("{reason} in {}: {message}", counted(*games, "game")))
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Standing { rank, player, points, wins, draws, losses, forfeits, .. } = self;
        write!(f, "{rank:4}  {points:6}  {wins:5}  {draws:5}  {losses:6}  {forfeits:8}  {}", one_line(player))
    }
}

/// Sorts the table. Equal points share a rank.
pub fn ranked(mut table: Vec<Standing>) -> Vec<Standing> {
    table.sort_by_cached_key(|row| (Reverse(row.points), row.player.clone()));
    let mut above = 0;
    for equals in table.chunk_by_mut(|a, b| a.points == b.points) {
        equals.iter_mut().for_each(|row| row.rank = above + 1);
        above += equals.len();
    }
    table
}

pub fn write_csv(out: &mut dyn Write, table: &[Standing]) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in table {
        writer.serialize(Standing { player: spreadsheet_text(&row.player), ..row.clone() })?;
    }
    writer.flush()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::sample;

    #[test]
    fn counts_ranks_and_quotes() {
        let mut table = ["=1+1", "b, \"c\"", "a", "d"].map(Standing::new);
        for (white, black, result, reason) in [
            (0, 1, Winner::Black, "timeout"),
            (3, 2, Winner::Black, "no_legal_move"),
            (0, 3, Winner::Draw, "no_progress"),
        ] {
            let game = sample("", "", result, reason);
            table[white].count(&game, Winner::White);
            table[black].count(&game, Winner::Black);
        }
        assert_eq!(table[0].commonest_forfeit().unwrap(), "timeout in 1 game: The player called halt.");
        let table = ranked(table.to_vec());
        let mut out = Vec::new();
        write_csv(&mut out, &table).unwrap();
        let expected = "rank,player,points,wins,draws,losses,forfeits\n\
                        1,a,2,1,0,0,0\n1,\"b, \"\"c\"\"\",2,1,0,0,0\n3,'=1+1,1,0,1,1,1\n3,d,1,0,1,1,0\n";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
