//! The subcommands of `tamm`.

mod check;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),
}

impl Command {
    pub fn run(self) -> ExitCode {
        match self {
            Command::Check(args) => check::run(args),
        }
    }
}
