//! `library(shell)`. Only a person's own session gets it: embedded engines and tournament players start no processes.

use std::process::Command;

use tamm::{Engine, Error};

/// As a shell reports a command that it cannot start.
const NOT_RUN: i32 = 127;

pub fn install(engine: &mut Engine) -> Result<(), Error> {
    engine.add_library("shell", include_str!("shell.pl"));
    engine.define("shell_native:run(+Command, -Status)", |command: String| {
        let (shell, option) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let status = Command::new(shell).args([option, &command]).status();
        Ok(Some(i64::from(status.ok().and_then(|status| status.code()).unwrap_or(NOT_RUN))))
    })
}
