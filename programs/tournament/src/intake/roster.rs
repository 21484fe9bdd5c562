//! Who is in a class, from its folder or its archive.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::archive::{Allowance, Unpacker};
use super::choice::is_named_as_arbiter;
use super::entrant::Entrant;
use super::moodle::{MoodleName, upload_prefix};
use super::outline::Outline;
use crate::error::Error;
use crate::listing::{copy_file, file_name, files_under, has_extension, is_litter, name_of, relative_name, stem};

pub struct Roster {
    /// In order of name.
    pub entrants: Vec<Entrant>,
    /// What was passed over.
    pub warnings: Vec<String>,
    /// Holds the unpacked download, and a folder for each student whose files came singly.
    workspace: TempDir,
}

impl Roster {
    /// `results` may lie among the submissions and is none.
    pub fn read(class: &Path, results: Option<&Path>) -> Result<Roster, Error> {
        let workspace = TempDir::new().map_err(Error::at(&std::env::temp_dir()))?;
        let mut roster = Roster { entrants: Vec::new(), warnings: Vec::new(), workspace };
        let results = results.and_then(|path| path.ancestors().find_map(|existing| existing.canonicalize().ok()));
        let entries = roster.open(class, &results.unwrap_or_default())?;

        let (mut uploads, mut others) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for path in entries {
            match MoodleName::parse(&file_name(&path)) {
                Some(MoodleName { student, id, is_upload, .. }) => {
                    uploads.entry((student.to_owned(), id.to_owned())).or_default().extend(is_upload.then_some(path));
                }
                None => others.push(path),
            }
        }
        roster.add_by_file_name(&others, !uploads.is_empty());
        for ((student, id), paths) in uploads {
            roster.add_student(&student, &id, &paths)?;
        }
        roster.tell_namesakes_apart();
        roster.entrants.sort_by(|a, b| a.player.name.cmp(&b.player.name));
        Ok(roster)
    }

    /// The files and folders that stand for submissions.
    fn open(&mut self, class: &Path, results: &Path) -> Result<Vec<PathBuf>, Error> {
        let unreadable = |cause| Error::Request(format!("{}: {cause}", class.display()));
        let mut folder = class.canonicalize().map_err(unreadable)?;
        let is_archive = !folder.is_dir();
        if is_archive {
            let mut unpacker = Unpacker::new(Allowance::CLASS);
            folder = self.workspace.path().join("download");
            let refused = |why| Error::Request(format!("{why} A class is a .zip file, or a folder of any size."));
            unpacker.unpack(class, &folder).map_err(refused)?;
            self.warnings = unpacker.warnings;
        }
        let entries = entries_of(&folder, results).map_err(unreadable)?;
        // Packing a class's folder, or unpacking a download, puts one more folder around it.
        let is_from_moodle = |path: &PathBuf| MoodleName::parse(&file_name(path)).is_some();
        if let [only] = &entries[..]
            && !is_from_moodle(only)
            && let Ok(inner) = entries_of(only, results)
            && (is_archive || inner.iter().any(is_from_moodle))
        {
            return Ok(inner);
        }
        Ok(entries)
    }

    /// Beside Moodle's folders, an archive with another name is likely the download itself.
    fn add_by_file_name(&mut self, paths: &[PathBuf], is_beside_moodle: bool) {
        // Where `anu.zip` or `anu.pl.txt` lies beside `anu/` or `anu.pl`, someone has unpacked or renamed it.
        let is_plain = |path: &&PathBuf| path.is_dir() || has_extension(path, "pl");
        let plain_names: HashSet<String> = paths.iter().filter(is_plain).map(|path| name_of(path)).collect();
        let mut taken = HashSet::new();
        for path in paths {
            let mut name = name_of(path);
            let is_source = || !is_named_as_arbiter(path) && Outline::of(path).is_some_and(|file| !file.is_arbiter());
            let is_submission = path.is_dir() || has_extension(path, "zip") && !is_beside_moodle || is_source();
            let file = file_name(path);
            if !is_submission {
                self.warnings.push(format!("{file:?} is no player's .pl file or folder, so it does not play"));
            } else if !is_plain(&path) && plain_names.contains(&name) {
                self.warnings.push(format!("{file:?} does not play, as there is a .pl file or a folder of its name"));
            } else {
                while !taken.insert(name.clone()) {
                    name += ".pl";
                }
                self.entrants.push(Entrant::handed_in(path, &name, "", &name));
            }
        }
    }

    fn add_student(&mut self, student: &str, id: &str, uploads: &[PathBuf]) -> Result<(), Error> {
        match uploads {
            [] => self.warnings.push(format!("{student} ({id}) has handed in no file, and is left out")),
            [folder] if folder.is_dir() => {
                self.entrants.push(Entrant::handed_in(folder, student, id, &file_name(folder)));
            }
            _ => {
                let (folder, prefix) = (self.gather(uploads)?, upload_prefix(student, id));
                let whole = Entrant::handed_in(&folder, student, id, &prefix);
                // Games are stored under a single file's own name and content, whatever lies beside it.
                let Some(main) = whole.self_contained_main() else {
                    self.entrants.push(whole);
                    return Ok(());
                };
                let mut single = Entrant::handed_in(&main, student, id, &(prefix + &stem(&main)));
                single.player.warnings = whole.player.warnings;
                self.entrants.push(single);
            }
        }
        Ok(())
    }

    /// Copies one student's uploads into a folder, under the names by which they load each other.
    fn gather(&self, uploads: &[PathBuf]) -> Result<PathBuf, Error> {
        let folder = self.workspace.path().join(format!("student-{}", self.entrants.len()));
        for upload in uploads {
            let name = file_name(upload);
            let own_name = MoodleName::parse(&name).map(|moodle| moodle.file).filter(|own| is_file_name(own));
            let place = folder.join(own_name.unwrap_or(&name));
            for file in files_under(upload) {
                let copy = if upload.is_dir() { place.join(relative_name(&file, upload)) } else { place.clone() };
                copy_file(&file, &copy).map_err(Error::at(&file))?;
            }
        }
        Ok(folder)
    }

    fn tell_namesakes_apart(&mut self) {
        let mut bearers = HashMap::<String, usize>::new();
        self.entrants.iter().for_each(|entrant| *bearers.entry(entrant.student.clone()).or_default() += 1);
        for entrant in &mut self.entrants {
            if bearers[&entrant.student] > 1 && !entrant.id.is_empty() {
                entrant.player.name = format!("{} ({})", entrant.student, entrant.id);
            }
        }
    }
}

fn is_file_name(name: &str) -> bool {
    Path::new(name).file_name() == Some(name.as_ref())
}

fn entries_of(folder: &Path, results: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        !path.file_name().is_some_and(is_litter) && !results.starts_with(path) && !holds_old_results(path)
    });
    paths.sort();
    Ok(paths)
}

fn holds_old_results(path: &Path) -> bool {
    let is_handed_in = |file: PathBuf| has_extension(&file, "zip") || Outline::of(&file).is_some();
    path.join("games").is_dir() && MoodleName::parse(&file_name(path)).is_none() && !files_under(path).any(is_handed_in)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    const PLAYER: &str = ":- module(m, [m/3]).\n";

    fn names(roster: &Roster) -> Vec<&str> {
        roster.entrants.iter().map(|entrant| entrant.player.name.as_str()).collect()
    }

    #[test]
    fn a_plain_folder_names_its_players_by_their_files() {
        let files = [
            "a.pl",
            "a/a.pl",
            "a.zip",
            "b.pl.txt",
            "c.pro",
            "arbiter.pl",
            "notes.doc",
            "._a.pl",
            "__MACOSX/a.pl",
            "old results/games/x.json",
            "results/index.html",
        ];
        let folder = folder_with(&files.map(|name| (name, PLAYER)));
        let roster = Roster::read(folder.path(), Some(&folder.path().join("results/second"))).unwrap();
        assert_eq!(names(&roster), ["a", "a.pl", "b", "c"]);
        let passed_over: Vec<_> = roster.warnings.iter().filter_map(|warning| warning.split('"').nth(1)).collect();
        assert_eq!(passed_over, ["a.zip", "arbiter.pl", "notes.doc"]);
    }

    #[test]
    fn each_student_of_an_unpacked_download_enters_once() {
        let files = [
            "hw/Anu_1_assignsubmission_file_/kabe.pl",
            "hw/Anu_1_assignsubmission_onlinetext_/onlinetext.html",
            "hw/Anu_2_assignsubmission_file_kabe.pl",
            "hw/Anu_2_assignsubmission_file_report.pdf",
            "hw/Eva_3_assignsubmission_onlinetext_onlinetext.html",
            "hw/late.pl",
        ];
        let folder = folder_with(&files.map(|name| (name, PLAYER)));
        let roster = Roster::read(folder.path(), None).unwrap();
        assert_eq!(names(&roster), ["Anu (1)", "Anu (2)", "late"]);
        assert_eq!(roster.warnings, ["Eva (3) has handed in no file, and is left out"]);
    }
}
