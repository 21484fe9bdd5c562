//! `library(shell)`. Only a person's own session gets it: embedded engines and tournament players start no processes.

use std::io;
use std::process::{Command, ExitStatus};

use tamm::{Engine, Error};

/// As a shell reports a command that it cannot start.
const NOT_RUN: i32 = 127;

pub fn install(engine: &mut Engine) -> Result<(), Error> {
    engine.add_library("shell", include_str!("shell.pl"));
    engine.define("shell_native:terminal_size(-Size)", || {
        let size = console::Term::stdout().size_checked();
        Ok(size.map(|(rows, columns)| vec![i64::from(rows), i64::from(columns)]))
    })?;
    engine.define("shell_native:run(+Command, -Status)", |command: String| {
        let status = run(&command);
        Ok(Some(i64::from(status.ok().and_then(|status| status.code()).unwrap_or(NOT_RUN))))
    })
}

#[cfg(not(windows))]
fn run(command: &str) -> io::Result<ExitStatus> {
    Command::new("sh").args(["-c", command]).status()
}

/// `cmd` knows no escaped quotes. With `/S` it drops the outer pair, and takes the rest as it is.
#[cfg(windows)]
fn run(command: &str) -> io::Result<ExitStatus> {
    use std::os::windows::process::CommandExt;
    Command::new("cmd").raw_arg(format!("/S /C \"{command}\"")).status()
}
