//! Hashes that are the same on every machine. Game files store them, so what goes into one cannot change.

use std::fs::File;
use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::listing::{files_under, relative_name};

/// A hash of a sequence of byte strings.
#[derive(Default)]
pub struct Fingerprint(Sha256);

impl Fingerprint {
    pub fn with(mut self, part: impl AsRef<[u8]>) -> Fingerprint {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    fn with_file(self, path: &Path) -> io::Result<Fingerprint> {
        let mut content = Sha256::new();
        io::copy(&mut File::open(path)?, &mut content)?;
        Ok(self.with(content.finalize()))
    }

    pub fn number(self) -> u64 {
        self.0.finalize().iter().take(8).fold(0, |number, &byte| number << 8 | u64::from(byte))
    }
}

/// Of a file by its content, or of a folder by its files' contents and relative names.
pub fn of_files(root: &Path) -> u64 {
    files_under(root)
        .fold(Fingerprint::default(), |so_far, path| {
            // An unreadable file counts as a change when it becomes readable.
            let content = Fingerprint::default().with_file(&path).map_or(0, Fingerprint::number);
            so_far.with(relative_name(&path, root)).with(content.to_le_bytes())
        })
        .number()
}

/// The fingerprint of the same thing under a further condition.
pub fn qualified(fingerprint: u64, condition: &str) -> u64 {
    Fingerprint::default().with(fingerprint.to_le_bytes()).with(condition).number()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn a_fingerprint_follows_content_and_not_place() {
        let print = |helper| of_files(folder_with(&[("a.pl", "a."), ("helper.pl", helper)]).path());
        assert_eq!(print("one."), print("one."));
        assert_ne!(print("one."), print("two."));
    }
}
