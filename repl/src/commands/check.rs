//! `tamm check`: finds mistakes without running the program.

use std::path::PathBuf;

use tamm::{Engine, Severity};

use crate::{messages, session};

/// Find mistakes in a program without running it
#[derive(clap::Args)]
pub struct Args {
    /// The program's files, which are checked together
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Read the files as slides print them
    #[arg(long)]
    slides: bool,
}

pub fn run(args: Args) -> i32 {
    let mut engine = Engine::builder().allow_all_files().build();
    // A checkers player may count on the arbiter's board.
    let prepared = session::prepare(&mut engine, args.slides).and_then(|()| engine.once("dynamic(ruut/3)"));
    let checked = prepared.and_then(|_| engine.check_files(&args.files));
    let report = match checked {
        Ok(report) => report,
        Err(error) => {
            messages::error(&error);
            return 1;
        }
    };
    report.diagnostics().iter().for_each(messages::diagnostic);
    let count = |severity: Severity, noun: &str| match report
        .diagnostics()
        .iter()
        .filter(|diagnostic| diagnostic.severity() == severity)
        .count()
    {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    };
    messages::line(format_args!("% {}, {}", count(Severity::Error, "error"), count(Severity::Warning, "warning")));
    i32::from(report.has_errors())
}
