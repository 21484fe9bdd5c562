//! The files that one player may consult.

use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use tamm::Builder;
use tempfile::TempDir;

use super::archive::{Allowance, Unpacker};
use super::choice::Candidates;
use crate::listing::{copy_file, files_under, has_extension, may_be_source, relative_name};

#[derive(Clone, Debug)]
pub struct Submission {
    main: PathBuf,
    /// A folder, or `main` itself.
    scope: PathBuf,
    /// Where the files are, if they had to be unpacked or copied.
    _copy: Option<Arc<TempDir>>,
    is_unpacked: bool,
}

impl Submission {
    /// The player in `main`, which may consult what lies under `scope`. Fails with a message for the student.
    pub fn new(main: &Path, scope: &Path) -> Result<Submission, String> {
        let open = || {
            let (main, scope) = (main.canonicalize()?, scope.canonicalize()?);
            let found = Submission { main, scope, _copy: None, is_unpacked: false };
            if found.main.to_str().is_some() { Ok(found) } else { found.copied() }
        };
        open().map_err(|cause| format!("The file could not be read: {cause}."))
    }

    /// The player in a folder or an archive. A folder's archives are opened only if it has no player beside them.
    pub fn within(place: &Path, names: &[&str], warnings: &mut Vec<String>) -> Result<Submission, String> {
        let candidates = Candidates::under(place);
        let archives: Vec<PathBuf> = files_under(place).filter(|path| has_extension(path, "zip")).collect();
        if archives.is_empty() || candidates.include_a_player() {
            let choice = candidates.choose(names)?;
            warnings.extend(choice.doubt);
            return Submission::new(&choice.main, place);
        }

        let copy = TempDir::new().map_err(|cause| format!("There is no folder to unpack into: {cause}."))?;
        let mut unpacker = Unpacker::new(Allowance::STUDENT);
        for archive in archives {
            unpacker.unpack(&archive, &copy.path().join(relative_name(&archive, place)))?;
        }
        warnings.append(&mut unpacker.warnings);
        match (Candidates::under(copy.path()).choose(names), candidates.choose(names)) {
            (Ok(choice), _) => {
                warnings.extend(choice.doubt);
                let unpacked = Submission::new(&choice.main, copy.path())?;
                Ok(Submission { _copy: unpacked._copy.or(Some(Arc::new(copy))), is_unpacked: true, ..unpacked })
            }
            (Err(_), Ok(beside)) if !files_under(copy.path()).any(|path| has_extension(&path, "pl")) => {
                warnings.extend(beside.doubt);
                Submission::new(&beside.main, place)
            }
            (Err(why), _) => Err(why),
        }
    }

    /// Archives made on Windows leave names that are not Unicode, which Prolog cannot spell.
    fn copied(&self) -> io::Result<Submission> {
        let copy = TempDir::new()?;
        let scope = copy.path().canonicalize()?;
        let place = |path: &Path| scope.join(relative_name(path, self.folder()));
        for path in files_under(&self.scope).filter(|path| may_be_source(path)).chain([self.main.clone()]) {
            copy_file(&path, &place(&path))?;
        }
        Ok(Submission { main: place(&self.main), scope, _copy: Some(Arc::new(copy)), ..*self })
    }

    pub fn main(&self) -> &Path {
        &self.main
    }

    pub fn is_unpacked(&self) -> bool {
        self.is_unpacked
    }

    /// The main file as its author knows it.
    pub fn main_name(&self) -> String {
        relative_name(&self.main, self.folder())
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
            Some(_) => {
                let native = format!("{}{MAIN_SEPARATOR}", self.folder().display());
                // Prolog spells a path with slashes on Windows too.
                let in_prolog = native.trim_start_matches(r"\\?\").replace(MAIN_SEPARATOR, "/");
                text.replace(&native, "").replace(&in_prolog, "")
            }
            None => text.to_owned(),
        }
    }
}
