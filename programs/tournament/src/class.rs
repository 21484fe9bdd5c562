//! A class whose players have each been loaded once, to see who can play.

use std::fmt;
use std::path::Path;

use crate::error::Error;
use crate::intake::{Entrant, Roster, Source};
use crate::isolation::{Loading, try_loading};
use crate::jobs::in_parallel;
use crate::settings::Settings;
use crate::text::one_line;

/// Everyone who has handed in. It displays as a list of who is fine, and what is wrong with the others.
pub struct Class {
    roster: Roster,
    /// One for each entrant.
    pub(crate) loadings: Vec<Loading>,
}

impl Class {
    /// Reads a folder or a zip archive, in which `results` may lie, and loads `jobs` players at a time.
    pub fn load(
        path: &Path,
        results: Option<&Path>,
        settings: &Settings,
        own_rules: bool,
        jobs: Option<usize>,
    ) -> Result<Class, Error> {
        let mut roster = Roster::read(path, results)?;
        roster.entrants.iter_mut().for_each(|entrant| entrant.player.own_rules = own_rules);
        let loadings = in_parallel(&roster.entrants, jobs, |entrant| Ok(try_loading(&entrant.player, settings)))?;
        Ok(Class { roster, loadings })
    }

    pub(crate) fn entrants(&self) -> &[Entrant] {
        &self.roster.entrants
    }

    /// What was passed over or guessed, a line for each.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let about_players = self.entrants().iter().flat_map(|entrant| entrant.player.warnings());
        self.roster.warnings.iter().map(|warning| one_line(warning)).chain(about_players)
    }

    /// A line for each player that does not load.
    pub fn complaints(&self) -> impl Iterator<Item = String> {
        self.entrants().iter().zip(&self.loadings).filter_map(|(entrant, loading)| loading.complaint(&entrant.player))
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (entrant, loading) in self.entrants().iter().zip(&self.loadings) {
            let file = match &entrant.player.source {
                Source::Files(files) => format!(": {}", files.main_name()),
                _ => String::new(),
            };
            writeln!(f, "{:12}{}", loading.status(), one_line(&format!("{}{file}", entrant.player.name)))?;
            if let Some(trouble) = loading.trouble() {
                writeln!(f, "{:12}  {trouble}", "")?;
            }
        }
        let fine = self.loadings.iter().filter(|loading| loading.succeeded()).count();
        write!(f, "\nPlayers that load: {fine} of {}.", self.loadings.len())
    }
}
