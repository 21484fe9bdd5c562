//! The subcommands of `tamm`.

mod check;
mod duel;
mod examples;
mod league;
mod limits;
mod outcome;
mod progress;
mod turnir;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),
    Turnir(turnir::Args),
    Match(duel::Args),
    League(league::Args),
    Examples(examples::Args),
}

impl Command {
    pub fn run(self) -> i32 {
        match self {
            Command::Check(args) => check::run(args),
            Command::Turnir(args) => turnir::run(args),
            Command::Match(args) => duel::run(args),
            Command::League(args) => league::run(args),
            Command::Examples(args) => examples::run(args),
        }
    }
}
