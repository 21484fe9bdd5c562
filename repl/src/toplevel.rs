//! The top level: takes queries and prints their answers.

use std::io::{self, Write};

use tamm::{Detail, Engine, Error, Query, Term, TokenKind, tokens};

use crate::messages;

/// Where the queries come from.
pub trait Asker {
    /// `None` when there are no more.
    fn next_query(&mut self, engine: &mut Engine) -> Option<String>;

    /// How much of a long term to show.
    fn detail(&self) -> Detail;

    /// What to do about the answer just shown, which may not be the last.
    fn choose(&mut self) -> Choice;

    /// Takes the whole of a last answer that was abbreviated, since no key is asked for after it.
    fn keep(&mut self, _whole: String) {}

    /// What to add to the `false.` of a query that had no answer at all.
    fn after_failure(&mut self) -> &'static str {
        ""
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Next,
    All,
    Stop,
    /// Show it again, as the asker's `detail` now says.
    Again,
    Help,
}

/// Queries from a pipe or a file, which get every answer; whole, unless the program asks for a depth of its own.
#[derive(Default)]
pub struct Pipe {
    has_own_depth: bool,
}

const HAS_OWN_DEPTH: &str = "system:(current_prolog_flag(answer_write_options, Options), \
    Options \\== [quoted(true), portray(true), max_depth(10), spacing(next_argument)])";

impl Asker for Pipe {
    fn next_query(&mut self, engine: &mut Engine) -> Option<String> {
        self.has_own_depth = matches!(engine.once(HAS_OWN_DEPTH), Ok(Some(_)));
        engine.read_query().inspect_err(messages::error).ok()?
    }

    fn detail(&self) -> Detail {
        if self.has_own_depth { Detail::Abbreviated } else { Detail::Whole }
    }

    fn choose(&mut self) -> Choice {
        Choice::All
    }
}

const KEYS: &str = "
  ; or Space   the next answer      w   show long terms whole
  a            all the answers      p   abbreviate them again
  . or Enter   stop
";

/// Returns the exit status.
pub fn run(engine: &mut Engine, asker: &mut impl Asker) -> i32 {
    while let Some(text) = asker.next_query(engine) {
        let outcome = engine.query(&text).and_then(|mut query| {
            show_answers(&mut query, asker).inspect_err(|error| {
                if !matches!(error, Error::Halted(_) | Error::Interrupted) {
                    query.end_line();
                }
            })
        });
        match outcome {
            Ok(()) => {}
            Err(Error::Halted(status)) => return status,
            Err(Error::Interrupted) => messages::interrupted(engine),
            Err(error) => explain(&error, &text),
        }
    }
    0
}

/// When nobody reads the answers any more, tamm ends quietly.
pub fn print(text: &str) -> Result<(), Error> {
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes()).and_then(|()| output.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Error::Halted(0),
        _ => {
            messages::complain(format_args!("cannot write the answer: {error}"));
            Error::Halted(1)
        }
    })
}

fn show_answers(query: &mut Query, asker: &mut impl Asker) -> Result<(), Error> {
    let (mut choice, mut has_answered) = (Choice::Next, false);
    while let Some(answer) = query.next().transpose()? {
        has_answered = true;
        query.end_line();
        let mut text = query.describe(asker.detail());
        if answer.is_last() {
            if asker.detail() != Detail::Whole && text.contains("...") {
                let whole = query.describe(Detail::Whole);
                if whole != text {
                    asker.keep(with_full_stop(whole));
                }
            }
            return print(&with_full_stop(text));
        }
        loop {
            print(&format!("{text} "))?;
            if choice != Choice::All {
                choice = asker.choose();
            }
            match choice {
                Choice::Next | Choice::All => break print(";\n")?,
                Choice::Stop => return print(".\n\n"),
                Choice::Again => print("\n")?,
                Choice::Help => print(KEYS)?,
            }
            text = query.describe(asker.detail());
        }
    }
    query.end_line();
    print(&format!("false.\n{}\n", if has_answered { "" } else { asker.after_failure() }))
}

/// The full stop must not join an atom such as `+`.
fn with_full_stop(answer: String) -> String {
    let is_apart = tokens(&format!("{answer}.")).last().is_some_and(|last| last.kind() == TokenKind::FullStop);
    answer + if is_apart { ".\n\n" } else { " .\n\n" }
}

/// Beginners type at the prompt what belongs in a file.
fn explain(error: &Error, query: &str) {
    const HOW: &str = "put it in a file and load that, or type `[user].` first";
    let Some((name, arity)) = unknown_procedure(error) else { return messages::error(error) };
    match (name, arity) {
        (":-" | "-->", 2) => {
            messages::complain(format_args!("this is a rule, and the prompt takes queries\n  hint: {HOW}"))
        }
        (":-", 1) => {
            messages::complain("this is a directive, and the prompt takes queries\n  hint: leave out the `:-`")
        }
        _ => {
            messages::error(error);
            if arity > 0 && is_fact(query, name) {
                messages::line(format_args!("  hint: to add a fact, {HOW}"));
            }
        }
    }
}

fn unknown_procedure(error: &Error) -> Option<(&str, i64)> {
    fn arguments<'a>(term: &'a Term, wanted: &str) -> Option<&'a [Term]> {
        if let Term::Compound(name, arguments) = term
            && name.as_str() == wanted
        {
            Some(arguments)
        } else {
            None
        }
    }
    let Error::Exception(exception) = error else { return None };
    let formal = arguments(exception.term(), "error")?.first()?;
    match arguments(arguments(formal, "existence_error")?.last()?, "/")? {
        [Term::Atom(name), Term::Integer(arity)] => Some((name.as_str(), *arity)),
        _ => None,
    }
}

/// Whether the query starts with this name and has no variables.
fn is_fact(query: &str, name: &str) -> bool {
    tokens(query).next().is_some_and(|first| first.text() == name)
        && tokens(query).all(|token| token.kind() != TokenKind::Variable)
}
