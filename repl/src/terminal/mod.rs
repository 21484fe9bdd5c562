//! Talking to a person: the prompt, single keys and Ctrl-C.

mod complete;
mod context;
mod editor;
mod highlight;
mod hint;
mod prompt;
mod streams;

use std::io::{self, IsTerminal};

use console::{Key, Term};
use tamm::{Builder, Engine};

use crate::messages;
use prompt::Prompt;
use streams::Shared;

pub fn is_present() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub struct Terminal(Shared);

impl Terminal {
    /// Builds an engine that reads and writes at the terminal, and that Ctrl-C interrupts.
    pub fn attach(builder: Builder) -> (Engine, Terminal) {
        let shared = Shared::default();
        let engine = shared.connect(builder);
        let handle = engine.interrupt_handle();
        if let Err(error) = ctrlc::set_handler(move || handle.interrupt()) {
            messages::complain(format_args!("Ctrl-C will end tamm, not just the query: {error}"));
        }
        (engine, Terminal(shared))
    }

    /// Runs the top level, and returns the exit status.
    pub fn converse(self, engine: &mut Engine, is_quiet: bool) -> i32 {
        if !is_quiet {
            let version = env!("CARGO_PKG_VERSION");
            messages::line(format_args!(
                "tamm {version}. End a query with a full stop. `help.` helps, and `halt.` leaves.\n"
            ));
        }
        match Prompt::new(self.0) {
            Ok(mut prompt) => crate::toplevel::run(engine, &mut prompt),
            Err(error) => {
                messages::complain(format_args!("cannot use the terminal: {error}"));
                1
            }
        }
    }
}

const CTRL_C: char = '\x03';
const CTRL_D: char = '\x04';

/// Waits for a key that stands for a character. `None` if the terminal has gone.
fn read_key() -> Option<char> {
    loop {
        return Some(match Term::stdout().read_key_raw().ok()? {
            Key::Char(character) => character,
            Key::Enter => '\r',
            Key::Tab => '\t',
            Key::Escape => '\x1b',
            Key::Backspace => '\x7f',
            Key::CtrlC => CTRL_C,
            _ => continue,
        });
    }
}
