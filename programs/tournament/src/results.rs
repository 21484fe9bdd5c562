//! The files that a finished league leaves for the teacher.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;

use crate::class::Class;
use crate::error::Error;
use crate::files::write_whole;
use crate::fingerprint::Fingerprint;
use crate::grades::{self, Grade};
use crate::pdn;
use crate::record::{Record, Winner};
use crate::report::{self, Page};
use crate::standings::{self, Standing};

/// What came of writing a league's results.
pub struct Published {
    /// The students, best first.
    pub standings: Vec<Standing>,
    /// How many games were, move for move, the same pair's game of an earlier round.
    pub repeated: usize,
    /// One for each file that could not be written. The other files have been.
    pub failures: Vec<Error>,
}

/// `games` gives each game with its round. They are read anew for each file, so that few are in memory at once.
pub fn publish<Games: Iterator<Item = io::Result<(u32, Record)>>>(
    out: &Path,
    class: &Class,
    references: &[&str],
    games: impl Fn() -> Games,
) -> Result<Published, Error> {
    let students = class.entrants().iter().zip(&class.loadings);
    let mut grades: Vec<Grade> = students.map(|(entrant, loading)| Grade::new(entrant, loading)).collect();
    let rows: HashMap<&str, usize> = class.entrants().iter().map(|entrant| &*entrant.player.name).zip(0..).collect();
    let (mut courses, mut repeated) = (HashSet::new(), 0);
    for game in games() {
        let (_, game) = game.map_err(Error::at(out))?;
        for (name, side) in [(&game.white, Winner::White), (&game.black, Winner::Black)] {
            if let Some(&row) = rows.get(name.as_str()) {
                grades[row].count(&game, side);
            }
        }
        repeated += usize::from(game.turns > 0 && !courses.insert(course_of(&game)));
    }
    let standings = standings::ranked(grades.iter().map(|grade| grade.standing.clone()).collect());

    let page = Page { standings: &standings, references, ..Page::default() };
    let attempts = [
        write_whole(&out.join("grades.csv"), |file| grades::write_csv(file, &grades)),
        write_whole(&out.join("standings.csv"), |file| standings::write_csv(file, &standings)),
        write_whole(&out.join("games.pdn"), |file| {
            games().try_for_each(|game| game.and_then(|(round, game)| pdn::write_game(file, &game, Some(round))))
        }),
        write_whole(&out.join("index.html"), |file| report::write(file, &page, games())),
    ];
    Ok(Published { standings, repeated, failures: attempts.into_iter().filter_map(Result::err).collect() })
}

fn course_of(game: &Record) -> u64 {
    let players = Fingerprint::default().with(&game.white).with(&game.black);
    players.with(&game.position).with(game.moves.join(" ")).number()
}
