//! Reading the host's text as a term.

use super::term::Extractor;
use super::{Engine, Error, Term};
use crate::advice::absent;
use crate::io::{Diagnostic, Severity};
use crate::load::syntax_diagnostic;
use crate::machine::Machine;
use crate::syntax::{ReadOptions, read_term};
use crate::term::{Cell, atoms};

/// A term on the heap, with its named variables in order.
pub(super) struct Parsed {
    pub term: Cell,
    pub names: Vec<String>,
    pub variables: Vec<Cell>,
}

/// Reads the whole text as one term, whose full stop is optional. Messages call it `what`.
pub(super) fn read_whole(m: &mut Machine, text: &str, what: &str) -> Result<Parsed, Error> {
    let error = |diagnostic: Diagnostic, at: usize| {
        Error::Syntax(diagnostic.at(what, text, at, text[..at].matches('\n').count() + 1))
    };
    let (double_quotes, back_quotes) = (m.world.flags.double_quotes, m.world.flags.back_quotes);
    let options = ReadOptions { double_quotes, back_quotes, lenient: true, open_ended: true, spans: false };
    let mut at = 0;
    let read = read_term(&mut m.heap, m.program.db.ops(atoms::USER), options, text, &mut at).map_err(|fault| {
        let lack = absent::in_clause(m, text, 0, fault.at);
        error(lack.map_or_else(|| syntax_diagnostic(&fault), absent::Lack::error), fault.at)
    })?;
    let read = read.ok_or_else(|| error(Diagnostic::new(Severity::Error, format!("the {what} is empty")), 0))?;
    let end = at;
    if !matches!(read_term(&mut m.heap, m.program.db.ops(atoms::USER), options, text, &mut at), Ok(None)) {
        let message = format!("syntax error: the {what} goes on after its full stop");
        return Err(error(Diagnostic::new(Severity::Error, message), end));
    }
    let (names, variables) = read.variables.iter().map(|variable| (variable.name.into(), variable.cell)).unzip();
    Ok(Parsed { term: read.term, names, variables })
}

impl Engine {
    /// Reads a term with the program's operators and flags, and runs nothing. It also gives the names of the variables:
    /// the first is that of `Term::Var(0)`.
    ///
    /// ```
    /// let mut prolog = tamm::Engine::new();
    /// prolog.once("op(700, xfx, likes)")?;
    /// let (term, names) = prolog.parse("Who likes _")?;
    /// assert_eq!((term.to_string(), names), ("likes(_0,_)".into(), vec!["Who".into()]));
    /// # Ok::<(), tamm::Error>(())
    /// ```
    pub fn parse(&mut self, text: &str) -> Result<(Term, Vec<String>), Error> {
        let m = &mut *self.machine;
        m.open_query();
        let parsed = read_whole(m, text, "text").and_then(|Parsed { term, names, variables }| {
            let mut extractor = Extractor::new(m.limits.memory / 2);
            extractor.variables.extend(variables);
            let mut term = extractor.term(&m.heap, term)?;
            if extractor.variables.len() > names.len() {
                term.make_anonymous_from(names.len());
            }
            Ok((term, names))
        });
        m.close_query();
        parsed
    }
}

impl Term {
    fn make_anonymous_from(&mut self, first: usize) {
        let mut pending = vec![self];
        while let Some(term) = pending.pop() {
            match term {
                Term::Var(number) if *number >= first => *number = Term::ANONYMOUS,
                Term::List(parts) | Term::Compound(_, parts) => pending.extend(parts),
                _ => {}
            }
        }
    }
}

/// Reads a term with the standard operators. Named variables are numbered from zero as they come.
///
/// ```
/// let road: tamm::Term = "road(From, To, 86)".parse()?;
/// assert_eq!(road, tamm::Term::compound("road", (tamm::Term::Var(0), tamm::Term::Var(1), 86)));
/// # Ok::<(), tamm::Error>(())
/// ```
impl std::str::FromStr for Term {
    type Err = Error;

    fn from_str(text: &str) -> Result<Term, Error> {
        Engine::new().parse(text).map(|(term, _)| term)
    }
}
