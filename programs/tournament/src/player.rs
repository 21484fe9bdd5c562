//! Who plays, and from which files.

use std::path::Path;

use crate::submission::Submission;
use crate::{Error, roster};

/// One side of a game.
#[derive(Clone, Debug)]
pub struct Player {
    pub(crate) name: String,
    pub(crate) source: Source,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Human,
    /// Its path among the examples.
    Bundled(&'static str),
    Files(Submission),
    /// A submission that holds no player, and why.
    Unusable(String),
}

impl Source {
    /// The player in `main`, which may consult what lies under `scope`: a folder, or only `main`.
    pub(crate) fn files(main: &Path, scope: &Path) -> Source {
        let unreadable = |cause| Source::Unusable(format!("The file could not be read: {cause}."));
        Submission::new(main, scope).map_or_else(unreadable, Source::Files)
    }

    pub(crate) fn without_folder(&self, text: &str) -> String {
        if let Source::Files(files) = self { files.without_folder(text) } else { text.to_owned() }
    }
}

fn bundled() -> impl Iterator<Item = (&'static str, &'static str)> {
    tamm_programs::examples()
        .filter_map(|(path, _)| Some((path.strip_prefix("checkers/")?.strip_suffix("_player.pl")?, path)))
}

impl Player {
    /// The player that a command-line argument names: `human`, a bundled player, a file or a folder.
    pub fn find(argument: &Path) -> Result<Player, Error> {
        if argument == Path::new("human") {
            return Ok(Player { name: "human".into(), source: Source::Human });
        }
        if let Some((name, path)) = bundled().find(|(name, _)| argument == Path::new(name)) {
            return Ok(Player { name: name.into(), source: Source::Bundled(path) });
        }
        let mut with_extension = argument.as_os_str().to_owned();
        with_extension.push(".pl");
        let Some(path) = [argument, Path::new(&with_extension)].into_iter().find(|path| path.exists()) else {
            let names: Vec<_> = bundled().map(|(name, _)| name).collect();
            let (argument, names) = (argument.display(), names.join(", "));
            return Err(Error::Request(format!("{argument} is no file, no bundled player ({names}), and not `human`")));
        };
        let path = path.canonicalize().map_err(Error::at(path))?;
        let source = match path.parent() {
            Some(folder) if !path.is_dir() => Source::files(&path, folder),
            _ => roster::folder_source(&path),
        };
        Ok(Player { name: roster::name_of(&path), source })
    }

    /// Whether a person makes this player's moves.
    pub fn is_human(&self) -> bool {
        matches!(self.source, Source::Human)
    }
}
