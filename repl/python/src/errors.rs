//! The engine's errors and warnings as Python's.

use crate::values::to_python;
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;
use tamm::{Diagnostic, Error, Report, Severity, Term};

import_exception!(tamm, PrologError);
import_exception!(tamm, LimitError);
import_exception!(tamm, NestedQueryError);
import_exception!(tamm, PrologWarning);

/// `error(Kind(Details...), _)`.
pub fn error_term(kind: &str, details: &[&str]) -> Term {
    let details: Vec<Term> = details.iter().copied().map(Term::atom).collect();
    Term::compound("error", [Term::compound(kind, details), Term::Var(0)])
}

fn raise(class: Bound<PyAny>, term: &Term, message: String, place: Option<&Diagnostic>) -> PyErr {
    let (file, line, column) = place.map_or_else(Default::default, |at| (at.file(), at.line(), at.column()));
    let made = to_python(class.py(), term).and_then(|term| class.call1((term, message, file, line, column)));
    made.map_or_else(|failure| failure, PyErr::from_value)
}

fn prolog_error(py: Python, term: &Term, message: String, place: Option<&Diagnostic>) -> PyErr {
    raise(py.get_type::<PrologError>().into_any(), term, message, place)
}

/// For an error that threw no ball.
fn term_of(diagnostic: &Diagnostic, other_kind: &str) -> Term {
    match diagnostic.message().strip_prefix("syntax error: ") {
        Some(mistake) => error_term("syntax_error", &[mistake]),
        None => error_term(other_kind, &[diagnostic.message()]),
    }
}

pub fn to_exception(py: Python, error: &Error) -> PyErr {
    let message = error.to_string();
    let limit = |name| raise(py.get_type::<LimitError>().into_any(), &Term::atom(name), error.to_string(), None);
    match error {
        Error::Exception(thrown) => prolog_error(py, thrown.term(), message, Some(thrown.diagnostic())),
        Error::Syntax(mistake) => prolog_error(py, &term_of(mistake, "syntax_error"), message, Some(mistake)),
        Error::TimeLimit => limit("time_limit_exceeded"),
        Error::InferenceLimit => limit("inference_limit_exceeded"),
        Error::Halted(status) => prolog_error(py, &Term::compound("halt", [*status]), message, None),
        Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        Error::TermTooComplex => too_complex(py, "the term"),
        _ => PyValueError::new_err(message),
    }
}

pub fn too_complex(py: Python, what: &str) -> PyErr {
    let message = format!("{what} is cyclic, or too deep or too big to take out of the engine");
    prolog_error(py, &error_term("representation_error", &["host_term"]), message, None)
}

pub fn busy(py: Python) -> PyErr {
    let message = "this Prolog already has a query open or running; take all its answers with list(), or close() it, \
                   or use a copy() made beforehand";
    let term = error_term("permission_error", &["open", "query", "nested"]);
    raise(py.get_type::<NestedQueryError>().into_any(), &term, message.into(), None)
}

fn errors_in(report: &Report) -> impl Iterator<Item = &Diagnostic> {
    report.diagnostics().iter().filter(|said| said.severity() == Severity::Error)
}

/// Gives the warnings, and then raises the errors as one, with the term and the place of the first.
pub fn tell(py: Python, report: &Report) -> PyResult<()> {
    for said in report.diagnostics() {
        match said.severity() {
            Severity::Error => {}
            Severity::Warning => {
                py.import("warnings")?.call_method1("warn", (said.to_string(), py.get_type::<PrologWarning>()))?;
            }
            _ => crate::streams::write(py, "stderr", &format!("{said}\n"), false)?,
        }
    }
    let Some(first) = errors_in(report).next() else { return Ok(()) };
    let messages: Vec<String> = errors_in(report).map(Diagnostic::to_string).collect();
    let term = report.first_ball().cloned().unwrap_or_else(|| term_of(first, "load_error"));
    Err(prolog_error(py, &term, messages.join("\n"), Some(first)))
}
