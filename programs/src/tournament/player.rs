//! Who plays, and from which files.

use std::path::{Path, PathBuf};

use super::{Error, roster};

/// One side of a game.
#[derive(Clone, Debug)]
pub struct Player {
    pub(super) name: String,
    pub(super) source: Source,
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    Human,
    /// Its path among the examples.
    Bundled(&'static str),
    /// It may consult what lies under `scope`: a folder, or only its own file.
    File {
        path: PathBuf,
        scope: PathBuf,
    },
    /// A submission that holds no player, and why.
    Unusable(String),
}

fn bundled() -> impl Iterator<Item = (&'static str, &'static str)> {
    crate::examples().filter_map(|(path, _)| Some((path.strip_prefix("checkers/")?.strip_suffix("_player.pl")?, path)))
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
            Some(folder) if !path.is_dir() => Source::File { scope: folder.to_owned(), path: path.clone() },
            _ => roster::folder_source(&path),
        };
        Ok(Player { name: roster::name_of(&path), source })
    }

    /// Whether a person makes this player's moves.
    pub fn is_human(&self) -> bool {
        matches!(self.source, Source::Human)
    }
}
