//! Finding the players in a folder of submissions.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use crate::Error;
use crate::files::Fingerprint;
use crate::player::{Player, Source};

/// More of a file than this is not searched for what it loads.
const SKIMMED_BYTES: u64 = 1 << 20;

pub struct Entrant {
    pub player: Player,
    /// Of its files, by their content and relative names.
    pub fingerprint: u64,
    path: PathBuf,
    stamps: Vec<Stamp>,
}

/// A file with its size and time, which are quicker to read than its content.
type Stamp = (PathBuf, Option<(u64, SystemTime)>);

impl Entrant {
    /// Whether its files are no longer those of its fingerprint.
    pub fn has_changed(&self) -> bool {
        stamps(&self.path) != self.stamps && fingerprint(&self.path) != self.fingerprint
    }
}

fn stamps(submission: &Path) -> Vec<Stamp> {
    let stamp = |path: &Path| path.metadata().ok().and_then(|file| Some((file.len(), file.modified().ok()?)));
    files_under(submission).map(|path| (path.clone(), stamp(&path))).collect()
}

/// What a folder of submissions holds.
pub struct Roster {
    /// In order of name.
    pub entrants: Vec<Entrant>,
    /// The files that are no players, such as the arbiter, or an archive that nobody has unpacked.
    pub ignored: Vec<String>,
}

/// `results` may lie among the submissions and is none.
pub fn read(folder: &Path, results: &Path) -> Result<Roster, Error> {
    let root = folder.canonicalize().map_err(Error::at(folder))?;
    let results = results.ancestors().find_map(|existing| existing.canonicalize().ok()).unwrap_or_default();
    let listing = fs::read_dir(&root).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listing.map_err(Error::at(folder))?;
    paths.retain(|path| {
        let holds_results = results.starts_with(path) || path.join("games").is_dir() && prolog_files(path).is_empty();
        !path.file_name().is_some_and(is_litter) && !holds_results
    });
    paths.sort();
    let (paths, ignored): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| path.is_dir() || is_prolog(path) && !is_arbiter(path));

    let mut found: Vec<Entrant> = Vec::new();
    for path in paths {
        let mut name = name_of(&path);
        while found.iter().any(|other| other.player.name == name) {
            name += ".pl";
        }
        let source = if path.is_dir() { folder_source(&path) } else { Source::files(&path, &path) };
        let (stamps, fingerprint) = (stamps(&path), fingerprint(&path));
        found.push(Entrant { player: Player { name, source }, fingerprint, path, stamps });
    }
    found.sort_by(|a, b| a.player.name.cmp(&b.player.name));
    Ok(Roster { entrants: found, ignored: ignored.iter().map(|path| relative_name(path, &root)).collect() })
}

pub fn name_of(path: &Path) -> String {
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    name.unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// What editors and archivers leave behind.
fn is_litter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].iter().any(|litter| name == *litter)
}

fn is_prolog(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pl"))
}

fn files_under(path: &Path) -> impl Iterator<Item = PathBuf> {
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry.file_name())).flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file())
}

pub fn prolog_files(folder: &Path) -> Vec<PathBuf> {
    files_under(folder).filter(|path| is_prolog(path)).collect()
}

pub fn relative_name(path: &Path, root: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace('\\', "/")
}

fn fingerprint(submission: &Path) -> u64 {
    let add = |so_far: Fingerprint, path: PathBuf| {
        // An unreadable file counts as a change when it becomes readable.
        let content = Fingerprint::default().with_file(&path).map_or(0, Fingerprint::number);
        so_far.with(relative_name(&path, submission)).with(content.to_le_bytes())
    };
    files_under(submission).fold(Fingerprint::default(), add).number()
}

/// A folder's player is the file named after it, or else its one module that no other file there loads.
pub fn folder_source(folder: &Path) -> Source {
    let files = prolog_files(folder);
    let named = files.iter().find(|path| name_of(path).to_lowercase() == name_of(folder).to_lowercase());
    let candidates = match (named, &files[..]) {
        (Some(path), _) | (None, [path]) => vec![path],
        _ => top_modules(&files),
    };
    match candidates[..] {
        [path] => Source::files(path, folder),
        _ if files.is_empty() => Source::Unusable("The folder holds no .pl file.".into()),
        _ => {
            let names: Vec<_> = files.iter().take(10).map(|path| relative_name(path, folder)).collect();
            let (names, wanted) = (names.join(", "), name_of(folder));
            Source::Unusable(format!("It is not clear which of {names} is the player. Name that file {wanted}.pl."))
        }
    }
}

/// Students often hand in the arbiter with their player, and it may load the player.
fn is_arbiter(path: &Path) -> bool {
    let name = name_of(path).to_lowercase();
    name.split(|c: char| !c.is_alphabetic()).any(|word| ["arbiter", "arbiiter"].contains(&word))
}

/// Whether it is one of the bundled files, such as the arbiter's rules, as that was handed out.
fn is_handout(path: &Path) -> bool {
    let mut namesakes = tamm_programs::examples().filter(|(own, _)| Path::new(own).file_name() == path.file_name());
    namesakes.any(|(_, text)| fs::read_to_string(path).is_ok_and(|found| found.lines().eq(text.lines())))
}

fn top_modules(files: &[PathBuf]) -> Vec<&PathBuf> {
    let own = files.iter().filter(|path| !is_arbiter(path) && !is_handout(path));
    let skimmed: Vec<_> = own.map(|path| (path, directives(path))).collect();
    let is_module = |directive: &String| directive.starts_with("module");
    let is_loaded = |path: &PathBuf| {
        let name = name_of(path);
        let others = skimmed.iter().filter(|(other, _)| *other != path).flat_map(|(_, directives)| directives);
        others.filter(|directive| !is_module(directive)).any(|directive| {
            let mut words = directive.split(['(', ')', '[', ']', ',', '\'', '"', '/']).map(str::trim);
            words.any(|word| word.strip_suffix(".pl").unwrap_or(word) == name)
        })
    };
    let modules = skimmed.iter().filter(|(_, directives)| directives.iter().any(is_module));
    let mut modules: Vec<&PathBuf> = modules.map(|(path, _)| *path).collect();
    // The only module is the player, even if a file of tests loads it.
    if modules.len() > 1 {
        modules.retain(|path| !is_loaded(path));
    }
    modules
}

/// The first line of each directive. This only guides the choice of a file, so it need not parse Prolog.
fn directives(path: &Path) -> Vec<String> {
    let mut bytes = Vec::new();
    if File::open(path).and_then(|file| file.take(SKIMMED_BYTES).read_to_end(&mut bytes)).is_err() {
        return Vec::new();
    }
    let text = String::from_utf8_lossy(&bytes).replace(['\0', '\u{feff}', '\u{fffd}'], "");
    let goal = |line: &str| Some(line.trim_start().strip_prefix(":-")?.trim().trim_end_matches('.').to_owned());
    text.lines().filter_map(goal).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class(files: &[(&str, &str)]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

    #[test]
    fn finds_each_submissions_main_file() {
        let module = ":- module(m, [m/3]).\n";
        let folder = class(&[
            ("a.pl", module),
            ("a/a.pl", module),
            ("a/other.pl", module),
            ("b/unpacked/bot.pl", ":- module(bot, [bot/3]).\n:- use_module('lib/moves.pl').\n"),
            ("b/unpacked/lib/moves.pl", module),
            ("b/unpacked/Arbiter_2024.pl", ":- module(arbiter, [t/1]).\n:- [bot].\n"),
            ("c/one.pl", module),
            ("c/two.pl", module),
            ("d/homework.zip", ""),
            ("e/mine.pl", module),
            ("e/test.pl", ":- use_module(mine)."),
            ("e/rules.pl", include_str!("../../checkers/rules.pl")),
            ("arbiter.pl", module),
            ("notes.txt", ""),
            ("._a.pl", ""),
            ("__MACOSX/a.pl", ""),
            ("old results/games/x.json", ""),
            ("results/index.html", ""),
        ]);
        let describe = |entrant: &Entrant| match &entrant.player.source {
            Source::Files(files) => format!("{}: {}", entrant.player.name, name_of(files.main())),
            other => format!("{}: {other:?}", entrant.player.name),
        };
        let roster = read(folder.path(), &folder.path().join("results/second")).unwrap();
        assert_eq!(roster.ignored, ["arbiter.pl", "notes.txt"]);
        let found: Vec<_> = roster.entrants.iter().map(describe).collect();
        let unclear = "c: Unusable(\"It is not clear which of one.pl, two.pl is the player. Name that file c.pl.\")";
        assert_eq!(
            found,
            ["a: a", "a.pl: a", "b: bot", unclear, "d: Unusable(\"The folder holds no .pl file.\")", "e: mine"]
        );
    }

    #[test]
    fn a_change_of_content_is_noticed_and_a_mere_rewrite_is_not() {
        let folder = class(&[("a.pl", "a.")]);
        let roster = read(folder.path(), Path::new("elsewhere")).unwrap();
        for (text, has_changed) in [("a.", false), ("a. b.", true)] {
            fs::write(folder.path().join("a.pl"), text).unwrap();
            assert_eq!(roster.entrants[0].has_changed(), has_changed);
        }
    }

    #[test]
    fn a_fingerprint_follows_content_and_not_place() {
        let print = |helper| fingerprint(&class(&[("a/a.pl", "a."), ("a/helper.pl", helper)]).path().join("a"));
        assert_eq!(print("one."), print("one."));
        assert_ne!(print("one."), print("two."));
    }
}
