//! Who plays, and from which files.

use std::path::{Path, PathBuf};

use super::submission::Submission;
use crate::error::Error;
use crate::listing::{has_extension, name_of};
use crate::text::one_line;

/// One side of a game.
#[derive(Clone, Debug)]
pub struct Player {
    pub(crate) name: String,
    pub(crate) source: Source,
    /// It is denied `library(kabe)` and the arbiter's modules.
    pub(crate) own_rules: bool,
    pub(crate) warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Source {
    Human,
    /// Its path among the examples.
    Bundled(&'static str),
    Files(Submission),
    /// A submission that holds no player, and why.
    Unusable(String),
}

impl From<Result<Submission, String>> for Source {
    fn from(found: Result<Submission, String>) -> Source {
        found.map_or_else(Source::Unusable, Source::Files)
    }
}

impl Source {
    pub fn without_folder(&self, text: &str) -> String {
        if let Source::Files(files) = self { files.without_folder(text) } else { text.to_owned() }
    }
}

fn bundled() -> impl Iterator<Item = (&'static str, &'static str)> {
    let named =
        |(path, _): (&'static str, _)| Some((path.strip_prefix("checkers/")?.strip_suffix("_player.pl")?, path));
    tamm_programs::examples().filter_map(named)
}

/// The file or folder that an argument names, in which `.pl` may be left out.
pub fn existing_path(argument: &Path) -> Option<PathBuf> {
    let mut with_extension = argument.as_os_str().to_owned();
    with_extension.push(".pl");
    [argument.to_owned(), with_extension.into()].into_iter().find(|path| path.exists())
}

impl Player {
    pub(crate) fn new(name: &str, source: Source) -> Player {
        Player { name: name.to_owned(), source, own_rules: false, warnings: Vec::new() }
    }

    /// The player that a command-line argument names: `human`, a bundled player, a file, a folder or an archive.
    pub fn find(argument: &Path) -> Result<Player, Error> {
        if argument == Path::new("human") {
            return Ok(Player::new("human", Source::Human));
        }
        if let Some((name, path)) = bundled().find(|(name, _)| argument == Path::new(name)) {
            return Ok(Player::new(name, Source::Bundled(path)));
        }
        let Some(path) = existing_path(argument) else {
            let names: Vec<_> = bundled().map(|(name, _)| name).collect();
            let (argument, names) = (argument.display(), names.join(", "));
            return Err(Error::Request(format!("{argument} is no file, no bundled player ({names}), and not `human`")));
        };
        let path = path.canonicalize().map_err(Error::at(&path))?;
        let (name, mut warnings) = (name_of(&path), Vec::new());
        let found = match path.parent() {
            Some(folder) if !path.is_dir() && !has_extension(&path, "zip") => Submission::new(&path, folder),
            _ => Submission::within(&path, &[&name], &mut warnings),
        };
        Ok(Player { warnings, ..Player::new(&name, found.into()) })
    }

    /// With `own_rules`, a player that is not bundled must do without `library(kabe)` and the arbiter's modules.
    pub fn with_own_rules(self, own_rules: bool) -> Player {
        Player { own_rules: own_rules && matches!(self.source, Source::Files(_)), ..self }
    }

    /// Whether a person makes this player's moves.
    pub fn is_human(&self) -> bool {
        matches!(self.source, Source::Human)
    }

    /// What was passed over or guessed among its files, a line for each.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.warnings.iter().map(|warning| one_line(&format!("{}: {warning}", self.name)))
    }
}
