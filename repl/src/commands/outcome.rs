//! How the commands that write files report.

use std::io::{self, Write};
use std::path::Path;

use tamm_tournament::Error;

/// Reports a failure. Bad arguments exit with 2, as they do when clap finds them.
pub fn exit_status(result: Result<(), Error>) -> i32 {
    let error = match result {
        Ok(()) | Err(Error::OutputClosed) => return 0,
        Err(error) => error,
    };
    let _ = writeln!(io::stderr(), "error: {error}");
    if matches!(error, Error::Request(_)) { 2 } else { 1 }
}

/// Prints a line, unless the reader has left, as `head` does.
pub fn say(line: impl std::fmt::Display) -> Result<(), Error> {
    match writeln!(io::stdout(), "{line}") {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::File { path: "standard output".into(), cause })
        }
        _ => Ok(()),
    }
}

pub fn warn(text: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "warning: {text}");
}

/// Games can be long, so a mistyped folder is caught before them.
pub fn check_file_name(path: &Path) -> Result<(), Error> {
    if path.is_dir() || path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        return Err(Error::Request(format!("{} is not a file in an existing folder", path.display())));
    }
    Ok(())
}
