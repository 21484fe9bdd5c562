//! The record of where the last exception came from.

use super::dispatch::Ip;
use super::stack::Frame;
use crate::code::Spot;
use crate::machine::Machine;
use crate::term::{Cell, Record, Store};

const MAX_FRAMES: usize = 48;

#[derive(Default)]
pub struct Trace {
    /// The addresses in code that were active, innermost first.
    addresses: Vec<Ip>,
    /// The goals that `library(interpreter)` was running, likewise.
    sites: Vec<i64>,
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
        self.core.trace.sites = if self.world.debugger.is_on { self.running_sites(MAX_FRAMES) } else { Vec::new() };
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

    /// The goal of each clause that was running at the last exception, innermost first, with how often it recurs there.
    pub fn backtrace(&self) -> Vec<(Spot, usize)> {
        let Trace { addresses, sites, .. } = &self.core.trace;
        let interpreted = sites.iter().filter_map(|&site| self.spot_of(site));
        let compiled =
            addresses.iter().enumerate().filter_map(|(at, &ip)| self.program.code.block_at(ip)?.spot_at(ip, at > 0));
        let mut clauses: Vec<(Spot, usize)> = Vec::new();
        for spot in interpreted.chain(compiled) {
            match clauses.last_mut() {
                Some((last, times)) if (last.pred, last.source) == (spot.pred, spot.source) => *times += 1,
                _ => clauses.push((spot, 1)),
            }
        }
        clauses
    }
}
