//! The files and environment that the host grants.

use std::path::{Path, PathBuf};

/// Each includes the ones before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Access {
    Consult,
    Read,
    Write,
}

#[derive(Default, Clone)]
pub struct Permissions {
    folders: Vec<(PathBuf, Access)>,
    pub all_files: bool,
    pub environment: bool,
}

impl Permissions {
    pub fn grant(&mut self, folder: &Path, access: Access) {
        self.folders.extend(real_path(folder).map(|folder| (folder, access)));
    }

    pub fn grant_file(&mut self, file: &Path, access: Access) {
        if !file.is_dir() {
            self.grant(file, access);
        }
    }

    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.folders.iter().map(|(folder, _)| folder.as_path())
    }

    /// Links and `..` are resolved first, so neither leads out of a granted folder.
    pub fn allows(&self, path: &Path, access: Access) -> bool {
        let is_granted =
            |path: PathBuf| self.folders.iter().any(|(folder, granted)| *granted >= access && path.starts_with(folder));
        // Deleting or renaming a link changes the folder that it is in, wherever it leads.
        let is_in_place = || access < Access::Write || !path.is_symlink() || own_place(path).is_some_and(is_granted);
        self.all_files || !self.folders.is_empty() && real_path(path).is_some_and(is_granted) && is_in_place()
    }
}

fn own_place(link: &Path) -> Option<PathBuf> {
    Some(real_path(link.parent()?)?.join(link.file_name()?))
}

/// Where a path leads, also if its last parts do not exist yet. A dangling link leads nowhere.
fn real_path(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(if path.as_os_str().is_empty() { Path::new(".") } else { path }).ok()?;
    let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok())?;
    let rest = path.strip_prefix(existing).ok()?;
    let goes_up = rest.components().any(|part| part == std::path::Component::ParentDir);
    existing.canonicalize().ok().filter(|_| !goes_up).map(|real| real.join(rest))
}
