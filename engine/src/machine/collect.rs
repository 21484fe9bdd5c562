//! When to collect, and the machine's roots: for the heap, for atoms and for retired code.

use super::Machine;
use super::owners::Owned;
use super::stack::Frame;
use crate::term::fault::resource_error;
use crate::term::{Cell, Collection, Heap, Result};

/// Young terms fill this many bytes between collections: small enough to stay in the cache.
const NURSERY: usize = 1 << 20;

#[derive(Default)]
pub struct Pace {
    /// The heap top, in bytes, at which the next collection is due; zero before the first service.
    due_at: usize,
    /// What the last major collection left.
    live: usize,
    /// Collects at every call, to test the roots.
    is_forced: bool,
    pub collections: usize,
}

impl Machine {
    pub fn force_collections(&mut self, is_forced: bool) {
        (self.collector.is_forced, self.heap_limit) = (is_forced, 0);
    }

    pub fn collections(&self) -> usize {
        self.collector.collections
    }

    pub(super) fn collect_if_due(&mut self, arity: usize) -> Result<()> {
        let pace = &self.collector;
        let left = self.memory_left();
        let is_short = left == 0 || self.heap.len() > Heap::MAX_CELLS;
        // A built-in cannot collect, so what may be garbage must not take the room that it could ask for. Under a
        // stack that outgrows the heap, which is most often a runaway recursion, that is not worth the time.
        let is_crowded = self.heap.top.saturating_sub(pace.live) > left.max(self.heap.top / 8).max(self.stack_bytes());
        if is_short || is_crowded || self.atoms.wants_sweep() || pace.is_forced && pace.collections.is_multiple_of(3) {
            self.collect_all(arity);
        } else if self.heap.top > pace.due_at.max(NURSERY) || pace.is_forced {
            self.collect(arity, self.heap.old > pace.live + pace.live / 2 + 4 * NURSERY);
        }
        if self.program.wants_sweep(self.stack_bytes()) {
            self.sweep_code();
        }
        // A program that only just fits would do nothing but collect.
        self.reserve(if is_short { self.heap.top / 8 } else { 0 })?;
        // Growing fails here, as an error, rather than inside an instruction or a built-in.
        let slack = (self.heap.len() / 64).min(1 << 16);
        if self.heap.len() > Heap::MAX_CELLS || !self.heap.try_reserve(1024 + 2 * slack) || !self.keep_stack_room() {
            return Err(resource_error("memory").because("the system has no more"));
        }
        let due_at = self.collector.due_at.max(NURSERY).min(self.heap.top.saturating_add((left / 4).max(1 << 12)));
        self.heap_limit = if self.collector.is_forced { 0 } else { (self.heap.room() - slack * 8).min(due_at) };
        Ok(())
    }

    /// Frees what the last query left, if there is much of it.
    pub(super) fn tidy_when_idle(&mut self) {
        if self.heap.top > 2 * self.collector.live + NURSERY || self.atoms.wants_sweep() {
            self.collect_all(0);
        }
        self.sweep_code();
        self.shrink_stack();
        self.heap.shrink(NURSERY / 8);
        self.heap_limit = self.heap_limit.min(self.heap.room());
    }

    /// Collects the whole heap and the atoms. Only at a call, with `arity` live registers.
    pub fn collect_all(&mut self, arity: usize) {
        self.collect(arity, true);
        self.sweep_atoms(arity);
    }

    fn collect(&mut self, arity: usize, major: bool) {
        let mut collection = Collection::begin(&mut self.heap, major);
        let live_words = self.live_stack_words();
        self.each_root(arity, &live_words, |heap, root| collection.mark(heap, *root));
        let mut tops: Vec<(usize, usize)> =
            self.choice.and_older().map(|choice| (choice.heap_top(), choice.trail_top())).collect();
        tops.reverse();
        collection.compact(&mut self.heap, &mut tops);
        for (choice, &(heap_top, trail_top)) in self.choice.and_older().zip(tops.iter().rev()) {
            choice.set_heap_top(heap_top);
            choice.set_trail_top(trail_top);
        }
        self.each_root(arity, &live_words, |_, root| *root = collection.moved(*root));
        // Every collection reads the whole stack and trail, so they pay for a nursery of twice their size.
        let nursery = NURSERY + 2 * (self.stack_bytes() + self.heap.bytes() - self.heap.top);
        self.collector.due_at = self.heap.top + nursery;
        self.collector.collections += 1;
        if major {
            self.collector.live = self.heap.top;
            self.heap.shrink(nursery / 8);
            self.heap_limit = self.heap_limit.min(self.heap.room());
        }
    }

    fn each_root(&mut self, arity: usize, live_words: &[u64], mut visit: impl FnMut(&Heap, &mut Cell)) {
        self.x[..arity].iter_mut().chain(self.globals.values_mut()).for_each(|root| visit(&self.heap, root));
        for (at, mut bits) in live_words.iter().copied().enumerate() {
            while bits != 0 {
                let word = at * 64 + bits.trailing_zeros() as usize;
                let mut root = *self.stack_cell(word);
                visit(&self.heap, &mut root);
                *self.stack_cell(word) = root;
                bits &= bits - 1;
            }
        }
    }

    /// A bit for each word of the stack that holds a live term.
    fn live_stack_words(&self) -> Vec<u64> {
        let mut live = vec![0u64; self.stack_bytes() / 512 + 1];
        let mut walked = live.clone();
        let start = self.stack.start().addr();
        let set = |bits: &mut [u64], address: *mut Cell| {
            let word = (address.addr() - start) / 8;
            let was_clear = bits[word / 64] >> (word % 64) & 1 == 0;
            bits[word / 64] |= 1 << (word % 64);
            was_clear
        };
        let chains = self.choice.and_older().map(|choice| (choice.frame(), choice.continuation()));
        for (mut frame, mut continuation) in std::iter::once((self.frame, self.continuation)).chain(chains) {
            loop {
                match continuation.site() {
                    Some(site) => site.slots.iter().for_each(|&slot| _ = set(&mut live, frame.address(slot))),
                    None => (1..=frame.cell(0).index()).for_each(|slot| _ = set(&mut live, frame.address(slot))),
                }
                if !set(&mut walked, frame.0) {
                    break;
                }
                (frame, continuation) = (Frame::parent(frame), frame.continuation());
            }
        }
        self.choice
            .and_older()
            .for_each(|choice| (0..choice.saved()).for_each(|at| _ = set(&mut live, choice.address(at))));
        live
    }

    /// Any word that looks like an atom keeps it, so nothing here needs to know what the words are.
    fn sweep_atoms(&mut self, arity: usize) {
        let (mut used, mut scanned) = (vec![false; self.atoms.slots()], 0);
        let mut visit = |cells: &[Cell]| {
            scanned += size_of_val(cells);
            for atom in cells.iter().filter_map(|cell| cell.mentioned_atom()) {
                used.get_mut(atom.0 as usize).into_iter().for_each(|used| *used = true);
            }
        };
        self.stack_words().for_each(|word| visit(&[word]));
        let clauses = self.db.ids().flat_map(|pred| self.db[pred].clauses.records());
        let initializations =
            self.sources.loading.iter().flat_map(|loading| &loading.initializations).map(|(goal, ..)| goal);
        let records = clauses.chain(initializations).chain(self.flags.values.values()).chain(self.program.literals());
        records.map(|record| record.cells()).chain(self.bags.cells()).for_each(&mut visit);
        [self.heap.cells(), &self.x[..arity], self.heap.old_values(), self.trace.ball.cells()]
            .into_iter()
            .for_each(&mut visit);
        let is_complete = self.owners.iter().all(|owner| match &owner.owned {
            Owned::Task(suspended) => suspended.task.as_ref().is_some_and(|task| task.show_cells(&mut visit)),
            _ => true,
        });
        if !is_complete {
            used.fill(true);
        }
        self.heap.atoms.sweep(&used, scanned);
    }
}
