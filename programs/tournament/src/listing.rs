//! The files that people hand in, and what their names say.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

/// `txt` is here because Notepad and mail programs add it.
const SOURCE_EXTENSIONS: [&str; 4] = ["pl", "pro", "prolog", "txt"];

/// What editors and archivers leave behind.
pub fn is_litter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || ["__MACOSX", "Thumbs.db", "desktop.ini", "Icon\r"].iter().any(|litter| name == *litter)
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn may_be_source(path: &Path) -> bool {
    SOURCE_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// In order of name, and without litter. A file lists itself.
pub fn files_under(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry.file_name())).flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file())
}

pub fn relative_name(path: &Path, root: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace('\\', "/")
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// A folder's name, or a file's without `.pl`, `.zip`, `.pl.txt` and the like.
pub fn name_of(path: &Path) -> String {
    if path.is_dir() { file_name(path) } else { stem(path) }
}

pub fn stem(path: &Path) -> String {
    let rest = Path::new(path.file_stem().unwrap_or(path.as_os_str()));
    if has_extension(path, "txt") && may_be_source(rest) { stem(rest) } else { file_name(rest) }
}

/// Makes the folders that it needs. The copy can be deleted even if the original is read-only.
pub fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    io::copy(&mut fs::File::open(from)?, &mut fs::File::create(to)?).map(drop)
}
