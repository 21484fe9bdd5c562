//! Where an engine reads, writes and reports. It keeps these so as to connect its copies to the same.

use super::shared::Shared;
use crate::io::{Charset, Diagnostic, Input, Stream, Streams};
use crate::machine::Console;
use crate::term::Atoms;
use std::io::{self, Read, Write};

type DiagnosticHandler = dyn FnMut(&Diagnostic) + Send;

#[derive(Clone)]
pub(super) struct Connections {
    pub input: Shared<dyn Read + Send>,
    /// `None` if each engine captures its own.
    pub output: Option<Shared<dyn Write + Send>>,
    pub errors: Shared<dyn Write + Send>,
    pub on_diagnostic: Option<Shared<DiagnosticHandler>>,
    pub read_key: Option<Shared<dyn FnMut() -> Option<char> + Send>>,
}

impl Connections {
    pub fn to_nothing() -> Connections {
        Connections {
            input: Shared::new(Box::new(io::empty())),
            output: Some(Shared::new(Box::new(io::sink()))),
            errors: Shared::new(Box::new(io::sink())),
            on_diagnostic: None,
            read_key: None,
        }
    }

    pub fn streams(&self, atoms: &mut Atoms) -> Streams {
        let mut standard = [
            Stream::reading(Input::new(Box::new(self.input.clone()), Charset::UTF_8)),
            self.output.clone().map_or_else(Stream::in_memory, |sink| Stream::writing(Box::new(sink))),
            Stream::writing(Box::new(self.errors.clone())),
        ];
        for (stream, alias) in standard.iter_mut().zip(["user_input", "user_output", "user_error"]) {
            stream.aliases.push(atoms.pinned(alias));
        }
        standard[Streams::USER_INPUT].eof_action = "reset";
        Streams::new(standard)
    }

    pub fn console(&self) -> Console {
        let mut console = Console::default();
        if let Some(handler) = self.on_diagnostic.clone() {
            console.on_diagnostic = Some(Box::new(move |diagnostic| _ = handler.with(|handle| handle(diagnostic))));
        }
        if let Some(reader) = self.read_key.clone() {
            console.read_key = Some(Box::new(move || reader.with(|read| read()).ok().flatten()));
        }
        console
    }
}
