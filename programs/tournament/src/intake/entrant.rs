//! A player as a league knows it from one run to the next.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::outline::Outline;
use super::player::{Player, Source, existing_path};
use super::submission::Submission;
use crate::error::Error;
use crate::fingerprint::{self, Fingerprint};
use crate::listing::{files_under, has_extension, name_of, stem};

pub struct Entrant {
    /// Its name is unique in the league.
    pub player: Player,
    /// The student's name, which another may share.
    pub student: String,
    /// Moodle's number for the student, or empty.
    pub id: String,
    /// The name of what was handed in, which begins with the student's. Seeds and game files go by it.
    pub key: String,
    /// The file or folder whose content decides the games.
    place: Option<PathBuf>,
    content: u64,
    stamps: Vec<Stamp>,
}

/// A file with its size and time, which are quicker to read than its content.
type Stamp = (PathBuf, Option<(u64, SystemTime)>);

fn stamps(place: &Path) -> Vec<Stamp> {
    let stamp = |path: &Path| path.metadata().ok().and_then(|file| Some((file.len(), file.modified().ok()?)));
    files_under(place).map(|path| (path.clone(), stamp(&path))).collect()
}

impl Entrant {
    fn new(player: Player, place: Option<&Path>) -> Entrant {
        let content = match place {
            Some(place) => fingerprint::of_files(place),
            None => Fingerprint::default().with(&player.name).number(),
        };
        Entrant {
            student: player.name.clone(),
            id: String::new(),
            key: player.name.clone(),
            player,
            place: place.map(Path::to_owned),
            content,
            stamps: place.map(stamps).unwrap_or_default(),
        }
    }

    /// The player in a folder, an archive or a single file, which then may consult nothing else.
    pub fn handed_in(place: &Path, student: &str, id: &str, key: &str) -> Entrant {
        let mut warnings = Vec::new();
        let found = if place.is_dir() || has_extension(place, "zip") {
            Submission::within(place, &[student, &name_of(place)], &mut warnings)
        } else {
            Submission::new(place, place)
        };
        let player = Player { warnings, ..Player::new(student, found.into()) };
        Entrant { id: id.to_owned(), key: key.to_owned(), ..Entrant::new(player, Some(place)) }
    }

    /// The player that an argument of `--against` names.
    pub fn reference(argument: &Path) -> Result<Entrant, Error> {
        let player = Player::find(argument)?;
        match player.source {
            Source::Human => Err(Error::Request("a person plays only in `tamm turnir`".into())),
            Source::Bundled(_) => Ok(Entrant::new(player, None)),
            _ => Ok(Entrant::new(player, existing_path(argument).as_deref())),
        }
    }

    pub fn rename(&mut self, name: String) {
        (self.student, self.key, self.player.name) = (name.clone(), name.clone(), name);
    }

    /// Whether the two would share a name in the results, or their game files.
    pub fn clashes_with(&self, other: &Entrant) -> bool {
        self.player.name == other.player.name || self.key == other.key
    }

    /// The player's file, if that is a `.pl` file among those handed in, and not one that had to be unpacked.
    fn plain_main(&self) -> Option<&Path> {
        let Source::Files(files) = &self.player.source else { return None };
        Some(files.main()).filter(|main| has_extension(main, "pl") && !files.is_unpacked())
    }

    /// The player's file, if it loads none of those beside it.
    pub fn self_contained_main(&self) -> Option<PathBuf> {
        let main = self.plain_main()?;
        let loads = Outline::of(main)?.loads;
        let mut others = files_under(self.place.as_ref()?);
        (!others.any(|path| loads.contains(&stem(&path).to_lowercase()))).then(|| main.to_owned())
    }

    /// Of all that decides its games.
    pub fn fingerprint(&self) -> u64 {
        let mut fingerprint = self.content;
        // The first release saw only plain .pl files, so in this folder it may have played another file.
        if matches!(self.player.source, Source::Files(_)) && self.plain_main().is_none() {
            fingerprint = fingerprint::qualified(fingerprint, "no plain file");
        }
        if self.player.own_rules { fingerprint::qualified(fingerprint, "own rules") } else { fingerprint }
    }

    /// Whether its files are no longer those of its fingerprint.
    pub fn has_changed(&self) -> bool {
        let differs = |place: &PathBuf| stamps(place) != self.stamps && fingerprint::of_files(place) != self.content;
        self.place.as_ref().is_some_and(differs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn a_change_of_content_is_noticed_and_a_mere_rewrite_is_not() {
        let folder = folder_with(&[("a.pl", "a.")]);
        let path = folder.path().join("a.pl");
        let entrant = Entrant::handed_in(&path, "a", "", "a");
        for (text, has_changed) in [("a.", false), ("a. b.", true)] {
            std::fs::write(&path, text).unwrap();
            assert_eq!(entrant.has_changed(), has_changed);
        }
    }
}
