//! How the commands that write files report.

use std::io::{self, Write};
use std::process::ExitCode;

use tamm_tournament::Error;

/// Reports a failure. Bad arguments exit with 2, as they do when clap finds them.
pub fn exit_status(result: Result<(), Error>) -> ExitCode {
    let error = match result {
        Ok(()) | Err(Error::OutputClosed) => return ExitCode::SUCCESS,
        Err(error) => error,
    };
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::from(if matches!(error, Error::Request(_)) { 2 } else { 1 })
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
