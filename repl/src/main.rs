//! The tamm command.

mod commands;
mod messages;
mod options;
mod session;
mod shell;
mod size;
mod terminal;
mod toplevel;

use std::process::ExitCode;

use options::Options;

fn main() -> ExitCode {
    let mut options = Options::from_command_line();
    match options.command.take() {
        Some(command) => command.run(),
        // An `ExitCode` has eight bits, and on Windows `halt/1` has more.
        None => std::process::exit(session::run(&options)),
    }
}
