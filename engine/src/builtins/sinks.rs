//! Where written text goes: to a stream, or into a term.

use super::arguments::Argument;
use super::streams::{Output, io_error};
use super::text;
use crate::io::{Stream, Streams};
use crate::machine::{Event, Machine, Step, Task};
use crate::syntax::Quotes;
use crate::term::fault::{Abort, domain_error};
use crate::term::{Cell, Result};
use std::io;

impl Output {
    pub fn current(m: &Machine) -> Output {
        Output(m.world.streams.output)
    }

    pub fn write(self, m: &mut Machine, text: &str) -> Result<bool> {
        if self.0 == Streams::USER_ERROR {
            m.world.streams.flush_user_output();
        }
        let outcome = m.world.streams.change(self.0, |stream| stream.write(text));
        self.check(m, outcome)?;
        if self.0 == Streams::USER_OUTPUT {
            let outcome = m.world.streams.pass_on(text);
            self.check(m, outcome)?;
        }
        m.note_growth(text.len());
        Ok(true)
    }

    pub fn flush(self, m: &mut Machine) -> Result<bool> {
        let outcome = m.world.streams.open[&self.0].flush();
        self.check(m, outcome).map(|()| true)
    }

    /// When nobody reads standard output any more, the program ends quietly.
    fn check(self, m: &mut Machine, outcome: io::Result<()>) -> Result<()> {
        outcome.map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe if self.0 == Streams::USER_OUTPUT => Abort::Halt(0).into(),
            _ => io_error(m, "write", self.0, error),
        })
    }
}

/// `atom(A)`, `string(S)`, `codes(Codes)` or `chars(Chars)`; the lists may have a tail as a second argument.
pub struct Capture {
    kind: Quotes,
    term: Cell,
}

impl Argument for Capture {
    fn checked(m: &mut Machine, term: Cell) -> Result<Capture> {
        let kind = m.heap.shape(term).and_then(|(name, arity)| {
            Quotes::named(name).filter(|kind| arity == 1 || arity == 2 && matches!(kind, Quotes::Codes | Quotes::Chars))
        });
        kind.map(|kind| Capture { kind, term }).ok_or_else(|| domain_error("output_sink", term))
    }
}

impl Capture {
    fn send(self, m: &mut Machine, text: &str) -> Result<bool> {
        let (mut made, output) = (text::build(m, self.kind, text)?, m.heap.arg(self.term, 0));
        if let &[_, tail] = m.heap.args(self.term) {
            let items = m.heap.items(made)?;
            made = m.heap.list_onto(items, tail);
        }
        Ok(m.heap.unify(output, made))
    }
}

pub enum Destination {
    Stream(Output),
    Term(Capture),
}

impl Argument for Destination {
    fn checked(m: &mut Machine, cell: Cell) -> Result<Destination> {
        Capture::checked(m, cell).map(Destination::Term).or_else(|_| Output::checked(m, cell).map(Destination::Stream))
    }
}

impl Destination {
    pub fn column(&self, m: &Machine) -> usize {
        match self {
            Destination::Stream(Output(id)) => m.world.streams.open[id].position.column,
            Destination::Term(_) => 0,
        }
    }

    pub fn send(self, m: &mut Machine, text: &str) -> Result<bool> {
        match self {
            Destination::Stream(output) => output.write(m, text),
            Destination::Term(capture) => capture.send(m, text),
        }
    }
}

/// `with_output_to/2`.
#[derive(Default)]
pub struct Redirection {
    outer: usize,
    own: usize,
}

impl Task for Redirection {
    fn resume(&mut self, m: &mut Machine, event: Event) -> Result<Step> {
        if let Event::Start = event {
            (self.outer, self.own) = (m.world.streams.output, m.world.streams.add(Stream::in_memory()));
            m.world.streams.output = self.own;
            return Ok(Step::Call(m.argument(1)));
        }
        let stream = m.world.streams.remove(self.own);
        m.world.streams.output =
            if m.world.streams.open.contains_key(&self.outer) { self.outer } else { Streams::USER_OUTPUT };
        match event {
            Event::Solved(_) => {
                let capture = Capture::checked(m, m.argument(0))?;
                capture.send(m, stream.as_ref().map_or("", Stream::held)).map(Step::from)
            }
            Event::Raised(fault) => Err(fault),
            _ => Ok(Step::Fail),
        }
    }

    fn catches(&self) -> bool {
        true
    }

    fn show_cells(&self, _: &mut dyn FnMut(&[Cell])) -> bool {
        true
    }
}
