//! The program's own input and output at a terminal.

use std::collections::VecDeque;
use std::io::{self, LineWriter, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use tamm::{Builder, Engine, InterruptHandle};

use super::{CTRL_C, CTRL_D, read_key};

/// No question that a program asks is longer than this many bytes.
const LONGEST_PROMPT: usize = 1000;

#[derive(Default)]
struct State {
    /// What has been written since the last newline. The line editor redraws its line, so this must be its prompt.
    unfinished_line: Vec<u8>,
    interrupt: Option<InterruptHandle>,
    /// The keyboard gives what is left of its line, and asks for no other.
    is_closed: bool,
}

#[derive(Clone, Default)]
pub struct Shared(Arc<Mutex<State>>);

impl Shared {
    pub fn connect(&self, builder: Builder) -> Engine {
        let keyboard = Keyboard { shared: self.clone(), editor: None, typed: VecDeque::new() };
        let shared = self.clone();
        let keys = move || match read_key()? {
            CTRL_C => {
                shared.interrupt();
                None
            }
            CTRL_D => None,
            key => Some(key),
        };
        let engine = builder.input(keyboard).output(LineWriter::new(Screen(self.clone()))).keys(keys).build();
        self.state().interrupt = Some(engine.interrupt_handle());
        engine
    }

    /// Leaves the cursor at the start of a line, and returns the line that it was on, for a prompt to repeat.
    fn take_unfinished_line(&self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.state().unfinished_line)).into_owned()
    }

    /// Keeps the next prompt from wiping out the program's last words.
    pub fn finish_line(&self) {
        if !self.take_unfinished_line().is_empty() {
            let _ = writeln!(io::stdout());
        }
    }

    /// Drops what was typed for a query and never read, which the next query would not expect.
    pub fn discard_input(&self, engine: &mut Engine) {
        self.state().is_closed = true;
        while let Ok(Some(_)) = engine.read_query() {}
        self.state().is_closed = false;
    }

    fn interrupt(&self) {
        self.state().interrupt.iter().for_each(InterruptHandle::interrupt);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Screen(Shared);

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write_all(bytes)?;
        let line = &mut self.0.state().unfinished_line;
        line.extend(bytes);
        let start = line.iter().rposition(|&byte| matches!(byte, b'\n' | b'\r')).map_or(0, |at| at + 1);
        line.drain(..start.max(line.len().saturating_sub(LONGEST_PROMPT)));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Lines go through a line editor, which also lets Ctrl-C end the wait for one.
struct Keyboard {
    shared: Shared,
    editor: Option<DefaultEditor>,
    typed: VecDeque<u8>,
}

impl Keyboard {
    fn read_line(&mut self) -> Result<String, ReadlineError> {
        let editor = match &mut self.editor {
            Some(editor) => editor,
            none => none.insert(DefaultEditor::new()?),
        };
        let question = self.shared.take_unfinished_line();
        write!(io::stdout(), "\r")?;
        let line = editor.readline(if question.is_empty() { "|: " } else { &question })?;
        editor.add_history_entry(&line)?;
        Ok(line + "\n")
    }
}

impl Read for Keyboard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.typed.is_empty() && !self.shared.state().is_closed {
            match self.read_line() {
                Ok(line) => self.typed = line.into_bytes().into(),
                Err(ReadlineError::Eof) => {}
                Err(ReadlineError::Interrupted) => self.shared.interrupt(),
                Err(error) => return Err(io::Error::other(error)),
            }
        }
        self.typed.read(buffer)
    }
}
