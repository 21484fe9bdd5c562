//! Writing the results.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::error::Error;

/// Writes beside `path` and then renames, so that a killed run or a power cut leaves the old file or the new one.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    // A temporary file of the usual kind would be unreadable to a web server.
    let write_draft = || {
        let draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |name| File::create_new(name))?;
        let mut out = BufWriter::new(draft);
        fill(&mut out)?;
        let draft = out.into_inner()?;
        draft.as_file().sync_all()?;
        Ok(draft)
    };
    let renamed = write_draft().map_err(Error::at(path))?.persist(path);
    renamed.map(drop).map_err(|failure| Error::NotReplaced { path: path.to_owned(), cause: failure.error })
}

/// For a path that the user named, which may be a pipe or a device.
pub fn write_in_place(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let write = || {
        let mut out = BufWriter::new(File::create(path)?);
        fill(&mut out)?;
        out.flush()
    };
    write().map_err(Error::at(path))
}
