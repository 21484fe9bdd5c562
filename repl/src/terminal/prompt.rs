//! The `?-` prompt, its history, and the keys that choose among answers.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use rustyline::error::ReadlineError;
use tamm::{Detail, Engine, TokenKind, tokens};

use super::editor::{self, LineEditor};
use super::streams::Shared;
use super::{CTRL_C, CTRL_D, read_key};
use crate::messages;
use crate::toplevel::{self, Asker, Choice};

pub struct Prompt {
    editor: LineEditor,
    shared: Shared,
    history: Option<PathBuf>,
    /// The queries of a line or a paste that have not had their turn.
    waiting: VecDeque<String>,
    detail: Detail,
    whole_answer: Option<String>,
    /// It is given once.
    failure_hint: &'static str,
}

impl Prompt {
    pub fn new(shared: Shared) -> Result<Prompt, ReadlineError> {
        let mut editor = editor::new()?;
        let chosen = std::env::var_os("TAMM_HISTORY").map(PathBuf::from);
        let history = chosen.or_else(|| Some(std::env::home_dir()?.join(".tamm_history")));
        if let Some(file) = &history {
            // There is none on the first run.
            let _ = editor.load_history(file);
        }
        Ok(Prompt {
            editor,
            shared,
            history,
            waiting: VecDeque::new(),
            detail: Detail::Abbreviated,
            whole_answer: None,
            failure_hint: "% To see why a goal fails, ask `why_not(Goal).`\n",
        })
    }

    /// Saves at once, so that nothing is lost if tamm is killed or runs twice.
    fn remember(&mut self, text: &str) {
        if let (Ok(true), Some(file)) = (self.editor.add_history_entry(text.trim()), &self.history) {
            // A home folder that cannot be written is no reason to nag at every query.
            let _ = self.editor.append_history(file);
        }
    }
}

impl Asker for Prompt {
    fn next_query(&mut self, engine: &mut Engine) -> Option<String> {
        // A Ctrl-C that came as the last query ended.
        engine.interrupt_handle().cancel();
        self.shared.discard_input(engine);
        while self.waiting.is_empty() {
            self.shared.finish_line();
            let assistant = self.editor.helper_mut()?;
            let offer = assistant.offer.clone();
            assistant.help = engine.help();
            offer.is_open.store(self.whole_answer.is_some(), Ordering::Relaxed);
            let mut holds = |goal| matches!(engine.once(goal), Ok(Some(_)));
            let prompt = match holds("system:current_prolog_flag(debug, true)") {
                true if holds("system:tracing") => "[trace] ?- ",
                true => "[debug] ?- ",
                false => "?- ",
            };
            match self.editor.readline(prompt) {
                Ok(_) if offer.is_taken.swap(false, Ordering::Relaxed) => {
                    toplevel::print(&self.whole_answer.take().unwrap_or_default()).ok()?;
                }
                Ok(text) => {
                    self.remember(&text);
                    self.waiting = split_queries(&text);
                }
                Err(ReadlineError::Interrupted) => messages::line("% To leave, type `halt.` or press Ctrl-D."),
                Err(ReadlineError::Eof) => return None,
                Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                    messages::complain("the terminal sent text that is not UTF-8");
                }
                Err(error) => {
                    messages::complain(format_args!("cannot read the terminal: {error}"));
                    return None;
                }
            }
        }
        self.whole_answer = None;
        self.waiting.pop_front()
    }

    fn detail(&self) -> Detail {
        self.detail
    }

    fn keep(&mut self, whole: String) {
        self.whole_answer = Some(whole);
    }

    fn after_failure(&mut self) -> &'static str {
        std::mem::take(&mut self.failure_hint)
    }

    fn choose(&mut self) -> Choice {
        match read_key() {
            Some(';' | ' ' | 'n' | 'r' | '\t') => Choice::Next,
            Some('a' | '*') => Choice::All,
            Some('.' | '\r' | 'c' | '\x1b' | CTRL_C | CTRL_D) | None => Choice::Stop,
            Some(key @ ('w' | 'p')) => {
                self.detail = if key == 'w' { Detail::Whole } else { Detail::Abbreviated };
                Choice::Again
            }
            Some(_) => Choice::Help,
        }
    }
}

fn split_queries(text: &str) -> VecDeque<String> {
    let mut start = 0;
    let ends = tokens(text).filter(|token| token.kind() == TokenKind::FullStop).map(|stop| stop.span().end);
    ends.map(|end| text[std::mem::replace(&mut start, end)..end].trim_start().into()).collect()
}
