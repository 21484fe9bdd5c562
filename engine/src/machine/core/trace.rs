//! The record of where the last exception came from.

use super::dispatch::Ip;
use super::stack::Frame;
use crate::code::{PredId, Source};
use crate::machine::Machine;
use crate::term::{Cell, Record, Store};

const MAX_FRAMES: usize = 48;

#[derive(Default)]
pub struct Trace {
    /// The addresses in code that were active, innermost first.
    addresses: Vec<Ip>,
    stack_bytes: usize,
    /// It keeps its atoms while it is on its way.
    pub ball: Record,
}

impl Store for Trace {
    fn bytes(&self) -> usize {
        0
    }

    fn show_cells(&self, visit: &mut dyn FnMut(&[Cell])) -> bool {
        visit(self.ball.cells());
        true
    }
}

impl Machine {
    /// The clause that made the last call has ended, and is not to blame for what is raised next.
    #[inline]
    pub fn forget_caller(&mut self) {
        self.core.caller = Ip::NONE;
    }

    pub fn note_trace(&mut self) {
        let core = &mut self.core;
        core.trace.stack_bytes = core.stack_bytes();
        let frames = std::iter::successors(Some(core.frame), |frame| (frame.distance() != 0).then(|| frame.parent()));
        core.trace.addresses.clear();
        core.trace.addresses.extend([core.caller, core.continuation]);
        core.trace.addresses.extend(frames.map(Frame::continuation).take(MAX_FRAMES));
    }

    /// How deep the stack was at the last exception.
    pub fn traced_stack_bytes(&self) -> usize {
        self.core.trace.stack_bytes
    }

    /// The clauses that were running at the last exception, innermost first, each with how often it recurs there.
    pub fn backtrace(&self) -> Vec<(PredId, Source, usize)> {
        let mut clauses: Vec<(PredId, Source, usize)> = Vec::new();
        for (pred, source) in self.core.trace.addresses.iter().filter_map(|&ip| self.program.code.clause_at(ip)) {
            match clauses.last_mut() {
                Some(last) if (last.0, last.1) == (pred, source) => last.2 += 1,
                _ => clauses.push((pred, source, 1)),
            }
        }
        clauses
    }
}
