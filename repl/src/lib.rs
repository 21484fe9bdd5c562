//! The tamm command, as a library so that the Python wheel can carry it too. This is no stable interface.

mod commands;
mod messages;
mod options;
mod session;
mod shell;
mod size;
mod terminal;
mod toplevel;

use std::ffi::OsString;
use std::process::ExitCode;

use options::Options;

/// Runs a command line, whose first word is the program's name. It may end the process.
pub fn run(words: Vec<OsString>) -> ExitCode {
    let mut options = Options::from_command_line(words);
    match options.command.take() {
        Some(command) => command.run(),
        // An `ExitCode` has eight bits, and on Windows `halt/1` has more.
        None => std::process::exit(session::run(&options)),
    }
}
