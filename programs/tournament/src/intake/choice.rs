//! Which of a student's files is the player.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::outline::Outline;
use crate::fingerprint;
use crate::listing::{files_under, has_extension, relative_name, stem};

const ARBITERS_MODULES: [&str; 5] =
    ["checkers_explain", "checkers_human", "checkers_notation", "checkers_rules", "checkers_seat"];
const OTHER_ARCHIVES: [&str; 5] = ["rar", "7z", "tar", "gz", "tgz"];
/// A message names no more files than this.
const MOST_NAMED: usize = 10;

pub struct Choice {
    pub main: PathBuf,
    /// What the teacher should know about a choice that is a guess.
    pub doubt: Option<String>,
}

struct Candidate {
    path: PathBuf,
    /// In lower case.
    stem: String,
    outline: Outline,
    is_handout: bool,
}

/// The Prolog files in a folder, without arbiters.
pub struct Candidates<'a> {
    folder: &'a Path,
    files: Vec<Candidate>,
}

impl Candidates<'_> {
    pub fn under(folder: &Path) -> Candidates<'_> {
        let candidate = |path: PathBuf| {
            let outline = Outline::of(&path).filter(|outline| !outline.is_arbiter())?;
            Some(Candidate { stem: stem(&path).to_lowercase(), is_handout: is_handout(&path, &outline), path, outline })
        };
        Candidates { folder, files: files_under(folder).filter_map(candidate).collect() }
    }

    pub fn include_a_player(&self) -> bool {
        self.files.iter().any(|file| file.outline.has_entry() && !file.is_handout)
    }

    /// A module with one of the owner's `names` is the player. Fails with a message for the student.
    pub fn choose(&self, names: &[&str]) -> Result<Choice, String> {
        let mut left: Vec<&Candidate> = self.files.iter().collect();
        prefer(&mut left, |file| {
            file.outline.module.is_some() && names.iter().any(|name| name.to_lowercase() == file.stem)
        });
        prefer(&mut left, |file| !file.is_handout);
        prefer(&mut left, |file| !is_named_as_arbiter(&file.path));
        prefer(&mut left, |file| file.outline.module.is_some());
        prefer(&mut left, |file| file.outline.has_entry());
        let helpers = self.loaded_by(&left);
        prefer(&mut left, |file| !helpers.contains(file.stem.as_str()));
        prefer(&mut left, |file| !file.outline.runs_games());
        prefer(&mut left, |file| has_extension(&file.path, "pl"));
        prefer(&mut left, |file| file.outline.mentions_board);
        if left.len() > 1 {
            let mut contents = HashSet::new();
            left.retain(|file| contents.insert(fingerprint::of_files(&file.path)));
        }

        let listed = self.list(left.iter().map(|file| file.path.clone()));
        match (&left[..], last_download(&left)) {
            ([], _) => Err(self.why_none()),
            ([only], _) => Ok(Choice { main: only.path.clone(), doubt: None }),
            (_, Some(last)) => {
                let doubt = format!("of {listed}, the one with the highest number plays");
                Ok(Choice { main: last.path.clone(), doubt: Some(doubt) })
            }
            _ => Err(format!("It is not clear which of {listed} is the player. Name that file {}.pl.", names[0])),
        }
    }

    /// The names of the other files that these load, also by way of others.
    fn loaded_by<'a>(&'a self, loaders: &[&'a Candidate]) -> HashSet<&'a str> {
        let mut unvisited: HashMap<&str, Vec<&Candidate>> = HashMap::new();
        self.files.iter().for_each(|file| unvisited.entry(&file.stem).or_default().push(file));
        let (mut loaded, mut pending) = (HashSet::new(), loaders.to_vec());
        while let Some(file) = pending.pop() {
            for name in file.outline.loads.iter().filter(|&name| *name != file.stem) {
                loaded.insert(name.as_str());
                pending.extend(unvisited.remove(name.as_str()).unwrap_or_default());
            }
        }
        loaded
    }

    fn why_none(&self) -> String {
        let files: Vec<PathBuf> = files_under(self.folder).collect();
        let is_packed = |path: &PathBuf| OTHER_ARCHIVES.iter().any(|extension| has_extension(path, extension));
        let advice = if files.iter().any(is_packed) {
            " Of archives, only .zip is opened."
        } else if files.iter().any(|path| Outline::of(path).is_some()) {
            " A file that defines players_turn/3 and no player is an arbiter."
        } else {
            ""
        };
        match self.list(files.into_iter()) {
            listed if listed.is_empty() => "No file was handed in.".to_owned(),
            listed => format!("No player's .pl file was handed in, only {listed}.{advice}"),
        }
    }

    fn list(&self, paths: impl Iterator<Item = PathBuf>) -> String {
        paths.take(MOST_NAMED).map(|path| relative_name(&path, self.folder)).collect::<Vec<_>>().join(", ")
    }
}

/// Keeps the files that pass, unless none does.
fn prefer(files: &mut Vec<&Candidate>, passes: impl Fn(&Candidate) -> bool) {
    if files.iter().any(|file| passes(file)) {
        files.retain(|file| passes(file));
    }
}

/// A browser saves `kabe.pl` again as `kabe (1).pl`. `None` unless the files are such a series.
fn last_download<'a>(files: &[&'a Candidate]) -> Option<&'a Candidate> {
    let place_in_series = |file: &Candidate| {
        let numbered = file.stem.strip_suffix(')').and_then(|stem| stem.rsplit_once('('));
        let numbered = numbered.and_then(|(name, number)| Some((name.trim_end(), number.parse::<u32>().ok()?)));
        let (name, number) = numbered.unwrap_or((&file.stem, 0));
        (file.path.with_file_name(name), number)
    };
    let last = *files.iter().max_by_key(|file| place_in_series(file))?;
    let (series, highest) = place_in_series(last);
    let earlier = files.iter().map(|file| place_in_series(file)).filter(|place| place.0 == series && place.1 < highest);
    (earlier.count() + 1 == files.len()).then_some(last)
}

pub fn is_named_as_arbiter(path: &Path) -> bool {
    let name = stem(path).to_lowercase();
    name.split(|c: char| !c.is_alphabetic()).any(|word| ["arbiter", "arbiiter"].contains(&word))
}

/// Whether it is a part of the arbiter, from any release, or a bundled program as that was handed out.
fn is_handout(path: &Path, outline: &Outline) -> bool {
    let mut namesakes = tamm_programs::examples().filter(|(own, _)| Path::new(own).file_name() == path.file_name());
    outline.module.as_deref().is_some_and(|module| ARBITERS_MODULES.contains(&module))
        || namesakes.any(|(_, text)| fs::read_to_string(path).is_ok_and(|found| found.lines().eq(text.lines())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    const PLAYER: &str = ":- module(m, [m/3]).\n";
    const OTHER: &str = ":- module(n, [n/3]).\n";
    const REFEREE: &str = ":- module(referee, [t/1]).\n:- [kabe].\nplayers_turn(1, 2, kabe).\nt(_).\n";

    fn chosen(files: &[(&str, impl AsRef<[u8]>)]) -> String {
        let folder = folder_with(files);
        let choice = Candidates::under(folder.path()).choose(&["Anu"]);
        choice.map_or_else(|why| why, |choice| relative_name(&choice.main, folder.path()))
    }

    #[test]
    fn the_first_of_each_set_is_the_player() {
        let loader = ":- module(bot, [bot/3]).\n:- use_module(\n  'lib/moves.pl', [m/3]).\n";
        let bundled = |name| tamm_programs::examples().find(|(path, _)| *path == name).unwrap().1;
        let sets: [&[(&str, &str)]; 16] = [
            &[("anu.pl", PLAYER), ("a.pl", OTHER)],
            &[("kabe.pl", PLAYER), ("anu.pl", ":- [kabe].")],
            &[("kabe.pl", PLAYER), ("graphicArbiter.pl", REFEREE)],
            &[("kabe.pl.txt", PLAYER), ("anu.pl", REFEREE), ("a.txt", "Notes.")],
            &[("kabe.PRO", PLAYER), ("arbiter.pl", bundled("checkers/arbiter.pl"))],
            &[("kabe.txt", PLAYER), ("a.pl", ":- module(a, [draw/3]).\nplayers_turn(1, 2, m).")],
            &[("kabe.pl", ":- module(k, [k/1]).\nplayers_turn(1, 2, k)."), ("a.pl", REFEREE)],
            &[("kabe.pl", ":- module(k, [k/1]).\n% players_turn(1, 2, a).\n/* a.\nplayers_turn(1, 2, a). */")],
            &[("x/bot.pl", loader), ("x/lib/moves.pl", PLAYER), ("a.pl", ":- module(a, [run/0]).\n:- [bot].")],
            &[("bot.pl", ":- module(bot, [bot/3]).\n:- [b]."), ("b.pl", ":- use_module(a)."), ("a.pl", PLAYER)],
            &[("z.pl", "no_module."), ("random_player.pl", bundled("checkers/random_player.pl"))],
            &[("z.pl", PLAYER), ("seat.pl", ":- module(checkers_seat, [load_player/3]).")],
            &[("kabe (2).pl", OTHER), ("kabe(1).pl", PLAYER), ("kabe.pl", ":- module(o, [o/1]).")],
            &[("a/kabe.pl", PLAYER), ("b/copy.pl", PLAYER)],
            &[("z.pl", ":- module(z, [z/1]).\nz(_) :- ruut(1, 1, _)."), ("a.pl", PLAYER)],
            &[("z.pl", "% Old line ends\r:- module(z, [z/1]).\r"), ("a.pl", "a.")],
        ];
        for files in sets {
            assert_eq!(chosen(files), files[0].0);
        }
    }

    #[test]
    fn any_encoding_shows_its_module() {
        let wide: Vec<u8> = format!("\u{feff}{PLAYER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [&wide[..], b"\xef\xbb\xbf:- module(m, [m/3]).", b":- module(m\xe4ng, [k\xe4ik/3])."] {
            assert_eq!(chosen(&[("z.txt", bytes), ("a.pl", b":- module(a, []).")]), "z.txt");
        }
    }

    #[test]
    fn a_student_is_told_why_there_is_no_player() {
        let unclear = "It is not clear which of one.pl, two.pl is the player. Name that file Anu.pl.";
        assert_eq!(chosen(&[("one.pl", PLAYER), ("two.pl", OTHER)]), unclear);
        assert!(chosen(&[("a/kabe.pl", PLAYER), ("b/kabe (1).pl", OTHER)]).starts_with("It is not clear"));
        assert!(chosen(&[("work.rar", "")]).ends_with("only work.rar. Of archives, only .zip is opened."));
        assert!(chosen(&[("kabe.pl", REFEREE)]).ends_with("is an arbiter."));
        assert_eq!(chosen(&[(".DS_Store", "")]), "No file was handed in.");
    }
}
