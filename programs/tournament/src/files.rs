//! Writing files whole, and hashes that are the same on every machine.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::Error;

/// Writes beside `path` and then renames, so that a killed run leaves the old file or the new one.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let write = || {
        // A temporary file of the usual kind would be unreadable to a web server.
        let draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |name| File::create_new(name))?;
        let mut out = BufWriter::new(draft);
        fill(&mut out)?;
        out.into_inner()?.persist(path)?;
        Ok(())
    };
    write().map_err(Error::at(path))
}

/// A hash of a sequence of byte strings.
#[derive(Default)]
pub struct Fingerprint(Sha256);

impl Fingerprint {
    pub fn with(mut self, part: impl AsRef<[u8]>) -> Fingerprint {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    pub fn with_file(self, path: &Path) -> io::Result<Fingerprint> {
        let mut content = Sha256::new();
        io::copy(&mut File::open(path)?, &mut content)?;
        Ok(self.with(content.finalize()))
    }

    pub fn number(self) -> u64 {
        self.0.finalize().iter().take(8).fold(0, |number, &byte| number << 8 | u64::from(byte))
    }
}
