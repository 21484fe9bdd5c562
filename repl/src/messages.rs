//! What tamm itself says on standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use tamm::{Diagnostic, Error, Term};

pub fn is_colour_wanted() -> bool {
    let setting = |name| std::env::var_os(name).unwrap_or_default();
    setting("NO_COLOR").is_empty() && setting("TERM") != "dumb"
}

fn is_coloured() -> bool {
    // Asking `console` also switches the escape codes on in a Windows console.
    io::stderr().is_terminal() && is_colour_wanted() && console::Term::stderr().features().colors_supported()
}

pub fn line(text: impl Display) {
    // If standard error is closed, there is nobody to tell.
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn diagnostic(diagnostic: &Diagnostic) {
    if is_coloured() { line(format_args!("{diagnostic:#}")) } else { line(diagnostic) }
}

/// An error that has no place in a file.
pub fn complain(text: impl Display) {
    line(format_args!("{} {text}", if is_coloured() { "\x1b[1;31merror:\x1b[0m" } else { "error:" }));
}

/// Whether it comes from `abort/0`.
pub fn is_abort(error: &Error) -> bool {
    matches!(error, Error::Exception(thrown) if *thrown.term() == Term::atom("$aborted"))
}

pub fn error(error: &Error) {
    match error {
        _ if is_abort(error) => line("% The query was aborted."),
        Error::Syntax(found) => diagnostic(found),
        Error::Exception(exception) => diagnostic(exception.diagnostic()),
        other => complain(other),
    }
}

/// Says where the program was when Ctrl-C stopped it.
pub fn interrupted(engine: &tamm::Engine) {
    line("\n% Interrupted.");
    engine.backtrace().iter().for_each(|clause| line(format_args!("%   {clause}")));
}
