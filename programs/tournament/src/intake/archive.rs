//! Unpacking zip archives within limits.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::listing::{file_name, has_extension, is_litter};

const MEGABYTE: u64 = 1 << 20;

/// What may be unpacked in all.
#[derive(Clone, Copy)]
pub struct Allowance {
    megabytes: u64,
    entries: usize,
    /// How many archives may lie one in another. Without it, inner archives stay packed.
    nesting: Option<usize>,
}

impl Allowance {
    /// Students' archives stay packed here, so that one past its limits costs only that student.
    pub const CLASS: Allowance = Allowance { megabytes: 512, entries: 20_000, nesting: None };
    pub const STUDENT: Allowance = Allowance { megabytes: 64, entries: 5000, nesting: Some(3) };
}

pub struct Unpacker {
    allowance: Allowance,
    bytes: u64,
    entries: usize,
    /// One for each entry that was passed over.
    pub warnings: Vec<String>,
}

impl Unpacker {
    pub fn new(allowance: Allowance) -> Unpacker {
        Unpacker { allowance, bytes: 0, entries: 0, warnings: Vec::new() }
    }

    /// Fails with a sentence that names the archive and the cause.
    pub fn unpack(&mut self, archive: &Path, folder: &Path) -> Result<(), String> {
        let unpacked =
            File::open(archive).and_then(|file| self.unpack_from(ZipArchive::new(BufReader::new(file))?, folder, 1));
        unpacked.map_err(|cause| format!("{} cannot be unpacked: {cause}.", file_name(archive)))
    }

    fn unpack_from(
        &mut self,
        mut archive: ZipArchive<impl Read + Seek>,
        folder: &Path,
        depth: usize,
    ) -> io::Result<()> {
        self.admit(&mut archive, depth)?;
        fs::create_dir_all(folder)?;
        for index in 0..archive.len() {
            let mut entry = archive.by_index(index)?;
            let name = entry.name()?.into_owned();
            let Some(path) = entry.enclosed_name().filter(|_| !entry.is_symlink() && !leads_out(&name)) else {
                self.warnings.push(format!("the archive's entry {name:?} leads out of its folder and is passed over"));
                continue;
            };
            if path.iter().any(is_litter) {
                continue;
            }
            let (path, size, is_folder) = (folder.join(path), entry.size(), entry.is_dir());
            // The sizes that were admitted are only the archive's word.
            let mut content = (&mut entry).take(size);
            let unpacked = if is_folder {
                Ok(())
            } else if self.allowance.nesting.is_some() && has_extension(&path, "zip") {
                let mut inner = Vec::new();
                content.read_to_end(&mut inner).and_then(|_| match ZipArchive::new(Cursor::new(inner)) {
                    Ok(inner) => self.unpack_from(inner, &path, depth + 1),
                    Err(cause) => {
                        self.warnings.push(format!("the archive's entry {name:?} is passed over: {cause}"));
                        Ok(())
                    }
                })
            } else {
                match new_file(path) {
                    Ok(mut file) => io::copy(&mut content, &mut file).map(drop),
                    Err(cause) => {
                        self.warnings.push(format!("the archive's entry {name:?} is passed over: {cause}"));
                        continue;
                    }
                }
            };
            let checked = unpacked.and_then(|()| check_end(&mut entry));
            checked.map_err(|cause| io::Error::other(format!("in {name:?}, {cause}")))?;
        }
        Ok(())
    }

    /// Reads only the archive's index, so a refusal comes at once.
    fn admit(&mut self, archive: &mut ZipArchive<impl Read + Seek>, depth: usize) -> io::Result<()> {
        let Allowance { megabytes, entries, nesting } = self.allowance;
        let refuse = |why: String| Err(io::Error::other(why));
        if let Some(most) = nesting.filter(|&most| depth > most) {
            return refuse(format!("archives are nested past the limit of {most} deep"));
        }
        self.entries += archive.len();
        if self.entries > entries {
            return refuse(format!("it holds more than the limit of {entries} files"));
        }
        for index in 0..archive.len() {
            self.bytes = self.bytes.saturating_add(archive.by_index_raw(index)?.size());
        }
        if self.bytes > megabytes * MEGABYTE {
            return refuse(format!("it holds more than the limit of {megabytes} MB"));
        }
        Ok(())
    }
}

/// Even a `..` that stays in the archive may lead into another student's folder.
fn leads_out(name: &str) -> bool {
    let has_drive = matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    has_drive || name.starts_with(['/', '\\']) || name.split(['/', '\\']).any(|part| part == "..")
}

fn new_file(path: PathBuf) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)
}

/// The read that finds the end also compares the checksum.
fn check_end(entry: &mut impl Read) -> io::Result<()> {
    if entry.read(&mut [0])? == 0 { Ok(()) } else { Err(io::Error::other("it is larger than the archive says")) }
}
