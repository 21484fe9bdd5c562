//! What stops a command.

use std::io;
use std::path::{Path, PathBuf};

/// Why a game or a league could not be held. What a player does wrong is never an error: it is a verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request makes no sense, and the text says why.
    #[error("{0}")]
    Request(String),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A new version of a file could not take the old one's place.
    #[error(
        "{} could not be replaced: {cause}. If it is open in a spreadsheet or another program, close it and run the \
         command again; stored games are not played again",
        path.display()
    )]
    NotReplaced {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Whoever read the boards has left, as `head` does.
    #[error("the output was closed")]
    OutputClosed,
    /// The arbiter itself came to no verdict.
    #[error("the arbiter stopped: {0}")]
    Arbiter(String),
}

impl Error {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::File { path: path.to_owned(), cause }
    }
}

impl From<tamm::Error> for Error {
    fn from(error: tamm::Error) -> Error {
        match error {
            tamm::Error::Halted(0) => Error::OutputClosed,
            other => Error::Arbiter(other.to_string()),
        }
    }
}
