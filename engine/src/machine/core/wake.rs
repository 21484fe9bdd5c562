//! Goals that wait to run: those that bindings woke, those that an in-line built-in left, and the cleanup handlers of
//! choice points that were cut.
//!
//! They run at the next call, or at the next wake point of compiled code, which also serves when the heap's alarm
//! rings. Wake points cost nothing until one is needed: then its instruction is patched to take a detour, which saves
//! the live registers in a frame.

use super::dispatch::{FAIL, Ip, PAUSE_AT_RETURN, Routine, Site};
use crate::machine::{Hook, Machine};
use crate::term::{Cell, Functor, Result, Waiting, atoms};

/// The cells of a detour's frame before the registers.
const HEADER: usize = 4;

static DETOUR_END: Routine = Routine::new(|m| {
    let frame = m.core.frame;
    let [site, continuation, entry_mark, taken] = m.core.pop_frame();
    // SAFETY: `begin_detour` made both cells, and they have kept their code alive.
    let (site, continuation) = unsafe { (Site::from_cell(site), Ip::from_cell(continuation)) };
    site.registers.iter().enumerate().for_each(|(at, &register)| m.core.x[register] = frame.cell(1 + HEADER + at));
    (m.core.continuation, m.core.entry_choice) = (continuation, m.core.marked(entry_mark));
    if m.heap.follow(taken).is_var() { site.alternative } else { site.resume }
});

impl Machine {
    #[inline(always)]
    pub(super) fn has_waiting_goals(&self) -> bool {
        !self.heap.waiting.is_empty() || !self.core.cleanups.is_empty()
    }

    /// Calls the waiting goals with the current continuation.
    #[cold]
    pub(super) fn run_waiting_goals(&mut self) -> Ip {
        match self.run_attribute_hooks() {
            Ok(true) if self.has_waiting_goals() => {}
            Ok(true) => return self.proceed(),
            Ok(false) => return FAIL.ip(),
            Err(fault) => return self.raise(*fault, None),
        }
        let mut list = Cell::NIL;
        while let Some(waiting) = self.heap.waiting.pop() {
            let item = match waiting {
                Waiting::Binding { attributes, value } => self.heap.compound(atoms::MINUS, &[attributes, value]),
                Waiting::Goal(goal) => self.heap.compound(atoms::CALL, &[goal]),
                Waiting::Cycle { var, value } => self.heap.term("cycle", &[var, value]),
            };
            list = self.heap.compound(atoms::CONS, &[item, list]);
        }
        let cleanups = self.heap.list_onto(self.core.cleanups.drain(..), Cell::NIL);
        let goal = Hook::Wake.goal(&mut self.heap, &[cleanups, list]);
        self.call(goal, atoms::SYSTEM)
    }

    /// Deals with the bindings at the front of the queue that have hooks in Rust. Says false if one fails.
    fn run_attribute_hooks(&mut self) -> Result<bool> {
        let mut done = 0;
        while let Some(&Waiting::Binding { attributes, value }) = self.heap.waiting.get(done) {
            let (heap, attributes) = (&self.heap, self.heap.follow(attributes));
            let is_only = |module| {
                heap.functor(attributes) == Some(Functor::ATTRIBUTE)
                    && heap.arg(attributes, 2) == Cell::NIL
                    && heap.atom_text(heap.arg(attributes, 0)) == Some(module)
            };
            let found = self.program.catalogue.attribute_hooks.iter().find(|(module, _)| is_only(*module));
            let Some(&(_, hook)) = found.filter(|_| self.core.cleanups.is_empty()) else { break };
            if !hook(self, self.heap.arg(attributes, 1), self.heap.follow(value))? {
                return Ok(false);
            }
            done += 1;
        }
        self.heap.waiting.drain(..done);
        Ok(true)
    }

    /// For an in-line built-in that now and then has several answers: the goal that finds them runs right after it.
    #[cold]
    pub fn finish_with(&mut self, goal: Cell) -> bool {
        self.heap.waiting.push(Waiting::Goal(goal));
        true
    }

    /// After an instruction at `ip` that may have left goals waiting, or taken much time or memory.
    #[inline(always)]
    pub(super) fn stop_soon_if_needed(&mut self, ip: Ip) {
        if self.heap.is_ringing() || !self.heap.waiting.is_empty() {
            self.arm_wake_point(ip);
        }
    }

    /// At an armed wake point.
    #[inline(never)]
    pub(super) fn stop_at_wake_point(&mut self, ip: Ip) -> Ip {
        let Some(site) = self.disarm_wake_point() else { return ip };
        self.begin_detour(site, Cell::TRUE);
        PAUSE_AT_RETURN.ip()
    }

    /// Suspends a clause at `site`. It goes on at the site's alternative if `taken` is unbound by then.
    fn begin_detour(&mut self, site: &Site, taken: Cell) {
        let core = &mut self.core;
        let header: [Cell; HEADER] = [site.to_cell(), core.continuation.to_cell(), core.mark(core.entry_choice), taken];
        let mut cells = smallvec::SmallVec::<[Cell; 16]>::from_slice(&header);
        cells.extend(site.registers.iter().map(|&register| core.x[register]));
        if site.has_frame {
            core.continuation = site.as_continuation();
        }
        core.push_frame(&cells, DETOUR_END.ip());
    }

    /// A test that unifies has met attributed variables, whose goals get a say in it.
    #[cold]
    pub(super) fn test_with_detour(&mut self, site: &Site, a: Cell, b: Cell, negated: bool) -> Ip {
        let taken = self.heap.var();
        self.begin_detour(site, taken);
        let mut condition = self.heap.compound(atoms::EQUALS, &[a, b]);
        if negated {
            condition = self.heap.compound(atoms::NOT_PROVABLE, &[condition]);
        }
        let take = self.heap.compound(atoms::EQUALS, &[taken, Cell::TRUE]);
        let attempt = self.heap.compound(atoms::ARROW, &[condition, take]);
        let goal = self.heap.compound(atoms::SEMICOLON, &[attempt, Cell::TRUE]);
        self.call(goal, atoms::SYSTEM)
    }
}
