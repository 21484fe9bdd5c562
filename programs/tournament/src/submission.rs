//! The files that one player may consult.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use tamm::Builder;
use tempfile::TempDir;

use crate::roster::{prolog_files, relative_name};

#[derive(Clone, Debug)]
pub struct Submission {
    main: PathBuf,
    /// A folder, or `main` itself.
    scope: PathBuf,
    _copy: Option<Arc<TempDir>>,
}

impl Submission {
    pub fn new(main: &Path, scope: &Path) -> io::Result<Submission> {
        let found = Submission { main: main.canonicalize()?, scope: scope.canonicalize()?, _copy: None };
        if found.main.to_str().is_some() { Ok(found) } else { found.copied() }
    }

    /// Archives made on Windows leave names that are not Unicode, which Prolog cannot spell.
    fn copied(&self) -> io::Result<Submission> {
        let copy = TempDir::new()?;
        let scope = copy.path().canonicalize()?;
        let place = |path: &Path| scope.join(relative_name(path, self.folder()));
        for path in prolog_files(&self.scope).iter().chain([&self.main]) {
            place(path).parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(place(path), fs::read(path)?)?;
        }
        Ok(Submission { main: place(&self.main), scope, _copy: Some(Arc::new(copy)) })
    }

    pub fn main(&self) -> &Path {
        &self.main
    }

    /// The outermost folder that is the player's own, or else the one that holds its file.
    fn folder(&self) -> &Path {
        let own = self.main.parent().unwrap_or(&self.main);
        if own.starts_with(&self.scope) { &self.scope } else { own }
    }

    /// The folder of the main file comes first, as that is where relative names are looked for.
    pub fn grant(&self, builder: Builder) -> Builder {
        let beside = self.main.parent().filter(|folder| folder.starts_with(&self.scope)).unwrap_or(&self.main);
        builder.allow_consult(beside).allow_consult(&self.scope)
    }

    /// The report is published, and where the teacher keeps the files is no part of a game.
    pub fn without_folder(&self, text: &str) -> String {
        match self.folder().parent() {
            Some(_) => text.replace(&format!("{}{MAIN_SEPARATOR}", self.folder().display()), ""),
            None => text.to_owned(),
        }
    }
}
