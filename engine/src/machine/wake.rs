//! Goals that wait to run: those that bindings woke, those that an in-line built-in left, and the cleanup handlers of
//! choice points that were cut.
//!
//! They run at the next call, or at the next wake point of compiled code. Wake points cost nothing until one is
//! needed: then its instruction is patched to take a detour, which saves the live registers in a frame.

use super::Machine;
use super::dispatch::{Ip, Routine, Site};
use crate::term::{Cell, atoms};

/// The cells of a detour's frame before the registers.
const HEADER: usize = 4;

static DETOUR_END: Routine = Routine::new(|m| {
    let frame = m.frame;
    let [site, continuation, entry_mark, taken] = m.pop_frame();
    let site = Site::from_cell(site);
    site.registers.iter().enumerate().for_each(|(at, &register)| m.x[register] = frame.cell(1 + HEADER + at));
    (m.continuation, m.entry_choice) = (Ip::from_cell(continuation), m.marked(entry_mark));
    if m.follow(taken).is_var() { site.alternative } else { site.resume }
});

impl Machine {
    #[inline(always)]
    pub(super) fn has_waiting_goals(&self) -> bool {
        !self.heap.woken.is_empty() || !self.cleanups.is_empty()
    }

    /// Calls the waiting goals with the current continuation.
    #[cold]
    pub(super) fn run_waiting_goals(&mut self) -> Ip {
        let mut woken = Cell::NIL;
        while let Some((attributes, value)) = self.heap.woken.pop() {
            let binding = self.heap.compound(atoms::MINUS, &[attributes, value]);
            woken = self.heap.compound(atoms::CONS, &[binding, woken]);
        }
        let cleanups = self.heap.list_onto(self.cleanups.drain(..), Cell::NIL);
        let goal = self.heap.term("$wake", &[cleanups, woken]);
        self.call(goal, atoms::SYSTEM)
    }

    /// For an in-line built-in that now and then has several answers: the goal that finds them runs right after it.
    #[cold]
    pub fn finish_with(&mut self, goal: Cell) -> bool {
        self.heap.woken.push((Cell::TRUE, goal));
        true
    }

    /// After an instruction at `ip` that may have left goals waiting.
    #[inline(always)]
    pub(super) fn notice_waiting_goals(&mut self, ip: Ip) {
        if self.has_waiting_goals() {
            self.heap_limit = 0;
            self.arm_wake_point(ip);
        }
    }

    /// Suspends a clause at `site`. It goes on at the site's alternative if `taken` is unbound by then.
    pub(super) fn begin_detour(&mut self, site: &Site, taken: Cell) {
        let mut cells = vec![site.to_cell(), self.continuation.to_cell(), self.mark(self.entry_choice), taken];
        cells.extend(site.registers.iter().map(|&register| self.x[register]));
        if site.has_frame {
            self.continuation = site.as_continuation();
        }
        self.push_frame(&cells, DETOUR_END.ip());
    }

    /// A test that unifies has met attributed variables, whose goals get a say in it.
    #[cold]
    pub(super) fn test_with_detour(&mut self, site: &Site, a: Cell, b: Cell, negated: bool) -> Ip {
        let taken = self.var();
        self.begin_detour(site, taken);
        let mut condition = self.compound(atoms::EQUALS, &[a, b]);
        if negated {
            condition = self.compound(atoms::NOT_PROVABLE, &[condition]);
        }
        let take = self.compound(atoms::EQUALS, &[taken, Cell::TRUE]);
        let attempt = self.compound(atoms::ARROW, &[condition, take]);
        let goal = self.compound(atoms::SEMICOLON, &[attempt, Cell::TRUE]);
        self.call(goal, atoms::SYSTEM)
    }
}
