//! The league table.

use std::cmp::Reverse;
use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use crate::output::one_line;
use crate::record::{Record, Winner};

/// One row of the league table. It displays under [`Standing::HEADING`].
#[derive(Clone, Debug, Default, Serialize)]
pub struct Standing {
    rank: usize,
    player: String,
    points: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    forfeits: u64,
    #[serde(skip)]
    load_error: Option<String>,
}

impl Standing {
    /// The titles of the columns.
    pub const HEADING: &str = "rank  points   wins  draws  losses  forfeits  player";

    pub(crate) fn new(player: &str) -> Standing {
        Standing { player: player.to_owned(), ..Standing::default() }
    }

    /// Says why, if the player has lost a game by not loading.
    pub fn complaint(&self) -> Option<String> {
        self.load_error.as_ref().map(|cause| one_line(&format!("{} did not load. {cause}", self.player)).to_string())
    }

    pub(crate) fn count(&mut self, game: &Record, side: Winner) {
        if game.result == Winner::Draw {
            self.draws += 1;
        } else if game.result == side {
            self.wins += 1;
        } else {
            self.losses += 1;
            self.forfeits += u64::from(game.is_forfeit());
            if game.reason == "load_error" {
                self.load_error.get_or_insert_with(|| game.detail.lines().next().unwrap_or_default().into());
            }
        }
        self.points = 2 * self.wins + self.draws;
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Standing { rank, player, points, wins, draws, losses, forfeits, .. } = self;
        write!(f, "{rank:4}  {points:6}  {wins:5}  {draws:5}  {losses:6}  {forfeits:8}  {}", one_line(player))
    }
}

/// Sorts the table. Equal points share a rank.
pub fn rank(table: &mut [Standing]) {
    table.sort_by_cached_key(|row| (Reverse(row.points), row.player.clone()));
    let mut above = 0;
    for equals in table.chunk_by_mut(|a, b| a.points == b.points) {
        equals.iter_mut().for_each(|row| row.rank = above + 1);
        above += equals.len();
    }
}

pub fn write_csv(out: &mut dyn Write, table: &[Standing]) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in table {
        let mut player = one_line(&row.player);
        // A spreadsheet would run such a cell as a formula.
        if player.trim_start().starts_with(['=', '+', '-', '@']) {
            player.insert(0, '\'');
        }
        writer.serialize(Standing { player, load_error: None, ..*row })?;
    }
    writer.flush()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::sample;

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
        rank(&mut table);
        let mut out = Vec::new();
        write_csv(&mut out, &table).unwrap();
        let expected = "rank,player,points,wins,draws,losses,forfeits\n\
                        1,a,2,1,0,0,0\n1,\"b, \"\"c\"\"\",2,1,0,0,0\n3,'=1+1,1,0,1,1,1\n3,d,1,0,1,1,0\n";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
