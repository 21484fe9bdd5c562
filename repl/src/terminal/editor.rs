//! The line editor for queries, put together from completion, hints and colours.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Cmd, ColorMode, CompletionType, ConditionalEventHandler, Config, Context, Editor, Event};
use rustyline::{EventContext, EventHandler, Helper, KeyCode, KeyEvent, Modifiers, RepeatCount, Result};
use tamm::Help;

use super::context::is_finished;
use super::{complete, highlight, hint};
use crate::messages::is_colour_wanted;

pub type LineEditor = Editor<Assistant, FileHistory>;

pub fn new() -> Result<LineEditor> {
    let config = Config::builder()
        .max_history_size(10_000)?
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .color_mode(if is_colour_wanted() { ColorMode::Enabled } else { ColorMode::Disabled });
    let mut editor = Editor::with_config(config.build())?;
    let assistant = Assistant::default();
    editor.bind_sequence(
        KeyEvent(KeyCode::Tab, Modifiers::NONE),
        EventHandler::Conditional(Box::new(Tab(assistant.offer.clone()))),
    );
    editor.set_helper(Some(assistant));
    editor.bind_sequence(KeyEvent(KeyCode::Enter, Modifiers::NONE), EventHandler::Conditional(Box::new(Enter)));
    Ok(editor)
}

/// Tab on an empty line asks for the whole of an abbreviated answer.
#[derive(Default)]
pub struct Offer {
    pub is_open: AtomicBool,
    pub is_taken: AtomicBool,
}

#[derive(Default)]
pub struct Assistant {
    /// The predicates that the engine had when the prompt was shown.
    pub help: Vec<Help>,
    pub offer: Arc<Offer>,
    /// The line is being drawn for the last time, when no bracket should stay lit.
    is_entered: std::cell::Cell<bool>,
}

impl Helper for Assistant {}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> Result<(usize, Vec<Pair>)> {
        Ok(complete::candidates(&line[..cursor], &self.help))
    }
}

/// A hint that is only to be read: the right arrow does not type it in.
pub struct Remark(String);

impl Hint for Remark {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = Remark;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<Remark> {
        let text = match line {
            "" if self.offer.is_open.load(Ordering::Relaxed) => "Tab shows the whole answer".into(),
            _ if is_finished(line) => return None,
            _ => hint::hint(&line[..cursor], &self.help)?,
        };
        Some(Remark(format!("   % {text}")))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        highlight::colour(line, Some(cursor).filter(|_| !self.is_entered.get())).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        highlight::colour(hint, None).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.is_entered.set(kind == CmdKind::ForcedRefresh);
        true
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> Result<ValidationResult> {
        Ok(if is_finished(context.input()) { ValidationResult::Valid(None) } else { ValidationResult::Incomplete })
    }
}

/// Indents the next line of an unfinished query, to stand under the first.
struct Enter;

impl ConditionalEventHandler for Enter {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        let last = tamm::tokens(context.line()).last();
        let is_quoted = last.is_some_and(|last| last.kind() == tamm::TokenKind::Unfinished);
        (!is_finished(context.line()) && !is_quoted).then(|| Cmd::Insert(1, "\n   ".into()))
    }
}

struct Tab(Arc<Offer>);

impl ConditionalEventHandler for Tab {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        let is_taken = context.line().is_empty() && self.0.is_open.load(Ordering::Relaxed);
        self.0.is_taken.store(is_taken, Ordering::Relaxed);
        is_taken.then_some(Cmd::AcceptLine)
    }
}
