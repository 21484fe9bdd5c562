//! What can go wrong.

use super::term::Extractor;
use super::{IntoTerm, Term};
use crate::advice::explain;
use crate::io::{Diagnostic, Severity};
use crate::machine::Machine;
use crate::term::fault::{self, Abort, Fault, Resource};
use crate::term::{Cell, Heap};
use std::fmt;

/// The depth of the query's own budget, which nothing in Prolog can catch.
pub(super) const QUERY_BUDGET: usize = 0;

/// Why a query, a conversion or a definition did not succeed. The engine is usable after any of these.
#[derive(Clone, PartialEq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text of a query is not a term.
    #[error("{0}")]
    Syntax(Diagnostic),
    /// Prolog threw a term, and nothing caught it. Filling the engine's own memory limit is one of these.
    #[error("{0}")]
    Exception(Exception),
    /// The query called `halt`, with this status.
    #[error("the program halted with status {0}")]
    Halted(i32),
    /// An [`InterruptHandle`](crate::InterruptHandle) stopped the query.
    #[error("the query was interrupted")]
    Interrupted,
    /// The query used up the time of its [`Limits`](crate::Limits).
    #[error("the query ran out of time")]
    TimeLimit,
    /// The query used up its inferences.
    #[error("the query ran out of inferences")]
    InferenceLimit,
    /// The query used up its memory.
    #[error("the query ran out of memory")]
    MemoryLimit,
    /// A term does not convert to the Rust type that was asked for. In Prolog this is a `type_error`.
    #[error("expected {expected}, found {found}{place}")]
    #[non_exhaustive]
    Type {
        /// Such as `integer`.
        expected: String,
        /// The term.
        found: Term,
        #[doc(hidden)]
        place: Place,
    },
    /// The query has no variable of this name.
    #[error("the query has no variable {0}")]
    NoSuchVariable(String),
    /// A term is cyclic, nested deeper than [`Term::MAX_DEPTH`], or bigger than the memory limit once unshared.
    #[error("the term is cyclic, or too deep or too big to take out of the engine")]
    TermTooComplex,
    /// A host predicate's signature is malformed, or does not fit its function.
    #[error("bad signature: {0}")]
    Signature(String),
    /// A term or an answer does not have the shape of the type that `serde` was to make of it.
    #[error("{0}")]
    Deserialize(String),
    /// A value's own `Serialize` has refused to make a term of it.
    #[error("{0}")]
    Serialize(String),
}

/// The variable and the field that a conversion failed at. It is for the message, and no part of the error's identity.
#[derive(Clone, Default, Debug)]
pub struct Place {
    variable: Box<str>,
    /// Such as `.stops[1].town`.
    path: Box<str>,
}

impl Place {
    pub(super) fn new(variable: &str, path: &str) -> Place {
        Place { variable: variable.into(), path: path.into() }
    }
}

impl PartialEq for Place {
    fn eq(&self, _: &Place) -> bool {
        true
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let part = match self.path.strip_prefix('.') {
            Some(field) => format!("field {field}"),
            None => format!("item {}", self.path),
        };
        match (&*self.variable, &*self.path) {
            ("", "") => Ok(()),
            ("", _) => write!(f, " ({part})"),
            (variable, "") => write!(f, " (variable {variable})"),
            (variable, _) => write!(f, " (variable {variable}, {part})"),
        }
    }
}

/// A thrown term, with its explanation.
#[derive(Clone, PartialEq, Debug)]
pub struct Exception(Box<(Term, Diagnostic)>);

impl Exception {
    /// The ball, such as `error(type_error(integer, a), _)`. A part that is too complex to own is the atom `...`.
    pub fn term(&self) -> &Term {
        &self.0.0
    }

    /// What happened in words, with the clause that raised it and its callers.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.0.1
    }
}

/// However complex it is, it keeps the levels that say which error it is.
pub(super) fn owned_ball(heap: &Heap, ball: Cell, memory_limit: usize) -> Term {
    Extractor::new(memory_limit / 2).outline(heap, ball, 2)
}

impl fmt::Display for Exception {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.diagnostic().fmt(f)
    }
}

impl Error {
    /// For a host predicate: throws this ball.
    ///
    /// ```
    /// use tamm::{Engine, Error, Term};
    ///
    /// let mut prolog = Engine::new();
    /// let sold_out = |item: Term| Error::throw(Term::compound("sold_out", [item]));
    /// prolog.define("price(+Item, -Cents)", move |item: Term| Err::<i64, _>(sold_out(item)))?;
    /// let answer = prolog.once("catch(price(tea, _), sold_out(What), true)")?.unwrap();
    /// assert_eq!(answer.to_string(), "What = tea");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn throw(ball: impl IntoTerm) -> Error {
        let ball = ball.into_term();
        let diagnostic = Diagnostic::new(Severity::Error, format!("uncaught exception: {ball}"));
        Error::Exception(Exception(Box::new((ball, diagnostic))))
    }

    /// For a conversion or a host predicate: `found` is not of the `expected` type.
    pub fn expected(expected: &str, found: &Term) -> Error {
        Error::Type { expected: expected.into(), found: found.clone(), place: Place::default() }
    }

    /// Says where a conversion failed.
    pub(super) fn at(self, place: Place) -> Error {
        match self {
            Error::Type { expected, found, .. } => Error::Type { expected, found, place },
            Error::Deserialize(message) => Error::Deserialize(format!("{message}{place}")),
            Error::Serialize(message) => Error::Serialize(format!("{message}{place}")),
            other => other,
        }
    }

    pub(crate) fn from_fault(m: &mut Machine, fault: Fault) -> Error {
        match fault {
            Fault::Abort(Abort::Halt(status)) => Error::Halted(status),
            Fault::Abort(Abort::Interrupt) => Error::Interrupted,
            Fault::Abort(Abort::Exceeded(_, Resource::Time)) => Error::TimeLimit,
            Fault::Abort(Abort::Exceeded(_, Resource::Inferences)) => Error::InferenceLimit,
            Fault::Abort(Abort::Exceeded(_, Resource::Memory)) => Error::MemoryLimit,
            _ => {
                let is_traced = matches!(fault, Fault::Thrown(_));
                let ball = m.heap.ball(fault, None);
                let term = owned_ball(&m.heap, ball, m.limits.memory);
                Error::Exception(Exception(Box::new((term, explain(m, ball, is_traced)))))
            }
        }
    }

    /// What Prolog sees when host code returns this error.
    pub(crate) fn into_fault(self, m: &mut Machine) -> Box<Fault> {
        let mut build = |term: &Term| term.build(&mut m.heap, &mut Default::default());
        match self {
            Error::Exception(exception) => fault::ball(build(exception.term())),
            Error::Halted(status) => Abort::Halt(status).into(),
            Error::Interrupted => Abort::Interrupt.into(),
            Error::TimeLimit => Abort::Exceeded(QUERY_BUDGET, Resource::Time).into(),
            Error::InferenceLimit => Abort::Exceeded(QUERY_BUDGET, Resource::Inferences).into(),
            Error::MemoryLimit => Abort::Exceeded(QUERY_BUDGET, Resource::Memory).into(),
            Error::Type { found: Term::Var(_), .. } => fault::instantiation_error(),
            Error::Type { expected, found, .. } => {
                fault::error("type_error", vec![build(&Term::atom(expected)).into(), build(&found).into()])
            }
            Error::TermTooComplex => fault::representation_error("host_term"),
            other => fault::error("system_error", vec![build(&Term::atom(other.to_string())).into()]),
        }
    }
}
