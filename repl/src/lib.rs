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

use options::Options;

/// Runs a command line, whose first word is the program's name, and gives the exit status. It may end the process.
pub fn run(words: Vec<OsString>) -> i32 {
    let mut options = Options::from_command_line(words);
    match options.command.take() {
        Some(command) => command.run(),
        None => session::run(&options),
    }
}
