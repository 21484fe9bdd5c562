//! What a built-in raises. Errors are described here and built as terms only when they are thrown.

use super::{Cell, Functor, Heap, Record, atoms};

pub type Result<T> = std::result::Result<T, Box<Fault>>;

#[derive(Debug)]
pub enum Fault {
    /// `error(Name(Parts...), context(Culprit, Message))`. Without a `culprit`, the running built-in is blamed.
    Error { name: &'static str, parts: Vec<Part>, message: Option<String>, culprit: Option<Functor> },
    /// Any ball, on the heap.
    Ball(Cell),
    /// A ball on its way up, which the heap no longer holds.
    Thrown(Record),
    /// Passes every `catch/3`.
    Abort(Abort),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Abort {
    Halt(i32),
    Interrupt,
    /// The budget at this depth of nesting ran out.
    Exceeded(usize, Resource),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resource {
    Time,
    Inferences,
    Memory,
}

#[derive(Debug)]
pub enum Part {
    Name(&'static str),
    Term(Cell),
    Indicator(Functor),
}

impl Part {
    pub fn build(&self, heap: &mut Heap) -> Cell {
        match *self {
            Part::Name("[]") => Cell::NIL,
            Part::Name(name) => heap.atom(name),
            Part::Term(term) => term,
            Part::Indicator(functor) => heap.indicator(functor),
        }
    }
}

impl From<&'static str> for Part {
    fn from(name: &'static str) -> Part {
        Part::Name(name)
    }
}

impl From<Cell> for Part {
    fn from(term: Cell) -> Part {
        Part::Term(term)
    }
}

impl From<Functor> for Part {
    fn from(functor: Functor) -> Part {
        Part::Indicator(functor)
    }
}

impl From<Abort> for Box<Fault> {
    fn from(abort: Abort) -> Box<Fault> {
        Box::new(Fault::Abort(abort))
    }
}

impl Fault {
    /// Adds an explanation to an error's context.
    pub fn because(mut self: Box<Fault>, reason: impl ToString) -> Box<Fault> {
        if let Fault::Error { message, .. } = &mut *self {
            *message = Some(reason.to_string());
        }
        self
    }

    #[cold]
    pub fn blaming(mut self: Box<Fault>, functor: Functor) -> Box<Fault> {
        if let Fault::Error { culprit, .. } = &mut *self {
            *culprit = Some(functor);
        }
        self
    }
}

#[cold]
pub fn error(name: &'static str, parts: Vec<Part>) -> Box<Fault> {
    Box::new(Fault::Error { name, parts, message: None, culprit: None })
}

#[cold]
pub fn ball(term: Cell) -> Box<Fault> {
    Box::new(Fault::Ball(term))
}

pub fn instantiation_error() -> Box<Fault> {
    error("instantiation_error", vec![])
}

/// An unbound culprit makes this an instantiation error, as it does for [`domain_error`].
#[cold]
pub fn type_error(expected: &'static str, culprit: impl Into<Part>) -> Box<Fault> {
    mismatch("type_error", expected, culprit.into())
}

#[cold]
pub fn domain_error(expected: &'static str, culprit: impl Into<Part>) -> Box<Fault> {
    mismatch("domain_error", expected, culprit.into())
}

fn mismatch(name: &'static str, expected: &'static str, culprit: Part) -> Box<Fault> {
    match culprit {
        Part::Term(term) if term.is_var() => instantiation_error(),
        _ => error(name, vec![expected.into(), culprit]),
    }
}

pub fn uninstantiation_error(culprit: Cell) -> Box<Fault> {
    error("uninstantiation_error", vec![culprit.into()])
}

pub fn existence_error(kind: &'static str, culprit: impl Into<Part>) -> Box<Fault> {
    error("existence_error", vec![kind.into(), culprit.into()])
}

pub fn permission_error(action: &'static str, kind: &'static str, culprit: impl Into<Part>) -> Box<Fault> {
    error("permission_error", vec![action.into(), kind.into(), culprit.into()])
}

pub fn evaluation_error(what: &'static str) -> Box<Fault> {
    error("evaluation_error", vec![what.into()])
}

pub fn representation_error(what: &'static str) -> Box<Fault> {
    error("representation_error", vec![what.into()])
}

pub fn resource_error(what: &'static str) -> Box<Fault> {
    error("resource_error", vec![what.into()])
}

impl Heap {
    /// The term that a fault stands for. `culprit` is the built-in that raised it.
    pub fn ball(&mut self, fault: Fault, culprit: Option<Functor>) -> Cell {
        match fault {
            Fault::Ball(ball) => ball,
            Fault::Thrown(record) => self.load(&record),
            Fault::Abort(_) => self.atom("$aborted"),
            Fault::Error { name, parts, message, culprit: blamed } => {
                let parts: Vec<Cell> = parts.iter().map(|part| part.build(self)).collect();
                let formal = self.term(name, &parts);
                let culprit = culprit.filter(|culprit| !self.atoms.text(culprit.name()).starts_with('$'));
                let culprit =
                    culprit.map(|culprit| self.indicator(culprit)).map(|culprit| self.qualify(culprit, atoms::SYSTEM));
                let culprit = blamed.map(|function| self.indicator(function)).or(culprit);
                let message = message.map(|message| self.atom(&message));
                let details = [culprit, message].map(|detail| detail.unwrap_or_else(|| self.var()));
                let context = self.term("context", &details);
                self.compound(atoms::ERROR, &[formal, context])
            }
        }
    }
}
