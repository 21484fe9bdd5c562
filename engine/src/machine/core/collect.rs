//! When to collect the heap, the atoms and retired code.

use crate::machine::Machine;
use crate::term::fault::resource_error;
use crate::term::{Collection, Heap, Result, Tops};

/// Young terms fill this many bytes between collections: small enough to stay in the cache.
const NURSERY: usize = 1 << 20;
/// The old terms are collected once they have grown by half, and by this much.
const OLD_GROWTH: usize = 4 * NURSERY;
/// A program that only just fits would do nothing but collect, so this part of its heap must be free.
const HEAP_PER_FREE_BYTE: usize = 8;
/// Near a limit, the next service comes when this part of what is left has been taken, and no sooner than `LEAST_RUN`.
const LEFT_PER_RUN: usize = 4;
const LEAST_RUN: usize = 1 << 12;
/// The heap grows at a service, where that may fail, if it has fewer cells free than its slack and this many.
const LEAST_FREE_CELLS: usize = 1024;
/// The slack is for what built-ins make: this part of the heap, up to `MOST_SLACK` cells.
const CELLS_PER_SLACK: usize = 64;
const MOST_SLACK: usize = 1 << 16;
/// Of the collections that are forced, one in so many is a major one.
const FORCED_PER_MAJOR: usize = 3;

#[derive(Default)]
pub struct Pace {
    /// The heap top, in bytes, at which the next collection is due; zero before the first.
    due_at: usize,
    /// What the last major collection left.
    live: usize,
    /// Collects at every chance, to test the roots.
    is_forced: bool,
    collections: usize,
}

impl Machine {
    pub fn force_collections(&mut self, is_forced: bool) {
        self.core.pace.is_forced = is_forced;
        self.heap.ring();
    }

    pub fn are_collections_forced(&self) -> bool {
        self.core.pace.is_forced
    }

    pub fn collections(&self) -> usize {
        self.core.pace.collections
    }

    pub(super) fn collect_if_due(&mut self, arity: usize) -> Result<()> {
        let (pace, left) = (&self.core.pace, self.memory_left());
        let is_short = left == 0 || self.heap.len() > Heap::MAX_CELLS;
        let is_forced_major = pace.is_forced && pace.collections.is_multiple_of(FORCED_PER_MAJOR);
        if is_short || self.is_crowded(left) || self.heap.atoms.wants_sweep() || is_forced_major {
            self.collect_all(arity);
        } else if self.heap.top() > pace.due_at.max(NURSERY) || pace.is_forced {
            self.collect(arity, self.heap.old_bytes() > pace.live + pace.live / 2 + OLD_GROWTH);
        }
        if self.program.code.wants_sweep(self.stack_bytes()) {
            self.sweep_code();
        }
        self.reserve(if is_short { self.heap.top() / HEAP_PER_FREE_BYTE } else { 0 })?;
        self.make_room(left)
    }

    /// A built-in cannot collect, so what may be garbage must not take the room that it could ask for. Under a stack
    /// that outgrows the heap, which is most often a runaway recursion, that is not worth the time.
    fn is_crowded(&self, left: usize) -> bool {
        let may_be_garbage = self.heap.top().saturating_sub(self.core.pace.live);
        may_be_garbage > left.max(self.heap.top() / HEAP_PER_FREE_BYTE).max(self.stack_bytes())
    }

    /// Grows the heap and the stack here, where that can fail as an error, and sets the alarm for the next service.
    fn make_room(&mut self, left: usize) -> Result<()> {
        let slack = (self.heap.len() / CELLS_PER_SLACK).min(MOST_SLACK);
        let has_heap = self.heap.len() <= Heap::MAX_CELLS && self.heap.try_reserve(LEAST_FREE_CELLS + 2 * slack);
        if !has_heap || !self.core.keep_stack_room() || self.are_tables_full() {
            return Err(resource_error("memory").because("the system has no more"));
        }
        let near_limit = self.heap.top().saturating_add((left / LEFT_PER_RUN).max(LEAST_RUN));
        self.heap.set_alarm(self.core.pace.due_at.max(NURSERY).min(near_limit), slack);
        if self.core.pace.is_forced {
            self.heap.ring();
        }
        Ok(())
    }

    /// Frees what the last query left, if there is much of it.
    pub(super) fn tidy_when_idle(&mut self) {
        if self.heap.top() > 2 * self.core.pace.live + NURSERY || self.heap.atoms.wants_sweep() {
            self.collect_all(0);
        }
        self.sweep_code();
        self.core.shrink_stack();
        self.heap.shrink(NURSERY / 8);
    }

    /// Collects the whole heap and the atoms. Only at a call, with `arity` live registers.
    pub(super) fn collect_all(&mut self, arity: usize) {
        self.sweep_tables();
        self.collect(arity, true);
        let (mut mentions, live) = (self.heap.mentions(), self.core.live_words());
        self.each_root(arity, &live, |_, root| mentions.note(&[*root]));
        let is_complete = self.stores().iter().all(|store| store.show_cells(&mut |cells| mentions.note(cells)));
        self.heap.sweep_atoms(mentions, is_complete);
    }

    fn collect(&mut self, arity: usize, major: bool) {
        let mut collection = Collection::begin(&mut self.heap, major);
        let (live, choices) = (self.core.live_words(), self.core.choice);
        self.each_root(arity, &live, |heap, root| collection.mark(heap, *root));
        if major {
            self.tables.transfer.keep_reached_copies(&collection);
        } else {
            self.tables.transfer.each_young_copy(&collection).for_each(|copy| collection.mark(&self.heap, *copy));
        }
        let mut tops: Vec<Tops> =
            choices.and_older().map(|choice| Tops { heap: choice.heap_top(), trail: choice.trail_top() }).collect();
        tops.reverse();
        collection.compact(&mut self.heap, &mut tops);
        for (choice, tops) in choices.and_older().zip(tops.iter().rev()) {
            choice.set_heap_top(tops.heap);
            choice.set_trail_top(tops.trail);
        }
        self.each_root(arity, &live, |_, root| *root = collection.moved(*root));
        self.tables.transfer.each_young_copy(&collection).for_each(|copy| *copy = collection.moved(*copy));
        // Every collection reads the whole stack and trail, so they pay for a nursery of twice their size.
        let nursery = NURSERY + 2 * (self.stack_bytes() + self.heap.trail().bytes());
        self.core.pace.due_at = self.heap.top().saturating_add(nursery);
        self.core.pace.collections += 1;
        if major {
            self.core.pace.live = self.heap.top();
            self.heap.shrink(nursery / 8);
        }
    }
}
