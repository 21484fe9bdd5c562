//! `grades.csv`: a row for each student.

use std::io::{self, Write};

use serde::Serialize;

use crate::intake::Entrant;
use crate::isolation::Loading;
use crate::record::{Record, Winner};
use crate::standings::Standing;
use crate::text::spreadsheet_text;

/// Without it, Excel reads a file in the system's legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Grade<'a> {
    entrant: &'a Entrant,
    loading: &'a Loading,
    pub standing: Standing,
    /// Of one call. `None` until a game has recorded it.
    most_seconds: Option<f64>,
    most_inferences: Option<u64>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: String,
    id: &'a str,
    points: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    forfeits: u64,
    status: &'a str,
    note: String,
    max_move_seconds: Option<String>,
    max_move_inferences: Option<u64>,
}

impl<'a> Grade<'a> {
    pub fn new(entrant: &'a Entrant, loading: &'a Loading) -> Grade<'a> {
        let standing = Standing::new(&entrant.player.name);
        Grade { entrant, loading, standing, most_seconds: None, most_inferences: None }
    }

    pub fn count(&mut self, game: &Record, side: Winner) {
        self.standing.count(game, side);
        if let Some(seconds) = &game.max_move_time {
            self.most_seconds = Some(seconds.of(side).max(self.most_seconds.unwrap_or(0.0)));
        }
        self.most_inferences = self.most_inferences.max(game.max_move_inferences.as_ref().map(|most| *most.of(side)));
    }

    fn row(&self) -> Row<'_> {
        let Standing { points, wins, draws, losses, forfeits, .. } = self.standing;
        let has_loaded = self.loading.succeeded();
        let note = if has_loaded { self.standing.commonest_forfeit() } else { self.loading.trouble() };
        Row {
            name: spreadsheet_text(&self.entrant.student),
            id: &self.entrant.id,
            points,
            wins,
            draws,
            losses,
            forfeits,
            status: self.loading.status(),
            note: spreadsheet_text(&note.unwrap_or_default()),
            max_move_seconds: self.most_seconds.filter(|_| has_loaded).map(|seconds| format!("{seconds:.6}")),
            max_move_inferences: self.most_inferences.filter(|_| has_loaded),
        }
    }
}

pub fn write_csv(out: &mut dyn Write, grades: &[Grade]) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut writer = csv::Writer::from_writer(out);
    grades.iter().try_for_each(|grade| writer.serialize(grade.row()))?;
    writer.flush()
}
